/* What one player is likely to do next. */
#ifndef JOURNEY_PROSPECT_H
#define JOURNEY_PROSPECT_H

#include "journey/journey.h"
#include "journey/visits.h"

/* NaN where the data cannot tell, or no level is left to play. */
typedef struct {
    double leaves;   /* the chance of leaving on one of those levels, or just after its win */
    double buys;     /* and of buying moves at least once */
    uint32_t levels; /* fewer than were asked for where the game ends */
} Prospect;

/* For a player who has come through these visits without leaving, over their next `levels`: the one
 * that they have not yet won, and those after it on today's path. With no visits, a new player.
 * `failing` is NULL, or their own chance that an attempt fails on each of those levels; where it is
 * NaN the journey's estimate stands. */
Prospect journey_prospect(const Journey *journey, const Visit *visits, size_t count,
                          uint32_t levels, const double *failing);

#endif
