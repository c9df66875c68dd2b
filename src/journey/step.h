/* One place in the game: what is played there, and what players do there. */
#ifndef JOURNEY_STEP_H
#define JOURNEY_STEP_H

#include <stdint.h>

typedef struct {
    uint32_t version; /* any, even an old or an unreleased one; NO_ID leaves the place empty */

    /* Its completion rate among the players who meet it today, with a 90% interval, as a Forecast
     * has them. A NaN rate leaves the level as it is. An unreleased level needs a rate, which is
     * among those who have passed the last released one; without it the place is empty. */
    double rate, low, high;
} Step;

/* Per player who sets out, and plays on for as long as they like; NaN if the data cannot tell.
 * Where leaving cannot be seen, the last three are per player who plays every level. */
typedef struct {
    double reached, passed, attempts, purchases, boosters;
} Stage;

#endif
