#include "data/rows/summary.h"

void summary_put(const Summary *summary, Row *row)
{
    row->count = summary->attempts;
    row->wins = summary->wins;
    row->moves_used = summary->quits;
    row->attempt = summary->players;
    row->goal_left = summary->passed;
    row->seconds = summary->leavers;
    row->extra_moves = summary->purchases;
    row->boosters = summary->boosters;
}

void summary_strip(Row *row)
{
    summary_put(&(Summary){row->count, row->wins, NO_VALUE, NO_VALUE, NO_VALUE, NO_VALUE, NO_VALUE,
                           NO_VALUE},
                row);
}

Summary summary_get(const Block *block, size_t index)
{
    Row row;
    block_unpack(block, index, 1, NO_ID, &row);
    return (Summary){.attempts = row.count,
                     .wins = row.wins,
                     .quits = row.moves_used,
                     .players = row.attempt,
                     .passed = row.goal_left,
                     .leavers = row.seconds,
                     .purchases = row.extra_moves,
                     .boosters = row.boosters};
}

static size_t count_summaries(const Game *game)
{
    size_t count = 0;
    for (size_t i = 0; i < game->block_count; i++)
        count += game->blocks[i].shape == SHAPE_SUMMARY;
    return count;
}

bool game_is_summary(const Game *game)
{
    return count_summaries(game) > 0;
}

bool summary_check_alone(const Game *game, Error *error)
{
    const size_t count = count_summaries(game);
    return count == 0 || count == game->block_count ||
           error_set(error, ERROR_DATA,
                     "a summary with a row for each level cannot be added to attempts or totals, "
                     "which it may already hold. Open it on its own, or in a project of its own.");
}
