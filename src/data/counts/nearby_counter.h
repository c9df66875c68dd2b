/* Fills in Version.nearby, for the versions of levels that have several, or for all of them if the
 * filter says keep_nearby. */
#ifndef DATA_COUNTS_NEARBY_COUNTER_H
#define DATA_COUNTS_NEARBY_COUNTER_H

#include "data/counts/play.h"
#include "data/counts/version.h"

typedef struct Watch Watch;

/* One thread's room. */
typedef struct {
    const Catalogue *catalogue;
    const Time *outdated_before; /* of the rules */
    bool totals;                 /* the rates come from totals, and not from attempts */
    bool *watched;               /* by version; NULL if none is */
    uint32_t *slots;             /* by version: where it is in `watches`, if it is there */
    Watch *watches;              /* the watched versions that the current player met */
} NearbyCounter;

NearbyCounter nearby_counter_open(const PlayRules *rules, bool totals);

/* Counts one history into the versions. Rows that name no player pass for one player's. */
void nearby_counter_count(NearbyCounter *counter, const History *history, const Play *plays,
                          Version *versions);
void nearby_counter_free(NearbyCounter *counter);

#endif
