/* A first look at the whole game, before any filter: how attempts ended under each level, version
 * and limit that was logged. Limits, versions and skill are all read from it. */
#ifndef DATA_VERSIONS_ENDINGS_H
#define DATA_VERSIONS_ENDINGS_H

#include "data/rows/history.h"
#include "data/versions/histogram.h"

typedef struct {
    uint32_t level, version; /* in the game's names */
    int32_t limit;           /* 0 when it was not logged */
} Heading;

/* The rows under one heading. */
typedef struct {
    Heading heading;
    Time first_time, last_time;
    int64_t weight;      /* attempts in rows of any shape */
    bool played;         /* some rows are not totals */
    bool unbought;       /* some rows bought no moves */
    bool other_limit;    /* some rows had a limit in the other unit */
    bool foreign;        /* its level is limited only in that unit, so it has no bins */
    int32_t most_extra;  /* the most moves that a row bought */
    int bins;            /* enough for every move count in the rows */
    int32_t most_goal;   /* the largest goal_left */
    Histogram ends;      /* attempts without boosters or quits; one that bought moves has no bin */
    int64_t blind_fails; /* of those, failures with no move count */
} Stratum;

typedef struct {
    Stratum *strata; /* in order of level, version and limit */
    uint32_t count;
    uint32_t *level_starts; /* into the strata, for each of the game's levels and one more */
    bool failures;          /* some attempt was logged as failed */
    bool numbered_from_zero;
    Doubts doubts;
} Endings;

/* Fails past a stated limit. The census is to be freed either way. */
MUST_CHECK bool endings_count(Endings *endings, const Histories *histories, Progress *progress,
                              Error *error);

/* The index of the stratum of a row that the census saw. */
uint32_t endings_find(const Endings *endings, const Row *row);
void endings_free(Endings *endings);

#endif
