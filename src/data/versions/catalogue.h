/* A game's levels in order, split into versions, and the way from a row to its version. None of it
 * depends on the filter. */
#ifndef DATA_VERSIONS_CATALOGUE_H
#define DATA_VERSIONS_CATALOGUE_H

#include "data/counts/slice.h"
#include "data/versions/endings.h"

/* A stretch of time for which a stratum's rows belong to one version. */
typedef struct {
    Heading heading; /* with the limit settled */
    Time from, to;
    int64_t weight;
    bool inferred;
    uint32_t version;
} VersionPeriod;

/* Where a stratum's rows go. One that cannot tell its own limit borrows its neighbours' spells. */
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
    Histories histories;
    Endings endings;
    bool limited;
    VersionPeriod *periods; /* in order of level */
    size_t period_count, period_capacity;
    Route *routes; /* by stratum */
    Finding split, mixed, overruled, guessed, doubted, unnamed, foreign;
    Time end;        /* of the data */
    Time stray_time; /* the latest after that, from a wrong clock; else TIME_NONE */

    Names levels; /* as in a Slice */
    uint32_t level_count;
    Version *versions; /* without counts; the times and `live` speak of the whole data */
    uint32_t version_count;
    int *bins;          /* by version: the size of its histograms */
    int32_t *near_goal; /* by version: the goal_left up to which a failure came close */
} Catalogue;

/* The game's rows must be in memory. The catalogue is to be freed even after a failure. */
MUST_CHECK bool catalogue_build(Catalogue *catalogue, const Game *game, Unit unit,
                                Progress *progress, Error *error);
void catalogue_free(Catalogue *catalogue);

/* Settles the limits: fills in `limited`, the spells, the routes and the findings. */
MUST_CHECK bool periods_find(Catalogue *catalogue, Progress *progress, Error *error);

/* The version of a row in a stratum. */
uint32_t periods_version(const Catalogue *catalogue, uint32_t stratum, const Row *row);

void finding_note(Finding *finding, uint32_t level, int limit, int other);

#endif
