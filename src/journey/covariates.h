/* What the journey's regressions know of each version, beside its strain. */
#ifndef JOURNEY_COVARIATES_H
#define JOURNEY_COVARIATES_H

#include "journey/player_kinds.h"

typedef struct {
    uint32_t group; /* the first of the versions that differ from it only in the limit */
    double shipped; /* how far its STRAIN_LOG_TRIES lies from that version's */

    /* How much one move matters, on a log scale where 0 is usual. Where it matters much, more
     * failures are near misses, and boosters do more. A limit hardly changes that, so it must not
     * pass for an effect of difficulty. */
    double steepness;
} Covariates;

/* By version, for the caller to free. It also fills in the model's strains, and counts the shipped
 * changes. */
Covariates *covariates_find(Journey *journey, const Events *events,
                            PlayerMix (*mixes)[EVENT_COUNT]);

#endif
