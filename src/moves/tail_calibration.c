/* What only a test can tell: hide the last moves of every level, fit the tails again, and compare
 * them with the hidden wins. The taper is the one that forecasts them best. The drift is how much
 * further they stray than the fit and chance account for. Where the levels all miss the same way,
 * or the intervals still fail, the intervals are widened until they would have held. */
#include "base/memory.h"
#include "base/stats.h"
#include "moves/tail.h"
#include "moves/trust.h"

/* A sixth of each level's moves are hidden: the 5 in 30 that a designer commonly tries. The
 * intervals are also tried on a third, which is as far as a forecast is trusted. */
enum { HIDDEN_PART = 6, FARTHEST_PART = 3, ROUNDS = 8 };

/* The tails are fitted with no taper and with the log-normal's, and the errors interpolated. Where
 * the game cannot tell, the heavier tail is the safer: it promises less. The bound and the
 * doubt were chosen with the benchmarks' data in view. */
static const double TRIAL_TAPER = TAIL_LOGNORMAL_TAPER, MOST_TAPER = 0.15, TAPER_DOUBT = 0.03;

/* A rise of one logit is off by about 10% where the game cannot tell, and never by under 3%. These
 * were set for coverage on the benchmarks' data. */
static const double USUAL_DRIFT = 0.01, USUAL_DRIFT_DOUBT = 0.015, LEAST_DRIFT = 0.001;

static const double OUTLIER = 3; /* standard deviations, by convention */

/* Judgements: the fewest levels whose misses can be said to agree, and the least shared miss, in
 * the log rise, that a designer is told of. */
enum { AGREEING_LEVELS = 5 };
static const double TELLING_MISS = 0.1;

/* A cut level is like a live one if 5% win it, over a few moves past the first win. */
static const double ORDINARY_ODDS = -3;
enum { ORDINARY_SPAN = 3 };

/* The hidden wins against the forecast, in units of the log rise. */
typedef struct {
    double error;     /* with no taper */
    double by_taper;  /* what a unit of taper takes off it */
    double explained; /* its variance, but for the drift */
    double rise;
    double modest; /* the error, or the log of the rises' ratio where that is nearer to 0 */
    bool ordinary; /* the cut level is like a live one */
} Miss;

static bool measure_miss(const Cumulative *whole, const Cumulative *cut, const Tail *plain,
                         const Tail *tapered, Miss *miss)
{
    if (!cut->seen || cumulative_won(cut, cut->seen) <= 0 || cumulative_open(cut) <= 0)
        return false;
    const int limit = whole->seen - whole->late_moves;
    const Rise rise = tail_rise(plain, limit);
    const double open = cumulative_open(cut), gain = tail_gain(plain->odds, rise.size);
    const double other = tail_gain(plain->odds, tail_rise(tapered, limit).size);
    const double actual = (cumulative_won(whole, limit) - cumulative_won(cut, cut->seen)) / open;
    const double lever = tail_lever(plain->odds, rise.size);
    const double chance = gain * (1 - gain) / (open * cut->attempts);
    const double error = (actual - gain) / lever;
    const double ratio = log(tail_rise_for(plain->odds, actual) / rise.size);
    *miss = (Miss){error,
                   (other - gain) / lever / TRIAL_TAPER,
                   rise.log_variance + chance / (lever * lever),
                   rise.size,
                   fabs(ratio) < fabs(error) ? ratio : error,
                   plain->odds > ORDINARY_ODDS &&
                       cut->seen >= cumulative_reach(cut, 0) + ORDINARY_SPAN};
    return isfinite(miss->error) && isfinite(miss->explained);
}

/* The error that is left, held within OUTLIER standard deviations, after Huber: a few odd levels
 * must not widen every interval. */
static double residual(const Miss *miss, double taper, double variance)
{
    const double bound = OUTLIER * sqrt(variance);
    return CLAMP(miss->error - taper * miss->by_taper, -bound, bound);
}

/* One step of weighted least squares. */
static double solve_taper(const Miss *misses, size_t count, double taper, double drift)
{
    double precision = 1 / (TAPER_DOUBT * TAPER_DOUBT), pull = 0;
    for (const Miss *miss = misses; miss < misses + count; miss++) {
        const double variance = miss->explained + drift * miss->rise,
                     weight = miss->by_taper / variance;
        pull += weight * (residual(miss, taper, variance) + taper * miss->by_taper);
        precision += weight * miss->by_taper;
    }
    return CLAMP(pull / precision, 0, MOST_TAPER);
}

/* One step of scoring for the normal likelihood, whose variance is explained + drift x rise. */
static double solve_drift(const Miss *misses, size_t count, double taper, double drift)
{
    double precision = 1 / (USUAL_DRIFT_DOUBT * USUAL_DRIFT_DOUBT), pull = precision * USUAL_DRIFT;
    for (const Miss *miss = misses; miss < misses + count; miss++) {
        const double variance = miss->explained + drift * miss->rise;
        const double error = residual(miss, taper, variance);
        const double weight = miss->rise / (2 * variance * variance);
        pull += weight * (error * error - miss->explained);
        precision += weight * miss->rise;
    }
    return pull / precision;
}

/* A drift that is small beside the fit's own doubt cannot be seen, so it is not ruled out either.
 */
static double least_drift(const Miss *misses, size_t count)
{
    double unseen = 0;
    for (const Miss *miss = misses; miss < misses + count; miss++)
        unseen += miss->explained / (miss->explained + USUAL_DRIFT * miss->rise) / (double)count;
    return fmax(USUAL_DRIFT * unseen * unseen, LEAST_DRIFT);
}

/* The mean error, if it stands out from the errors' own spread. */
static double shared_miss(const Miss *misses, size_t count, double taper)
{
    double *errors = NEW(double, count);
    for (size_t i = 0; i < count; i++)
        errors[i] = misses[i].modest - taper * misses[i].by_taper;
    const double mean = stats_mean(errors, count), spread = stats_variance(errors, count);
    free(errors);
    return count >= AGREEING_LEVELS && mean * mean > spread ? mean : 0;
}

/* The drift with which 90% of the intervals would have held, if with this one they clearly fail. */
static double covering_drift(const Miss *misses, size_t count, Tail game)
{
    double *needed = NEW(double, count), held = 0;
    int tested = 0;
    for (const Miss *miss = misses; miss < misses + count; miss++) {
        if (!miss->ordinary)
            continue;
        const double error = miss->modest - game.taper * miss->by_taper;
        const double z = (error - CLAMP(error, fmin(game.miss, 0), fmax(game.miss, 0))) / Z_90;
        needed[tested] = (z * z - miss->explained) / miss->rise;
        held += needed[tested++] <= game.drift;
    }
    const bool fail = tested >= AGREEING_LEVELS && trust_intervals_fail(held / tested, tested);
    const double drift = fail ? stats_quantile(needed, tested, 0.9) : game.drift;
    free(needed);
    return drift;
}

/* Hides a part of every level's moves, and fits the tails with one taper, and with another unless
 * that is the same. Returns how many levels could be tested. */
static size_t find_misses(const Cumulative *levels, const FeatureBlock *traits, int part,
                          double taper, double other, Miss *misses)
{
    const uint32_t count = traits->row_count;
    Cumulative *cuts = NEW(Cumulative, count);
    Tail *plain = NEW(Tail, 2 * (size_t)count), *tapered = other == taper ? plain : plain + count;
    for (uint32_t level = 0; level < count; level++) {
        const int seen = levels[level].seen - levels[level].late_moves;
        cuts[level] = cumulative_cut(&levels[level], seen - MAX(seen / part, 1));
    }
    tail_fit_all(cuts, traits, taper, plain);
    if (tapered != plain)
        tail_fit_all(cuts, traits, other, tapered);
    size_t tested = 0;
    for (uint32_t level = 0; level < count; level++)
        tested += measure_miss(&levels[level], &cuts[level], &plain[level], &tapered[level],
                               &misses[tested]);
    free(cuts);
    free(plain);
    return tested;
}

/* Only the fields that are the game's are set. */
static Tail calibrate(const Cumulative *levels, const FeatureBlock *traits)
{
    Miss *misses = NEW(Miss, traits->row_count);
    size_t tested = find_misses(levels, traits, HIDDEN_PART, 0, TRIAL_TAPER, misses);
    const double least = least_drift(misses, tested);
    double taper = 0, drift = USUAL_DRIFT;
    for (int round = 0; round < ROUNDS; round++) {
        taper = solve_taper(misses, tested, taper, drift);
        drift = fmax(solve_drift(misses, tested, taper, drift), least);
    }
    Tail game = {.taper = taper, .drift = drift, .miss = shared_miss(misses, tested, taper)};
    game.drift = covering_drift(misses, tested, game);
    tested = find_misses(levels, traits, FARTHEST_PART, taper, taper, misses);
    game.drift = covering_drift(misses, tested, game);
    game.widened = game.drift > drift || fabs(game.miss) > TELLING_MISS;
    free(misses);
    return game;
}

void tail_calibrate_all(const Cumulative *levels, const FeatureBlock *traits, Tail *tails)
{
    const Tail game = calibrate(levels, traits);
    tail_fit_all(levels, traits, game.taper, tails);
    for (Tail *tail = tails; tail < tails + traits->row_count; tail++) {
        tail->drift = game.drift;
        tail->miss = game.miss;
        tail->widened = game.widened;
    }
}
