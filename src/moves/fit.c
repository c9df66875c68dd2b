#include "moves/fit.h"

#include "base/memory.h"
#include "base/stats.h"

Fit fit_absent(FitStatus status)
{
    return (Fit){status,     .curve = {NAN, NAN, 0}, .share = NAN, .scale = NAN, .ks = NAN,
                 .rate = NAN};
}

double fit_distance(const Histogram *moves, NegBin curve, int first, int last)
{
    double *masses = NEW(double, last + 1);
    negbin_masses(curve, last + 1, masses);
    double all_wins = 0, all_mass = 0, gap = 0, distance = 0;
    for (int move = first; move <= last; move++) {
        all_wins += move < moves->size ? (double)moves->wins[move] : 0;
        all_mass += masses[move];
    }
    for (int move = first; move <= last && all_mass > 0; move++) {
        const double wins = move < moves->size ? (double)moves->wins[move] : 0;
        gap += wins / all_wins - masses[move] / all_mass;
        distance = fmax(distance, fabs(gap));
    }
    free(masses);
    return all_mass > 0 ? distance : 1;
}

bool fit_is_narrow(const Fit *fit)
{
    return negbin_scale(fit->curve) < 1.01 * FIT_LEAST_SCALE;
}
