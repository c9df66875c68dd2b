#include "moves/guess.h"

#include <gsl/gsl_cdf.h>

#include "base/memory.h"
#include "moves/ridge.h"

/* Rates are held this far from 0 and from the ceiling, where a score would be infinite. */
static const double EDGE = 0.002;

/* Where no released level shows its moves, the players' spread is taken to be the bots', give or
 * take a third. This is a judgement: no data could test it. */
static const double BOTS_SPREAD_DOUBT = 0.3 * 0.3;

/* The variance of a score that one attempt at even odds gives: p (1 - p) / phi(0)^2. */
static const double ATTEMPT_VARIANCE = M_PI / 2;

/* A few lucky levels must not narrow the intervals much below what the regressions give. The
 * bound is a judgement. */
static const double LEAST_SCALE = 0.85;

static const double COVERAGE = 0.9;

/* Guards against a wild regression, not tuned. */
static const double LEAST_CEILING = 0.05, LEAST_VARIANCE = 1e-4;

static double score_of(double rate, double ceiling)
{
    return gsl_cdf_ugaussian_Pinv(CLAMP(rate / ceiling, EDGE, 1 - EDGE));
}

double guess_score(const Guess *guess, double rate)
{
    return score_of(rate, guess->ceiling);
}

static double score_at(const Guess *guess, double limit)
{
    return (log(limit) - guess->centre) / guess->spread;
}

static double variance_at(const Guess *guess, double score)
{
    return guess->variance + guess->stretch * (score - guess->anchor) * (score - guess->anchor);
}

double guess_rate(const Guess *guess, double limit)
{
    return guess->ceiling * stats_normal_cdf(score_at(guess, limit));
}

/* The ceiling is a guess too, so the interval reaches half-way from it to certainty. */
Interval guess_interval(const Guess *guess, double limit)
{
    const double score = score_at(guess, fmax(limit, EDGE));
    const double half = Z_90 * sqrt(variance_at(guess, score));
    const double high = stats_normal_cdf(score + half);
    return (Interval){guess->ceiling * stats_normal_cdf(score - half),
                      high * (guess->ceiling + (1 - guess->ceiling) * pow(high, 8) / 2)};
}

double guess_worth(const Guess *guess)
{
    return ATTEMPT_VARIANCE / guess->variance;
}

/* The line through a level's two rates; NaN without the second. */
static double own_spread(const KnownLevel *level)
{
    if (isnan(level->rate) || isnan(level->other_rate))
        return NAN;
    const double rise =
        score_of(level->other_rate, level->ceiling) - score_of(level->rate, level->ceiling);
    const double spread = log(level->other_limit / level->limit) / rise;
    return isfinite(spread) && spread > 0 ? spread : NAN;
}

static double or_zero(double value)
{
    return isnan(value) ? 0 : value;
}

/* Each regression is of the players' difference from the bots, so that the penalty draws a guess
 * towards the bots' curve. */
static void guess_spreads(const FeatureBlock *features, const KnownLevel *levels, double *y,
                          Regressed *fits, Guess *guesses)
{
    for (uint32_t i = 0; i < features->row_count; i++)
        y[i] = log(own_spread(&levels[i])) - or_zero(log(levels[i].bots_spread));
    ridge_predict(features, y, fits);
    for (uint32_t i = 0; i < features->row_count; i++) {
        const double bots = log(levels[i].bots_spread);
        const bool learnt = !isnan(fits[i].mean);
        guesses[i].spread = exp(learnt ? or_zero(bots) + fits[i].mean : bots);
        guesses[i].stretch = learnt ? fits[i].variance : BOTS_SPREAD_DOUBT;
    }
}

static void guess_ceilings(const FeatureBlock *features, const KnownLevel *levels, double *y,
                           Regressed *fits, Guess *guesses)
{
    for (uint32_t i = 0; i < features->row_count; i++)
        y[i] = isnan(levels[i].rate) ? NAN : levels[i].ceiling;
    ridge_predict(features, y, fits);
    for (uint32_t i = 0; i < features->row_count; i++)
        guesses[i].ceiling = CLAMP(fits[i].mean, LEAST_CEILING, 1);
}

/* A level teaches the centre that gives its rate under its guessed spread, not its own: a new level
 * has only the guessed one, so that spread's errors are then allowed for. */
static void guess_centres(const FeatureBlock *features, const KnownLevel *levels, double *y,
                          Regressed *fits, Guess *guesses)
{
    for (uint32_t i = 0; i < features->row_count; i++) {
        const KnownLevel *level = &levels[i];
        y[i] = isnan(level->rate) ? NAN
                                  : log(level->limit) - or_zero(level->bots_centre) -
                                        guesses[i].spread * score_of(level->rate, level->ceiling);
    }
    ridge_predict(features, y, fits);
    for (uint32_t i = 0; i < features->row_count; i++) {
        Guess *guess = &guesses[i];
        guess->centre = or_zero(levels[i].bots_centre) + fits[i].mean;
        guess->variance = fmax(fits[i].variance / (guess->spread * guess->spread), LEAST_VARIANCE);
    }
}

/* Scales the doubt until the intervals hold nine in ten of the teaching levels, each guessed from
 * the others. The rank is the conformal one, which allows for a new level beyond these. */
static void calibrate(const KnownLevel *levels, uint32_t count, double *misses, Guess *guesses)
{
    double tested = 0;
    for (uint32_t i = 0; i < count; i++) {
        misses[i] = NAN;
        if (isnan(levels[i].rate) || !guess_exists(&guesses[i]))
            continue;
        const double score = score_at(&guesses[i], levels[i].limit);
        misses[i] = fabs(guess_score(&guesses[i], levels[i].rate) - score) /
                    sqrt(variance_at(&guesses[i], score));
        tested++;
    }
    if (tested == 0)
        return;
    const double rank = fmin(ceil(COVERAGE * (tested + 1)), tested);
    const double scale =
        fmax(stats_quantile(misses, count, (rank - 1) / fmax(tested - 1, 1)) / Z_90, LEAST_SCALE);
    for (uint32_t i = 0; i < count; i++) {
        guesses[i].variance *= scale * scale;
        guesses[i].stretch *= scale * scale;
    }
}

void guess_all(const FeatureBlock *features, const KnownLevel *levels, Guess *guesses)
{
    const uint32_t count = features->row_count;
    double *y = NEW(double, count);
    Regressed *fits = NEW(Regressed, count);
    for (uint32_t i = 0; i < count; i++)
        guesses[i] = (Guess){0};
    guess_spreads(features, levels, y, fits, guesses);
    guess_ceilings(features, levels, y, fits, guesses);
    guess_centres(features, levels, y, fits, guesses);
    calibrate(levels, count, y, guesses);
    free(y);
    free(fits);
}

/* The posterior of the score at the trials' limit is summed on a grid: after a few attempts it is
 * far from normal. */
Guess guess_update(const Guess *guess, Trials trials, double heed)
{
    enum { STEPS = 400 };
    const double prior = score_at(guess, trials.limit), variance = variance_at(guess, prior);
    const double reach = fabs(prior) + 4, step = 2 * reach / STEPS;
    double logs[STEPS + 1], most = -INFINITY;
    for (int i = 0; i <= STEPS; i++) {
        const double score = i * step - reach;
        const double chance =
            CLAMP(guess->ceiling * stats_normal_cdf(score + trials.lead), 1e-12, 1 - 1e-12);
        logs[i] = trials.wins * log(chance) + (trials.attempts - trials.wins) * log1p(-chance) -
                  heed * (score - prior) * (score - prior) / (2 * variance);
        most = fmax(most, logs[i]);
    }
    double total = 0, sum = 0, squares = 0;
    for (int i = 0; i <= STEPS; i++) {
        const double score = i * step - reach, weight = exp(logs[i] - most);
        total += weight;
        sum += weight * score;
        squares += weight * score * score;
    }
    Guess moved = *guess;
    moved.anchor = sum / total;
    moved.variance = fmax(squares / total - moved.anchor * moved.anchor, LEAST_VARIANCE);
    moved.centre -= (moved.anchor - prior) * guess->spread;
    return moved;
}
