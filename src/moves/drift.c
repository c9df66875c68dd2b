/* The tail's own error, measured on the game: hide the last moves of every level, fit the tails
 * again, and see how much further the hidden wins stray than the fit and chance account for. */
#include "base/memory.h"
#include "base/stats.h"
#include "moves/tail.h"

enum { HIDDEN_PART = 6, ROUNDS = 5 }; /* a sixth of each level's moves are hidden */

/* A rise of one logit is off by about 10% where the game cannot tell, and never by under 3%. */
static const double USUAL_DRIFT = 0.01, USUAL_DRIFT_DOUBT = 0.015, LEAST_DRIFT = 0.001;

/* The hidden wins against the forecast, as an error in the log rise. */
typedef struct {
    double square, explained, rise;
} Miss;

static bool measure_miss(const Cumulative *whole, const Cumulative *cut, const Tail *tail,
                         Miss *miss)
{
    if (!cut->seen || cut->won[cut->seen] <= 0 || cumulative_open(cut) <= 0)
        return false;
    const Rise rise = tail_rise(tail, whole->seen);
    const double odds = cumulative_odds(cut, cut->seen), gain = tail_gain(odds, rise.size);
    const double open = cumulative_open(cut);
    const double actual = (whole->won[whole->seen] - cut->won[cut->seen]) / open;
    const double lever = (1 - gain) * stats_logistic(odds + rise.size) * rise.size;
    const double chance = gain * (1 - gain) / (open * cut->attempts);
    *miss = (Miss){(actual - gain) * (actual - gain) / (lever * lever),
                   rise.log_variance + chance / (lever * lever), rise.size};
    return isfinite(miss->square) && isfinite(miss->explained);
}

/* Scoring for the normal likelihood, whose variance is explained + drift x rise. */
static double solve_drift(const Miss *misses, size_t count)
{
    double drift = USUAL_DRIFT;
    for (int round = 0; round < ROUNDS; round++) {
        double precision = 1 / (USUAL_DRIFT_DOUBT * USUAL_DRIFT_DOUBT);
        double pull = precision * USUAL_DRIFT;
        for (const Miss *miss = misses; miss < misses + count; miss++) {
            const double variance = miss->explained + drift * miss->rise;
            const double weight = miss->rise / (2 * variance * variance);
            pull += weight * (miss->square - miss->explained);
            precision += weight * miss->rise;
        }
        drift = fmax(pull / precision, LEAST_DRIFT);
    }
    return drift;
}

void tail_calibrate_all(const Cumulative *levels, const FeatureBlock *traits, Tail *tails)
{
    const uint32_t count = traits->row_count;
    Cumulative *cuts = NEW(Cumulative, count);
    for (uint32_t level = 0; level < count; level++) {
        const int seen = levels[level].seen;
        cuts[level] = cumulative_cut(&levels[level], seen - MAX(seen / HIDDEN_PART, 1));
    }
    tail_fit_all(cuts, traits, tails);
    Miss *misses = NEW(Miss, count);
    size_t miss_count = 0;
    for (uint32_t level = 0; level < count; level++)
        miss_count += measure_miss(&levels[level], &cuts[level], &tails[level], &misses[miss_count]);
    const double drift = solve_drift(misses, miss_count);
    free(misses);
    free(cuts);

    tail_fit_all(levels, traits, tails);
    for (uint32_t level = 0; level < count; level++)
        tails[level].drift = drift;
}
