#include "moves/plain_tail.h"

#include "base/memory.h"
#include "base/stats.h"

/* Levels' slopes differ by about this variance, as in moves/shrink.c. A level whose own slope is
 * known no better counts half in the regression. */
static const double SPREAD = 0.1;

/* The variance of the bend that this tail takes to be 0; and the share of the failures'
 * disagreement with the wins that is put down to the failures. Both were set for coverage on
 * simulated games. */
static const double BEND_VARIANCE = 0.06, UNRELIABLE = 0.4;

/* Pseudo-levels that hold the regression's coefficients at 0 in a game of few levels. */
static const double RIDGE = 0.1;

/* A level's log slope as its wins have it, and what that is regressed on: the slope by its failures
 * (x) and its log odds (y). */
typedef struct {
    double by_wins, wins_variance, failures_variance, weight;
    Vector causes;
} Slopes;

static Slopes measure_slopes(const Tail *tail, const FailureRise *own, double inflation)
{
    const Rise rise = tail_rise(tail, own->limit);
    const Slopes slopes = {tail_lognormal_slope(tail, own->limit, rise.size / inflation),
                           rise.log_variance,
                           own->variance,
                           tail->seen ? SPREAD / (SPREAD + rise.log_variance) : 0,
                           {tail_lognormal_slope(tail, own->limit, own->rise), tail->odds}};
    return isfinite(slopes.by_wins) ? slopes : (Slopes){.causes = {NAN, 0}};
}

/* Takes the weighted means off the causes, and gives an absent one its mean. Returns the wins'. */
static double centre(Slopes *levels, uint32_t count)
{
    double weights = 0, heard = 0, by_wins = 0;
    Vector sum = {0};
    for (const Slopes *level = levels; level < levels + count; level++) {
        const bool known = isfinite(level->causes.x);
        weights += level->weight;
        heard += known * level->weight;
        by_wins += level->weight * level->by_wins;
        sum =
            vector_add(sum, level->weight, (Vector){known ? level->causes.x : 0, level->causes.y});
    }
    for (Slopes *level = levels; weights > 0 && level < levels + count; level++) {
        const bool known = isfinite(level->causes.x);
        level->causes = (Vector){known ? level->causes.x - sum.x / heard : 0,
                                 level->causes.y - sum.y / weights};
        level->failures_variance = known ? level->failures_variance : INFINITY;
    }
    return stats_ratio(by_wins, weights);
}

/* Also gives the variance of the failures' slopes. */
static Vector regress(const Slopes *levels, uint32_t count, double mean, double *variance)
{
    double weights = 1;
    Symmetric squares = {RIDGE, 0, RIDGE};
    Vector pull = {0};
    for (const Slopes *level = levels; level < levels + count; level++) {
        const double weight = level->weight;
        weights += weight;
        squares = symmetric_add(squares, weight, symmetric_outer(level->causes));
        pull = vector_add(pull, weight * (level->by_wins - mean), level->causes);
    }
    *variance = squares.xx / weights;
    return symmetric_apply(symmetric_inverse(squares), pull);
}

void plain_tails_fit(const Tail *tails, const Failures *failures, uint32_t count, Tail *plain)
{
    Slopes *levels = NEW(Slopes, count);
    for (uint32_t v = 0; v < count; v++)
        levels[v] = measure_slopes(&tails[v], &failures->rises[v], failures->inflation);
    const double mean = centre(levels, count);
    double spread;
    const Vector effects = regress(levels, count, mean, &spread);
    const double reliability = CLAMP(effects.x, 0, 1);
    for (uint32_t v = 0; v < count; v++) {
        const Slopes *level = &levels[v];
        plain[v] = tails[v];
        if (!(level->weight > 0))
            continue;
        const double heard = reliability * SPREAD / (SPREAD + level->failures_variance);
        const double by_wins = level->by_wins - fmax(effects.y, 0) * level->causes.y;
        const double of_failures =
            heard > 0 ? level->failures_variance + UNRELIABLE * (1 - reliability) * spread : 0;
        const double variance =
            (1 - heard) * (1 - heard) * level->wins_variance + heard * heard * of_failures;
        plain[v] = (Tail){tails[v].seen,
                          tails[v].odds,
                          (1 - heard) * by_wins + heard * (mean + level->causes.x),
                          .taper = TAIL_LOGNORMAL_TAPER,
                          .covariance = {variance, 0, BEND_VARIANCE},
                          .variance_kept = 1};
    }
    free(levels);
}
