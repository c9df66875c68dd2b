/* All that the catalogue reads from the rows, before any filter. A setup is a level with a version
 * and a limit as they were logged, blanks included. Limits, versions and skill come from how the
 * attempts under each setup ended. */
#ifndef DATA_VERSIONS_SETUPS_H
#define DATA_VERSIONS_SETUPS_H

#include "base/stats.h"
#include "data/rows/ending.h"
#include "data/rows/fields.h"
#include "data/rows/history.h"
#include "data/versions/histogram.h"

typedef struct {
    uint32_t level, version; /* in the game's names */
    int32_t limit;           /* 0 when it was not logged */
} SetupKey;

enum { MAX_SETUPS = 2 * MAX_LEVELS };

/* The limit from some time on, where it changed without being logged. */
typedef struct {
    Time from; /* TIME_NONE for the first */
    int limit;
} LimitFrom;

/* The rows under one key. */
typedef struct {
    SetupKey key;
    Time first_time, last_time;
    int64_t weight;      /* attempts in rows of any shape */
    bool played;         /* some rows are not totals */
    bool unbought;       /* some rows bought no moves */
    bool other_limit;    /* some rows had a limit in the other unit */
    bool foreign;        /* its level is limited only in that unit, so it has no bins */
    int32_t most_extra;  /* the most moves that a row bought */
    int bins;            /* enough for every move count in the rows */
    int32_t most_goal;   /* the largest goal_left */
    Histogram ends;      /* unaided attempts; one that bought moves has no bin */
    int64_t blind_fails; /* of those, failures with no move count */
    Tally firsts;        /* of setups_first_clear; not stored */
    LimitFrom *changes;  /* set by limit_changes_find */
    int change_count;
} Setup;

typedef struct {
    Setup *items; /* in order of level, version and limit */
    uint32_t count;
    uint32_t *level_starts; /* into the setups, for each of the game's levels and one more */
    bool failures;          /* some attempt was logged as failed */
    bool numbered_from_zero;

    /* Rows with neither a time nor a number are taken in the files' order. This says that they
     * cannot be: what would be replays are nearly all failures, as in a shuffled or reversed file.
     */
    bool unordered;
    Doubts doubts;
    Fields has;
    Unit unit;
} Setups;

/* Fails past a stated limit. The setups are to be freed either way. */
MUST_CHECK bool setups_count(Setups *setups, const Histories *histories, const Fields *has,
                             Progress *progress, Error *error);

/* A row's unaided attempts up to a first win, before its limit is settled. Totals count only in a
 * game that has nothing else. */
static inline Tally setups_first_clear(const Logged *logged, bool has_played)
{
    const Row *row = logged->row;
    const Ending ending = ending_of(row, false);
    if (shape_is_sums(logged->block->shape))
        return has_played || ending.boosted ? (Tally){0}
                                            : (Tally){CLAMP(row->wins, 0, row->count), row->count};
    if (!ending_is_unaided(ending) || logged->replay)
        return (Tally){0};
    return (Tally){ending.won * (int64_t)row->count, row->count};
}

/* Puts the setups in order, and fills in `level_starts`. */
void setups_index(Setups *setups, uint32_t level_count);

/* The index of the setup of a row of the game. */
uint32_t setups_find(const Setups *setups, const Row *row);
void setups_free(Setups *setups);

#endif
