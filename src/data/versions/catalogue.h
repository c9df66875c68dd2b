/* A game's levels in order, split into versions, and the way from a row to its version. No filter
 * changes it, so it is built once for an open game, and any number of threads may read it. */
#ifndef DATA_VERSIONS_CATALOGUE_H
#define DATA_VERSIONS_CATALOGUE_H

#include "data/versions/entry.h"
#include "data/versions/periods.h"
#include "data/versions/steps.h"

typedef struct Catalogue {
    const Game *game; /* borrowed */
    Histories histories;
    Setups setups;
    Periods periods;
    GameSteps steps;
    Finding overruled, unnamed, foreign;
    Time end;        /* of the data */
    Time stray_time; /* the latest after that, from a wrong clock; else TIME_NONE */

    Names levels; /* the game's, by the same numbers, then those that only the levels table names */
    uint32_t level_count;
    VersionEntry *versions; /* in level order, and a level's in order of time */
    uint32_t version_count;
} Catalogue;

/* Reads the game's rows. The unit may be UNIT_AUTO. NULL on failure. */
MUST_CHECK Catalogue *catalogue_build(const Game *game, Unit unit, Progress *progress,
                                      Error *error);

/* The same without a row, from what an earlier catalogue read in them. It takes the setups. */
Catalogue *catalogue_restore(const Game *game, Setups setups, GameSteps steps);
void catalogue_free(Catalogue *catalogue);

#endif
