/* Rows on their way into a game. A reader or the simulator fills batches, on any threads, and
 * appends them in order. */
#ifndef DATA_ROWS_BATCH_H
#define DATA_ROWS_BATCH_H

#include "base/calendar.h"
#include "data/rows/names.h"

enum {
    NO_VALUE = -1, /* an absent number in a Row */
    MAX_MOVES = 10000,
    MAX_LEVELS = 100000,
    MAX_FEATURES = 32,
};

typedef enum { SHAPE_ATTEMPTS, SHAPE_COUNTED, SHAPE_TOTALS, SHAPE_SUMMARY } Shape;
typedef enum { OUTCOME_FAIL, OUTCOME_WIN, OUTCOME_QUIT } Outcome;

/* One row of any shape, as it was logged. What depends on other rows or on the levels table
 * (a missing limit, moves from moves left, a win past the limit) is settled by the slice. */
typedef struct {
    Time time;
    uint32_t player, level, version, group; /* in the batch's names; NO_ID if absent */
    int32_t count;                          /* attempts that the row stands for */
    int32_t wins;                           /* totals and summaries only */
    int32_t moves_used, moves_left, move_limit;
    int32_t left_share;          /* the share of the limit that was left, in millionths */
    int32_t seconds, time_limit; /* rounded up */
    int32_t boosters, extra_moves, attempt;
    int32_t goal_left; /* in thousandths, since it is a count in some games and a share in others */
    Outcome outcome;   /* attempts and counted rows only */
    int32_t pre_boosters,
        in_game_boosters; /* where they are logged apart; `boosters` has them too */
    int32_t replay;       /* above 0 where the log itself says that the level was already won */
} Row;

/* A row with a count of 1 and everything else absent. */
extern const Row ROW_EMPTY;

typedef struct {
    Shape shape;
    Names players, levels, versions, groups;
    Row *rows;
    size_t count, capacity;
    int feature_count;
    float *features; /* feature_count for each row; NaN if absent */
    size_t feature_capacity;
} Batch;

/* `features` may be NULL when the batch has none. */
void batch_add(Batch *batch, const Row *row, const float *features);

/* Empties the rows and the names, and keeps the memory for the next rows. */
void batch_clear(Batch *batch);
void batch_free(Batch *batch);

/* Whether a row adds up attempts and wins, rather than having one outcome. */
static inline bool shape_is_sums(Shape shape)
{
    return shape == SHAPE_TOTALS || shape == SHAPE_SUMMARY;
}

/* The earlier and the later of two times, either of which may be TIME_NONE. */
static inline Time time_earlier(Time a, Time b)
{
    return a == TIME_NONE || (b != TIME_NONE && b < a) ? b : a;
}

static inline Time time_later(Time a, Time b)
{
    return a > b ? a : b;
}

#endif
