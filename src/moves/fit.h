/* The negative binomial that is drawn over one histogram. */
#ifndef MOVES_FIT_H
#define MOVES_FIT_H

#include <stdbool.h>

#include "data/versions/histogram.h"
#include "moves/negbin.h"

/* The paper's test of a fit: a Kolmogorov-Smirnov distance under 5%. */
#define FIT_KS_BOUND 0.05

/* The Poisson limit: p = 0.999, where the paper's search ends too. */
#define FIT_LEAST_SCALE 1e-3

enum { FIT_ENOUGH_WINS = 30 };

typedef enum {
    STATUS_GOOD,
    STATUS_POOR,
    STATUS_FEW,      /* under FIT_ENOUGH_WINS wins; there may still be a curve */
    STATUS_NO_MOVES, /* and no curve */
    STATUS_FAILED,   /* the search ended on a bound of its parameters */
} FitStatus;

/* Without a curve, the numbers are NaN. */
typedef struct {
    FitStatus status;
    bool exists, converged;
    NegBin curve;
    double share; /* share x mass is the curve's part of all attempts, to lay over the histogram */
    double scale; /* of the unshifted fit, so that levels compare */
    double ks;    /* between the wins and the curve, both normalised up to the limit */
    double rate;  /* the completion rate that the curve gives at the limit; NaN without a limit */
} Fit;

/* A fit with no curve. */
Fit fit_absent(FitStatus status);

/* The Kolmogorov-Smirnov distance between the wins and the curve, both normalised over the moves
 * from `first` to `last`. */
double fit_distance(const Histogram *moves, NegBin curve, int first, int last);

/* Maximum likelihood with failures as censored. A `limit` of 0 means an unlimited source. */
Fit fit_censored(const Histogram *moves, int limit);

/* Least squares on the wins within the limit, from "Statistical Modelling of Level Difficulty in
 * Puzzle Games". */
Fit fit_paper(const Histogram *moves, int limit);

/* Whether the curve is at the Poisson limit: the wins are bunched more tightly than it can be. */
bool fit_is_narrow(const Fit *fit);

#endif
