/* A row of a per-level summary, such as a dashboard exports. */
#ifndef DATA_ROWS_SUMMARY_H
#define DATA_ROWS_SUMMARY_H

#include "data/rows/game.h"

/* Any but the attempts may be NO_VALUE. */
typedef struct {
    int32_t attempts; /* with the quits */
    int32_t wins, quits;
    int32_t players, passed, leavers;
    int32_t purchases, boosters;
} Summary;

/* Keeps the counts in the fields of a Row that only single attempts have a use for, so that blocks
 * and project files hold summaries as they are. */
void summary_put(const Summary *summary, Row *row);

/* Leaves the row as totals that name no player, for finding its version. */
void summary_strip(Row *row);

/* Of the block's nth row. */
Summary summary_get(const Block *block, size_t index);

bool game_is_summary(const Game *game);

/* Fails if the game has both summaries and other rows, which would count attempts twice. */
MUST_CHECK bool summary_check_alone(const Game *game, Error *error);

#endif
