/* The limit that was in force for each setup's rows, and from when to when. */
#ifndef DATA_VERSIONS_PERIODS_H
#define DATA_VERSIONS_PERIODS_H

#include "data/versions/limit_candidates.h"

/* A stretch of time for which a setup's rows belong to one version. */
typedef struct {
    SetupKey key; /* with the limit settled */
    Time from, to;
    int64_t weight;
    bool inferred;
    uint32_t version;
} LimitPeriod;

/* Where a setup's rows go. One that cannot tell its own limit borrows its neighbours' periods. */
typedef struct {
    uint32_t first, count;
    bool borrowed;
} Route;

/* What was decided about limits, for a warning: how many levels, and the first of them. */
typedef struct {
    uint32_t count, level;
    int limit, other;
} Finding;

typedef struct {
    bool limited;       /* attempts stopped at a limit */
    LimitPeriod *items; /* in order of level */
    size_t count, capacity;
    Route *routes;               /* by setup */
    LimitCandidates *candidates; /* by setup */
    Finding split, mixed, guessed, doubted;
} Periods;

/* The first step, which gives limit_changes_find its candidates. Limits are by level. */
void periods_begin(Periods *periods, const Setups *setups, const int *table_limits);

/* The second, once the setups have their changes. Each period's version is left to the caller. */
void periods_finish(Periods *periods, const Setups *setups, const int *table_limits);

/* The version of a row under a setup. */
uint32_t periods_version(const Periods *periods, uint32_t setup, const Row *row);
void periods_free(Periods *periods);

void finding_note(Finding *finding, uint32_t level, int limit, int other);

#endif
