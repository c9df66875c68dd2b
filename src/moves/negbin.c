#include "moves/negbin.h"

#include <gsl/gsl_cdf.h>

#include "base/stats.h"
#include "data/rows/batch.h"

/* Steps through the masses by f(k + 1) = f(k) (n + k) (1 - p) / (k + 1), in logarithms, since p^n
 * underflows on a narrow curve. */
typedef struct {
    NegBin curve;
    int move;
    double log_mass;
} Walk;

static Walk walk_start(NegBin curve)
{
    return (Walk){curve, 0, curve.n * log(curve.p)};
}

static double walk_next(Walk *walk)
{
    const int k = walk->move++ - walk->curve.shift;
    if (k < 0)
        return 0;
    const double mass = exp(walk->log_mass);
    walk->log_mass += log((walk->curve.n + k) * (1 - walk->curve.p) / (k + 1));
    return mass;
}

double negbin_mean(NegBin curve)
{
    return curve.shift + curve.n * negbin_scale(curve);
}

double negbin_scale(NegBin curve)
{
    return (1 - curve.p) / curve.p;
}

void negbin_masses(NegBin curve, int size, double *masses)
{
    Walk walk = walk_start(curve);
    for (int move = 0; move < size; move++)
        masses[move] = walk_next(&walk);
}

double negbin_cdf(NegBin curve, int moves)
{
    const int k = moves - curve.shift;
    double sum =
        moves > NEGBIN_NEAR_MOVES && k >= 0 ? gsl_cdf_beta_P(curve.p, curve.n, k + 1) : NAN;
    if (!isnan(sum)) /* the incomplete beta function may fail to converge */
        return sum;
    sum = 0;
    for (Walk walk = walk_start(curve); walk.move <= moves;)
        sum += walk_next(&walk);
    return MIN(sum, 1);
}

double negbin_quantile(NegBin curve, double share)
{
    double sum = 0;
    Walk walk = walk_start(curve);
    for (int move = 0; move <= MAX_MOVES; move++) {
        const double mass = walk_next(&walk);
        if (sum + mass >= share)
            return move - 0.5 + (share - sum) / mass;
        sum += mass;
    }
    return NAN;
}
