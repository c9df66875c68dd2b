#include "store/stored_game.h"

#include "base/memory.h"
#include "store/stored_table.h"

/* With these, no sum of a block's times overflows. Years 1 to 9999 need 49 bits. */
enum { MOST_TIME_WIDTH = 49 };
#define MOST_TIME (INT64_C(1) << 50)

/* The fields from pre_boosters on are stored only in a block that has any, which a flag beside its
 * shape says. */
enum { USUAL_FIELDS = BLOCK_FIELD(pre_boosters), ALL_FIELDS_FLAG = 64 };

static bool has_later_fields(const Block *block)
{
    bool any = false;
    for (size_t field = USUAL_FIELDS; field < BLOCK_FIELDS; field++)
        any |= block_has(block, field);
    return any;
}

static int format_of(const Block *block)
{
    return block->shape == SHAPE_SUMMARY || has_later_fields(block) ? FORMAT_WIDER_ROWS
                                                                    : FORMAT_FIRST;
}

static void put_block(Buffer *out, const Block *block)
{
    const bool all = has_later_fields(block);
    const size_t fields = all ? BLOCK_FIELDS : USUAL_FIELDS;
    codec_put_number(out, block->shape + (all ? ALL_FIELDS_FLAG : 0));
    PUT(out, block->origin.file);
    PUT(out, block->row_count);
    for (int kind = 0; kind < ID_KINDS; kind++) {
        PUT(out, block->id_counts[kind]);
        buffer_add(out, block->ids[kind], block->id_counts[kind] * sizeof(uint32_t));
    }
    buffer_add(out, block->starts, (block->id_counts[ID_PLAYER] + 1) * sizeof(uint32_t));
    buffer_add(out, block->lows, fields * sizeof *block->lows);
    buffer_add(out, block->widths, fields);
    PUT(out, block->time_width);
    PUT(out, block->time_low);
    PUT(out, block->time_high);
    PUT(out, block->time_step);
    buffer_add(out, block->bits, block_size(block));
    PUT(out, block->feature_count);
    buffer_add(out, block->feature_ids, block->feature_count);
    buffer_add(out, block->features, sizeof(float) * block->feature_count * block->row_count);
}

static bool has_sound_starts(const Block *block)
{
    const uint32_t players = block->id_counts[ID_PLAYER];
    for (uint32_t i = 0; i < players; i++)
        if (block->starts[i] > block->starts[i + 1])
            return false;
    return players && block->ids[ID_PLAYER][players - 1] == NO_ID &&
           block->starts[players] == block->row_count;
}

static bool has_sound_widths(const Block *block)
{
    for (int field = 0; field < BLOCK_FIELDS; field++)
        if (block->widths[field] > 32)
            return false;
    return !block->time_width || (block->time_width <= MOST_TIME_WIDTH && block->time_step >= 1 &&
                                  block->time_step <= 2 * MOST_TIME >> block->time_width &&
                                  block->time_low > -MOST_TIME && block->time_low < MOST_TIME);
}

static void get_block(Cursor *in, Game *game, Block *block)
{
    const int flagged = (int)codec_get_number(in, 0, 2 * ALL_FIELDS_FLAG - 1);
    block->shape = (Shape)(flagged % ALL_FIELDS_FLAG);
    in->failed |= block->shape > SHAPE_SUMMARY;
    GET(in, block->origin.file);
    GET(in, block->row_count);
    for (int kind = 0; kind < ID_KINDS; kind++) {
        block->id_counts[kind] = codec_get_count(in);
        block->ids[kind] = codec_get_ids(in, block->id_counts[kind], game_names(game, kind)->count);
    }
    block->starts = cursor_array(in, (size_t)block->id_counts[ID_PLAYER] + 1, sizeof(uint32_t));
    const size_t fields = flagged & ALL_FIELDS_FLAG ? BLOCK_FIELDS : USUAL_FIELDS;
    for (size_t field = fields; field < BLOCK_FIELDS; field++)
        block->lows[field] = NO_VALUE;
    cursor_read(in, block->lows, fields * sizeof *block->lows);
    cursor_read(in, block->widths, fields);
    GET(in, block->time_width);
    GET(in, block->time_low);
    GET(in, block->time_high);
    GET(in, block->time_step);
    in->failed = in->failed || !has_sound_starts(block) || !has_sound_widths(block) ||
                 block_size(block) > in->left;
    if (in->failed)
        return;
    block->bits = NEW(uint8_t, block_size(block) + BLOCK_PADDING);
    cursor_read(in, block->bits, block_size(block));
    block->feature_count = codec_get_number(in, 0, MAX_FEATURES);
    cursor_read(in, block->feature_ids, block->feature_count);
    block->features =
        cursor_array(in, (size_t)block->feature_count * block->row_count, sizeof(float));
}

static Label rows_part(const char *prefix, size_t block)
{
    return text_label("%s/rows/%zu", prefix, block);
}

static bool write_head(Archive *archive, const char *prefix, const Game *game, Error *error)
{
    Buffer out = {0};
    PUT(&out, game->row_count);
    codec_put_number(&out, game->simulated);
    codec_put_names(&out, &game->levels);
    codec_put_names(&out, &game->versions);
    codec_put_names(&out, &game->groups);
    codec_put_list(&out, &game->features);
    codec_put_table(&out, &game->level_table);
    return archive_put_buffer(archive, text_label("%s/head", prefix).text, &out, error);
}

bool stored_game_write(Archive *archive, const char *prefix, const Game *game, Progress *progress,
                       Error *error)
{
    if (!write_head(archive, prefix, game, error))
        return false;
    Buffer out = {0};
    codec_put_names(&out, &game->players);
    codec_put_table(&out, &game->player_table);
    bool ok = archive_put_buffer(archive, text_label("%s/players", prefix).text, &out, error);
    for (size_t i = 0; ok && i < game->block_count; i++) {
        put_block(&out, &game->blocks[i]);
        progress_advance(progress, game->blocks[i].row_count);
        ok = archive_put_buffer(archive, rows_part(prefix, i).text, &out, error) &&
             archive_need_format(archive, format_of(&game->blocks[i]), error) &&
             progress_check(progress, error);
    }
    return ok;
}

bool stored_game_read_head(const Archive *archive, const char *prefix, Game *game, Error *error)
{
    const Label part = text_label("%s/head", prefix);
    Buffer bytes = {0};
    if (!archive_get(archive, part.text, &bytes, error))
        return false;
    Cursor in = {bytes.bytes, bytes.length, false};
    GET(&in, game->row_count);
    game->simulated = codec_get_number(&in, 0, 1);
    codec_get_names(&in, &game->levels);
    codec_get_names(&in, &game->versions);
    codec_get_names(&in, &game->groups);
    codec_get_list(&in, &game->features);
    codec_get_table(&in, &game->level_table);
    return archive_decoded(archive, part.text, &bytes, &in, error);
}

bool stored_game_read_players(const Archive *archive, const char *prefix, Game *game, Error *error)
{
    const Label part = text_label("%s/players", prefix);
    Buffer bytes = {0};
    if (!archive_get(archive, part.text, &bytes, error))
        return false;
    Cursor in = {bytes.bytes, bytes.length, false};
    Names players = {0};
    Attributes table = {0};
    codec_get_names(&in, &players);
    codec_get_table(&in, &table);
    const bool ok = archive_decoded(archive, part.text, &bytes, &in, error);
    if (ok)
        game->players = players;
    else
        names_free(&players);
    if (ok && !game->player_table.ids.count && !game->player_table.column_count)
        game->player_table = table;
    else
        attributes_free(&table);
    return ok;
}

static bool read_block(const Archive *archive, const char *part, Game *game, Block *block,
                       Error *error)
{
    Buffer bytes = {0};
    if (!archive_get(archive, part, &bytes, error))
        return false;
    Cursor in = {bytes.bytes, bytes.length, false};
    get_block(&in, game, block);
    const Holding *holding = manifest_find_file(&archive->manifest, block->origin.file);
    in.failed |= !holding;
    block->origin.import = holding ? holding->import : 0;
    return archive_decoded(archive, part, &bytes, &in, error);
}

bool stored_game_read_rows(const Archive *archive, const char *prefix, Game *game,
                           Progress *progress, Error *error)
{
    bool ok = true;
    progress_begin(progress, "Reading the project", game->row_count);
    for (uint64_t rows = 0; ok && rows < game->row_count;) {
        const Label part = rows_part(prefix, game->block_count);
        RESERVE(game->blocks, game->block_capacity, game->block_count + 1);
        Block *block = &game->blocks[game->block_count++];
        *block = (Block){0};
        ok = read_block(archive, part.text, game, block, error) && progress_check(progress, error);
        rows += block->row_count;
        progress_advance(progress, block->row_count);
    }
    while (!ok && game->block_count)
        block_free(&game->blocks[--game->block_count]);
    game_index(game);
    return ok;
}

bool stored_game_read(const Archive *archive, const char *prefix, Game *game, Progress *progress,
                      Error *error)
{
    return stored_game_read_head(archive, prefix, game, error) &&
           stored_game_read_players(archive, prefix, game, error) &&
           stored_game_read_rows(archive, prefix, game, progress, error);
}
