/* A game's telemetry in memory, as it was logged. Once loaded it does not change, and any number
 * of threads may read it. What the models see is a slice of it: data/slice.h. */
#ifndef DATA_GAME_H
#define DATA_GAME_H

#include "base/list.h"
#include "data/attributes.h"
#include "data/batch.h"

typedef struct Rows Rows; /* compact columns */

/* Starts as {0}. */
typedef struct {
    Names players, levels, versions, groups;
    TextList features; /* the names of the rows' numeric features */
    Attributes level_table, player_table;
    Rows *rows;
    uint64_t row_count;
    bool simulated;
} Game;

/* Copies the batch's rows in. Fails past a stated limit. */
MUST_CHECK bool game_append(Game *game, const Batch *batch, Error *error);
void game_free(Game *game);

#endif
