/* A second tail for each level, which leans as little as it can on the wins near the limit. It is
 * log-normal, with the slope that the level's failures show. Where they show little, it has the
 * slope of the wins, less the part that goes with how easy the level is: the more moves winners
 * have to spare, the more they can dawdle. The shipped changes say how far to believe it. */
#ifndef MOVES_PLAIN_TAIL_H
#define MOVES_PLAIN_TAIL_H

#include "moves/failures.h"

/* Each array has `count` elements. The tails must not have been adjusted for the failures yet. */
void plain_tails_fit(const Tail *tails, const Failures *failures, uint32_t count, Tail *plain);

#endif
