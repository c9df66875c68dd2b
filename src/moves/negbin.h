/* The negative binomial in GSL's convention, moved right by `shift`:
 * mean = shift + n (1 - p) / p, and variance = n (1 - p) / p^2. */
#ifndef MOVES_NEGBIN_H
#define MOVES_NEGBIN_H

/* Up to here it is quicker to sum the masses than to call special functions. */
enum { NEGBIN_NEAR_MOVES = 128 };

typedef struct {
    double n, p;
    int shift;
} NegBin;

double negbin_mean(NegBin curve);

/* (1 - p) / p: the variance over the unshifted mean, less one. */
double negbin_scale(NegBin curve);

/* The chance of each number of moves from 0 to size - 1. */
void negbin_masses(NegBin curve, int size, double *masses);

/* The chance of at most `moves`. */
double negbin_cdf(NegBin curve, int moves);

/* The moves by which a share of the attempts have won, with each mass spread over half a move on
 * either side. NaN past MAX_MOVES. */
double negbin_quantile(NegBin curve, double share);

#endif
