#include "moves/fit.h"

#include "base/memory.h"
#include "base/stats.h"

Fit fit_absent(FitStatus status)
{
    return (Fit){status,     .curve = {NAN, NAN, 0}, .share = NAN, .scale = NAN, .ks = NAN,
                 .rate = NAN};
}

/* Past the last win the gap only closes. */
double fit_distance(const Histogram *moves, NegBin curve, int first, int last)
{
    const double all_wins = (double)histogram_wins(moves, first, last);
    const int longest = histogram_reach(moves, (double)histogram_wins(moves, 0, last));
    const int end = last <= NEGBIN_NEAR_MOVES ? last : MAX(longest, first);
    double *masses = NEW(double, end + 1), gap = 0, distance = 0;
    double all_mass = end < last ? negbin_cdf(curve, last) - negbin_cdf(curve, end) : 0;
    negbin_masses(curve, end + 1, masses);
    for (int move = first; move <= end; move++)
        all_mass += masses[move];
    for (int move = first, i = histogram_find(moves, first); move <= end && all_mass > 0; move++) {
        const bool binned = i < moves->bin_count && moves->bins[i].move == move;
        gap += (binned ? (double)moves->bins[i++].wins : 0) / all_wins - masses[move] / all_mass;
        distance = fmax(distance, fabs(gap));
    }
    free(masses);
    return all_mass > 0 ? distance : 1;
}

bool fit_is_narrow(const Fit *fit)
{
    return negbin_scale(fit->curve) < 1.01 * FIT_LEAST_SCALE;
}
