/* How a level's odds of winning go on rising past the moves that were seen.
 *
 * With z the log odds of having won by move m, and u = log(m / moves seen),
 *
 *     dz / du = exp(slope + bend u) sqrt(1 + taper z^2).
 *
 * With no bend, a taper of 0 is the log-logistic distribution, and one of 0.1 is all but the
 * log-normal. The taper is the game's. Each level's slope and bend come from its own wins
 * near the limit, shrunk towards the game's by empirical Bayes. */
#ifndef MOVES_TAIL_H
#define MOVES_TAIL_H

#include "moves/cumulative.h"
#include "moves/matrix2.h"
#include "moves/scatter.h"
#include "players/models/features.h"

#define TAIL_LOGNORMAL_TAPER 0.1

typedef struct {
    int seen;
    double odds; /* z there */
    double slope, bend, taper;
    Symmetric covariance; /* of the two */
    double roughness;     /* the variance of the log slope from one move to the next */
    double drift;         /* the variance that the log rise gains for each logit of rise */
    double
        miss; /* in the log rise, that the levels shared on hidden moves: intervals reach over it */
    bool widened;         /* by that, or by a drift that only just covers those moves */
    double variance_kept; /* the share of that variance that is left once the failures are heard */
} Tail;

/* A change in the log odds, and the variance of its logarithm. */
typedef struct {
    double size, log_variance;
} Rise;

/* One tail for each of a game's levels, with no drift. `traits` has a row for each, which tell
 * which levels are alike. A level with nothing seen gets the game's own tail. */
void tail_fit_all(const Cumulative *levels, const FeatureBlock *traits, double taper, Tail *tails);

/* The same, with the taper and the drift that do best on the game's own hidden moves. */
void tail_calibrate_all(const Cumulative *levels, const FeatureBlock *traits, Tail *tails);

/* From the moves seen to another limit; negative for a lower one. */
Rise tail_rise(const Tail *tail, int limit);

/* The share of the failures that become wins when log odds rise by `rise`. */
double tail_gain(double odds, double rise);

/* Its inverse, and its derivative by the logarithm of the rise. */
double tail_rise_for(double odds, double gain);
double tail_lever(double odds, double rise);

/* The slope with which a log-normal tail from the same odds would rise so far by `limit`. */
double tail_lognormal_slope(const Tail *tail, int limit, double rise);

/* Weighs in another measure of the rise to `limit`: its relative gap from the tail's own. */
void tail_hear(Tail *tail, int limit, Gap gap);

#endif
