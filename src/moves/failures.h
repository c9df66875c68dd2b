/* What the failures reveal of the tail. goal_left says how close each one came, so a few more moves
 * are worth as much as forgiving a little of the goal. How much is learnt from the game. Winners
 * who use up their spare moves distort the wins near the limit, but not this. */
#ifndef MOVES_FAILURES_H
#define MOVES_FAILURES_H

#include "data/counts/slice.h"
#include "moves/tail.h"

/* What a level's failures say of its rise from the limit to `limit`. */
typedef struct {
    int limit;
    double rise;     /* in log odds; NaN if they say nothing */
    double variance; /* of its logarithm, from chance alone */
} FailureRise;

typedef struct {
    FailureRise *rises; /* by version */
    bool heard;         /* goal_left is logged, and could be put on the scale of moves */
    double scatter;     /* the variance of log(their rise / the tail's) that chance leaves over */

    /* The wins just under the limit suggest a rise this many times what the failures and the bought
     * moves show. Exactly 1 unless that is clear. The rises are already free of it. */
    double inflation;
} Failures;

/* `levels` and `tails` have one element for each of the slice's versions. */
Failures failures_measure(const Slice *slice, const Cumulative *levels, const Tail *tails);

/* Moves each tail towards its failures, as far as they deserve. The game's mean is never moved. */
void failures_adjust(const Failures *failures, uint32_t count, Tail *tails);
void failures_free(Failures *failures);

#endif
