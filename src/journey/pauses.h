/* How long players pause between attempts. Someone who was last seen five days ago still counts as
 * active, but if few pauses last so long, they have probably left. */
#ifndef JOURNEY_PAUSES_H
#define JOURNEY_PAUSES_H

#include "data/counts/slice.h"

enum { PAUSE_BINS = 400 }; /* 16 for each doubling, from a second to a year */

/* Of the pauses that ended in another attempt, the share that fell in a later bin. */
typedef struct {
    double longer[2][PAUSE_BINS]; /* after a failure, and after a win */
} Pauses;

/* From the attempts up to `until`, so that a long pause has had time to end. `held_out` is as for
 * journey_build. */
MUST_CHECK bool pauses_measure(Pauses *pauses, const Slice *slice, Time until, uint32_t held_out,
                               Progress *progress, Error *error);

/* The chance that a player who made these attempts, and will make another, waits past `now`. */
double pauses_chance(const Pauses *pauses, const Attempt *attempts, size_t count, Time now);

#endif
