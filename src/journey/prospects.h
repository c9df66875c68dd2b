/* Every active player's chance of leaving, and of buying, over their next levels. */
#ifndef JOURNEY_PROSPECTS_H
#define JOURNEY_PROSPECTS_H

#include "journey/prospect.h"

typedef struct {
    uint32_t ahead; /* levels */
    bool has_leaving, has_buying;
    Prospect
        *players; /* by the game's player numbers; NaN with no levels for one who is not active */
} Prospects;

/* Whether the data can tell of either: that takes single attempts at levels in order, and days
 * enough to see leaving or else bought moves. */
bool prospects_are_possible(const Slice *slice);

/* The model's training has the journey's players. One that has no factors is not used. */
MUST_CHECK Prospects *prospects_build(const Journey *journey, const Model *model,
                                      const Training *training, uint32_t ahead, Progress *progress,
                                      Error *error);
void prospects_free(Prospects *prospects);

#endif
