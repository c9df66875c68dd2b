#include "data/rows/history.h"

#include <omp.h>

#include "base/memory.h"
#include "base/stats.h"
#include "data/rows/ending.h"
#include "data/rows/summary.h"

enum {
    THREADS_MEMORY = 256 << 20, /* bytes for all of a pass's threads */
    MOST_THREADS = 16,          /* beyond this, adding up their results costs what they save */
    FEW_ROWS = 20000,           /* a pass over these takes less than starting a thread can */
    NEAR_BLOCKS = 16,
    MILLION = 1000000,
};

typedef struct {
    const Block *block;
    const uint32_t *start; /* of its rows; the next element is their end */
} Segment;

/* One thread's room for a history. */
typedef struct {
    Segment *segments;
    Row *rows;
    Logged *logged;
    size_t count, segment_capacity, row_capacity, logged_capacity;
    uint32_t *winners; /* by level: one more than the current player, once they have won it */
    Doubts doubts;
} Gathered;

Time history_first_time(const History *history)
{
    for (size_t i = 0; history->player != NO_ID && i < history->count; i++)
        if (history->rows[i].row->time != TIME_NONE)
            return history->rows[i].row->time;
    return TIME_NONE;
}

int histories_threads(size_t bytes_each)
{
    const size_t affordable = CLAMP(THREADS_MEMORY / (bytes_each + 1), 1, MOST_THREADS);
    return MIN((int)affordable, omp_get_max_threads());
}

int history_table_limit(const Game *game, Unit unit, uint32_t table_row)
{
    const char *column = unit == UNIT_SECONDS ? "time_limit" : "move_limit";
    const double limit = attribute_number(attributes_find(&game->level_table, column), table_row);
    return limit >= 1 && limit <= MAX_MOVES ? (int)ceil(limit) : 0;
}

void histories_init(Histories *histories, const Game *game, Unit unit)
{
    *histories = (Histories){.game = game, .unit = unit};
    histories->table_limits = NEW(int, game->levels.count);
    histories->other_limits = NEW(int, game->levels.count);
    for (uint32_t level = 0; level < game->levels.count; level++) {
        const uint32_t row = names_find(&game->level_table.ids, names_get(&game->levels, level));
        histories->table_limits[level] = history_table_limit(game, unit, row);
        histories->other_limits[level] = history_table_limit(game, history_other_unit(unit), row);
    }
}

/* Moves used and left add up to the limit, unless aid added moves. Many games log 0 left on every
 * failure, even an early one. */
static bool shows_limit(const Row *row)
{
    const Ending ending = ending_of(row, false);
    return row->moves_used >= 0 && !ending.bought && !ending.boosted &&
           row->moves_left >= (row->outcome == OUTCOME_WIN ? 0 : 1);
}

/* False if more moves were left than there were. */
static bool work_out_moves(const Histories *histories, Row *row)
{
    if (row->move_limit <= 0 && shows_limit(row))
        row->move_limit = MIN((int64_t)row->moves_used + row->moves_left, MAX_MOVES);
    if (row->moves_used >= 0)
        return true;
    const int table_limit = histories->table_limits[row->level];
    const int revealed = share_limits_at(&histories->game->share_limits, row);
    /* The shares fit a multiple of their limit as well, so a table that gives one stands. */
    if (row->move_limit <= 0 && revealed && (!table_limit || table_limit % revealed))
        row->move_limit = revealed;
    const int limit = row->move_limit > 0 ? row->move_limit : table_limit;
    if (!limit)
        return true;
    const int64_t left = row->moves_left >= 0
                             ? row->moves_left
                             : ((int64_t)row->left_share * limit + MILLION / 2) / MILLION;
    const int64_t used = (int64_t)limit + MAX(row->extra_moves, 0) - left;
    row->moves_used = (int32_t)CLAMP(used, 0, MAX_MOVES);
    return used >= 0;
}

static void note_other_unit(const Histories *histories, const Row *row, Logged *logged)
{
    const bool moves = histories->unit == UNIT_SECONDS;
    const int own = moves ? row->move_limit : row->time_limit;
    const int limit = own > 0 ? own : histories->other_limits[row->level];
    logged->other_limit = limit || (moves && (row->moves_left > 0 || row->left_share > 0));
    logged->overran =
        limit && row->outcome == OUTCOME_WIN && (moves ? row->moves_used : row->seconds) > limit;
}

static bool put_in_unit(const Histories *histories, Row *row, Logged *logged)
{
    logged->row = row;
    note_other_unit(histories, row, logged);
    if (histories->unit == UNIT_SECONDS) {
        row->moves_used = row->seconds;
        row->move_limit = row->time_limit;
    } else if ((row->moves_left >= 0 || row->left_share >= 0) && !work_out_moves(histories, row)) {
        return false;
    }
    row->moves_used = CLAMP(row->moves_used, NO_VALUE, MAX_MOVES);
    if (row->move_limit < 0 || row->move_limit > MAX_MOVES)
        row->move_limit = 0;
    return true;
}

static void gather(Gathered *gathered, const Segment *segments, size_t count, uint32_t player)
{
    size_t rows = 0;
    for (const Segment *segment = segments; segment < segments + count; segment++) {
        block_prefetch(segment->block, segment->start[0]);
        rows += segment->start[1] - segment->start[0];
    }
    RESERVE(gathered->rows, gathered->row_capacity, rows);
    RESERVE(gathered->logged, gathered->logged_capacity, rows);
    for (const Segment *segment = segments; segment < segments + count; segment++) {
        const uint32_t first = segment->start[0], end = segment->start[1];
        block_unpack(segment->block, first, end - first, player, gathered->rows + gathered->count);
        for (uint32_t row = first; row < end; row++)
            gathered->logged[gathered->count++] = (Logged){.block = segment->block, .index = row};
    }
}

/* The block of a segment, which is `low` or after it, and mostly soon after. */
static size_t find_block(const Histories *histories, uint32_t segment, size_t low)
{
    const size_t count = histories->game->block_count;
    size_t span = MIN(NEAR_BLOCKS, count - low);
    if (histories->game->index.firsts[low + span] <= segment)
        span = count - low;
    for (; span > 1; span -= span / 2)
        low += (histories->game->index.firsts[low + span / 2] <= segment) * (span / 2);
    return low;
}

/* In a shuffled export each row lies in another block. Taking each step for all of a player's
 * segments before the next lets the cache misses overlap. */
static void gather_player(const Histories *histories, Gathered *gathered, uint32_t player)
{
    const PlayerIndex *index = &histories->game->index;
    const uint32_t *numbers = index->segments + index->starts[player];
    const size_t count = index->starts[player + 1] - index->starts[player];
    RESERVE(gathered->segments, gathered->segment_capacity, count);
    for (size_t i = 0, b = 0; i < count; i++) {
        b = find_block(histories, numbers[i], b);
        const Block *block = &histories->game->blocks[b];
        gathered->segments[i] = (Segment){block, &block->starts[numbers[i] - index->firsts[b]]};
        __builtin_prefetch(gathered->segments[i].start);
    }
    gather(gathered, gathered->segments, count, player);
}

static void tidy(const Histories *histories, Gathered *gathered)
{
    Logged *logged = gathered->logged;
    size_t kept = 0;
    for (size_t i = 0; i < gathered->count; i++) {
        Row *row = &gathered->rows[i];
        if (logged[i].block->shape == SHAPE_SUMMARY)
            summary_strip(row);
        if (row->level == NO_ID || row->count <= 0 || !put_in_unit(histories, row, &logged[i]))
            gathered->doubts.impossible++;
        else if (kept++ < i)
            logged[kept - 1] = logged[i];
    }
    gathered->count = kept;
}

static void mark_replays(Gathered *gathered, uint32_t player)
{
    for (Logged *logged = gathered->logged; logged < gathered->logged + gathered->count; logged++) {
        uint32_t *winner = &gathered->winners[logged->row->level];
        if (logged->block->shape == SHAPE_TOTALS)
            continue;
        logged->replay = *winner == player + 1;
        /* Wins come at random, so a branch on them would mostly be mispredicted. */
        *winner = (player + 1) * (logged->replay | (logged->row->outcome == OUTCOME_WIN));
    }
}

/* Hands over what was gathered, and returns how many rows that was. */
static size_t deliver(const Histories *histories, Pass *pass, Gathered *gathered, uint32_t player)
{
    const size_t rows = gathered->count;
    tidy(histories, gathered);
    if (player != NO_ID) {
        gathered->count = chronology_settle(gathered->logged, gathered->count, &gathered->doubts);
        mark_replays(gathered, player);
    }
    const History history = {player, gathered->logged, gathered->count, gathered->doubts,
                             omp_get_thread_num()};
    pass->visit(pass, &history);
    gathered->count = 0;
    gathered->doubts = (Doubts){0};
    return rows;
}

static size_t visit_chunk(const Histories *histories, Pass *pass, Gathered *gathered, size_t chunk)
{
    const size_t end = MIN((chunk + 1) * HISTORY_CHUNK, histories->game->players.count);
    size_t rows = 0;
    for (size_t player = chunk * HISTORY_CHUNK; player < end; player++)
        if (pass->stride <= 1 || player % pass->stride == 0) {
            gather_player(histories, gathered, player);
            rows += deliver(histories, pass, gathered, player);
        }
    return rows;
}

static size_t visit_nameless(const Histories *histories, Pass *pass, Gathered *gathered, size_t b)
{
    const Block *block = &histories->game->blocks[b];
    gather(gathered, &(Segment){block, &block->starts[block_named_players(block)]}, 1, NO_ID);
    return gathered->count ? deliver(histories, pass, gathered, NO_ID) : 0;
}

bool histories_visit(const Histories *histories, Pass *pass, Progress *progress, Error *error)
{
    const Game *game = histories->game;
    const size_t chunks = ((size_t)game->players.count + HISTORY_CHUNK - 1) / HISTORY_CHUNK;
#pragma omp parallel num_threads(pass->threads) if (game->row_count > FEW_ROWS)
    {
        Gathered gathered = {.winners = NEW(uint32_t, game->levels.count)};
#pragma omp for schedule(dynamic)
        for (size_t job = 0; job < chunks + game->block_count; job++)
            if (progress_advance(progress, 0))
                progress_advance(progress,
                                 job < chunks
                                     ? visit_chunk(histories, pass, &gathered, job)
                                     : visit_nameless(histories, pass, &gathered, job - chunks));
        free(gathered.segments);
        free(gathered.rows);
        free(gathered.winners);
        free(gathered.logged);
    }
    return progress_check(progress, error);
}

void histories_free(Histories *histories)
{
    free(histories->table_limits);
    free(histories->other_limits);
    *histories = (Histories){0};
}
