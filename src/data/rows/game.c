#include "data/rows/game.h"

#include <string.h>

#include "base/memory.h"
#include "data/rows/ids.h"

/* Keeps every count of rows, and so of players, within 32 bits. */
#define MAX_ROWS UINT64_C(4000000000)

Names *game_names(Game *game, IdKind kind)
{
    Names *const names[ID_KINDS] = {&game->players, &game->levels, &game->versions, &game->groups};
    return names[kind];
}

static void take_ids(Game *game, Block *block, IdKind kind, const Names *given)
{
    Names *names = game_names(game, kind);
    uint32_t *ids = block->ids[kind] = NEW(uint32_t, given->count + 1);
    for (uint32_t id = 0; id < given->count; id++) {
        const char *name = names_get(given, id);
        ids[id] = names_add(names, name, strlen(name));
    }
    ids[given->count] = NO_ID;
    block->id_counts[kind] = given->count + (kind == ID_PLAYER);
}

bool game_append_packed(Game *game, const Batch *batch, Block *block, Error *error)
{
    if (!block->row_count) {
        block_free(block);
        return true;
    }
    take_ids(game, block, ID_PLAYER, &batch->players);
    take_ids(game, block, ID_LEVEL, &batch->levels);
    take_ids(game, block, ID_VERSION, &batch->versions);
    take_ids(game, block, ID_GROUP, &batch->groups);
    block->origin = game->origin;
    game->row_count += block->row_count;
    RESERVE(game->blocks, game->block_capacity, game->block_count + 1);
    game->blocks[game->block_count++] = *block;
    *block = (Block){0};
    if (game->levels.count > MAX_LEVELS || game->versions.count > MAX_LEVELS)
        return error_set(error, ERROR_DATA, "more than %s %ss: is that the right column?",
                         text_count(MAX_LEVELS).text,
                         game->levels.count > MAX_LEVELS ? "level" : "version");
    return game->row_count <= MAX_ROWS ||
           error_set(error, ERROR_DATA, "more than %s rows", text_count(MAX_ROWS).text);
}

bool game_append(Game *game, const Batch *batch, Error *error)
{
    Block block = block_pack(batch);
    return game_append_packed(game, batch, &block, error);
}

void game_drop_file(Game *game, uint32_t file)
{
    size_t kept = 0;
    for (size_t i = 0; i < game->block_count; i++) {
        Block *block = &game->blocks[i];
        if (block->origin.file != file) {
            game->blocks[kept++] = *block;
            continue;
        }
        game->row_count -= block->row_count;
        block_free(block);
    }
    game->block_count = kept;
}

typedef struct {
    const char *name;
    uint32_t id;
} Named;

static int compare_named(const void *a, const void *b)
{
    const char *first = ((const Named *)a)->name, *second = ((const Named *)b)->name;
    const int order = text_compare_natural(first, second);
    return order ? order : strcmp(first, second);
}

/* Where no times tell, the order of its name says which version came first. */
static int compare_versions(const void *a, const void *b)
{
    const int order = id_age(((const Named *)a)->name) - id_age(((const Named *)b)->name);
    return order ? order : compare_named(a, b);
}

/* The names that some block uses, in natural order. */
static size_t sort_used(const Game *game, const Names *names, IdKind kind, Named *sorted)
{
    for (const Block *block = game->blocks; block < game->blocks + game->block_count; block++)
        for (uint32_t i = 0; i < block->id_counts[kind]; i++) {
            const uint32_t id = block->ids[kind][i];
            if (id != NO_ID && (kind != ID_PLAYER || block->starts[i] < block->starts[i + 1]))
                sorted[id] = (Named){names_get(names, id), id};
        }
    size_t count = 0;
    for (uint32_t id = 0; id < names->count; id++)
        if (sorted[id].name)
            sorted[count++] = sorted[id];
    qsort(sorted, count, sizeof *sorted, kind == ID_VERSION ? compare_versions : compare_named);
    return count;
}

static void renumber(Game *game, IdKind kind)
{
    Names *names = game_names(game, kind), fresh = {0};
    Named *sorted = NEW(Named, names->count);
    const size_t count = sort_used(game, names, kind, sorted);
    uint32_t *numbers = NEW(uint32_t, names->count);
    for (uint32_t id = 0; id < names->count; id++)
        numbers[id] = NO_ID;
    for (size_t i = 0; i < count; i++)
        numbers[sorted[i].id] = names_add(&fresh, sorted[i].name, strlen(sorted[i].name));
    for (Block *block = game->blocks; block < game->blocks + game->block_count; block++)
        for (uint32_t i = 0; i < block->id_counts[kind]; i++)
            if (block->ids[kind][i] != NO_ID)
                block->ids[kind][i] = numbers[block->ids[kind][i]];
    free(numbers);
    free(sorted);
    names_free(names);
    *names = fresh;
}

/* An export in order of time has a few rows of each of many players in a block. Once those are in
 * order, a pass reads every block from front to back, where it would miss the cache on each row. */
static void sort_scattered(Game *game)
{
    enum { FEW_BLOCKS = 64, FEW_ROWS_EACH = 16 };
#pragma omp parallel for schedule(dynamic) if (game->block_count > FEW_BLOCKS)
    for (size_t b = 0; b < game->block_count; b++)
        if (game->blocks[b].row_count / FEW_ROWS_EACH < block_named_players(&game->blocks[b]))
            block_sort_players(&game->blocks[b]);
}

static void free_index(PlayerIndex *index)
{
    free(index->firsts);
    free(index->segments);
    free(index->starts);
}

/* A counting sort of the segments by player. */
void game_index(Game *game)
{
    PlayerIndex *index = &game->index;
    free_index(index);
    share_limits_free(&game->share_limits);
    game->share_limits = share_limits_find(game->blocks, game->block_count, game->levels.count);
    uint32_t *firsts = index->firsts = NEW(uint32_t, game->block_count + 1);
    uint32_t *next = index->starts = NEW(uint32_t, (size_t)game->players.count + 2);
    for (size_t b = 0; b < game->block_count; b++) {
        const Block *block = &game->blocks[b];
        firsts[b + 1] = firsts[b] + block_named_players(block);
        for (uint32_t i = 0; i < block_named_players(block); i++)
            if (block->ids[ID_PLAYER][i] != NO_ID)
                next[block->ids[ID_PLAYER][i] + 2]++;
    }
    for (size_t player = 0; player < game->players.count; player++)
        next[player + 2] += next[player + 1];
    index->segments = NEW(uint32_t, firsts[game->block_count]);
    for (size_t b = 0; b < game->block_count; b++) {
        const Block *block = &game->blocks[b];
        for (uint32_t i = 0; i < block_named_players(block); i++)
            if (block->ids[ID_PLAYER][i] != NO_ID)
                index->segments[next[block->ids[ID_PLAYER][i] + 1]++] = firsts[b] + i;
    }
}

void game_finish(Game *game)
{
    if (game->blocks) {
        for (int kind = 0; kind < ID_KINDS; kind++)
            renumber(game, kind);
        sort_scattered(game);
    }
    attributes_respell(&game->level_table, &game->levels);
    game_index(game);
}

bool game_load(const Game *game, Progress *progress, Error *error)
{
    return !game->loader || game->loader->load(game->loader, progress, error);
}

void game_free(Game *game)
{
    for (int kind = 0; kind < ID_KINDS; kind++)
        names_free(game_names(game, kind));
    list_free(&game->features);
    names_free(&game->in_house);
    attributes_free(&game->level_table);
    attributes_free(&game->player_table);
    for (size_t i = 0; i < game->block_count; i++)
        block_free(&game->blocks[i]);
    free(game->blocks);
    free_index(&game->index);
    share_limits_free(&game->share_limits);
    *game = (Game){0};
}
