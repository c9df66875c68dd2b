#include "data/rows/batch.h"

#include <math.h>

#include "base/memory.h"

const Row ROW_EMPTY = {
    .time = TIME_NONE,
    .player = NO_ID,
    .level = NO_ID,
    .version = NO_ID,
    .group = NO_ID,
    .count = 1,
    .wins = NO_VALUE,
    .moves_used = NO_VALUE,
    .moves_left = NO_VALUE,
    .move_limit = NO_VALUE,
    .left_share = NO_VALUE,
    .seconds = NO_VALUE,
    .time_limit = NO_VALUE,
    .boosters = NO_VALUE,
    .extra_moves = NO_VALUE,
    .attempt = NO_VALUE,
    .goal_left = NO_VALUE,
    .pre_boosters = NO_VALUE,
    .in_game_boosters = NO_VALUE,
    .replay = NO_VALUE,
};

void batch_add(Batch *batch, const Row *row, const float *features)
{
    if (batch->count == batch->capacity)
        RESERVE(batch->rows, batch->capacity, batch->count + 1);
    batch->rows[batch->count] = *row;
    if (batch->feature_count) {
        const size_t first = batch->count * batch->feature_count;
        RESERVE(batch->features, batch->feature_capacity, first + batch->feature_count);
        for (int i = 0; i < batch->feature_count; i++)
            batch->features[first + i] = features ? features[i] : NAN;
    }
    batch->count++;
}

void batch_clear(Batch *batch)
{
    names_clear(&batch->players);
    names_clear(&batch->levels);
    names_clear(&batch->versions);
    names_clear(&batch->groups);
    batch->count = 0;
}

void batch_free(Batch *batch)
{
    names_free(&batch->players);
    names_free(&batch->levels);
    names_free(&batch->versions);
    names_free(&batch->groups);
    free(batch->rows);
    free(batch->features);
    *batch = (Batch){0};
}
