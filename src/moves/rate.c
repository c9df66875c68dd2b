#include "moves/rate.h"

#include <float.h>

/* The relative error of a correction for the mix. Under a lower limit it rests on the very weakest
 * players, whom the bands resolve least. Both were set for coverage on the benchmarks' simulated
 * games. */
static const double MIX_DOUBT = 0.35, LOWER_MIX_DOUBT = 0.6;

/* Lucky wins just under the limit raise today's rate and the slope together. This correlation was
 * also set for coverage on those games. */
static const double SHARED_LUCK = 0.2;

/* A failure in this last part of the limit may be a player who saw that the moves would not do. It
 * is a judgement: much earlier than that, nobody could tell. */
static const double RESIGNING_PART = 1.0 / 3;

static Interval sampling_interval(const Cumulative *level, int move)
{
    const double trials = cumulative_trials(level, move) / level->design_effect;
    return stats_wilson(fmin(cumulative_won(level, move), 1) * trials, trials, Z_90);
}

static double combine(double a, double b, double correlation)
{
    return sqrt(a * a + b * b + 2 * correlation * fabs(a * b));
}

/* Adds another error to the interval, on each side of the rate. */
static void widen(Forecast *forecast, double below, double above, double correlation)
{
    const double rate = forecast->rate;
    forecast->low = fmax(rate - combine(rate - forecast->low, below, correlation), 0);
    forecast->high = fmin(rate + combine(forecast->high - rate, above, correlation), 1);
}

static double raised(const Cumulative *level, double rise)
{
    const double gain = tail_gain(cumulative_odds(level, level->seen), rise);
    return fmin(cumulative_won(level, level->seen) + cumulative_open(level) * gain, 1);
}

/* With the tail's error only. */
static Forecast extrapolate(const Cumulative *level, const Tail *tail, int limit)
{
    const Rise rise = tail_rise(tail, limit);
    const double factor = exp(Z_90 * sqrt(rise.log_variance));
    return (Forecast){
        raised(level, rise.size), raised(level, rise.size / factor * exp(fmin(tail->miss, 0))),
        raised(level, rise.size * factor * exp(fmax(tail->miss, 0))), .basis = BASIS_EXTRAPOLATED};
}

/* Where the same rise would take another rate at today's limit. */
static double carried(const Cumulative *level, double rate, double rise)
{
    const double ceiling = fmax(1 - cumulative_lost(level, level->seen), rate);
    return rate > 0 ? ceiling * stats_logistic(stats_logit(rate / ceiling) + rise) : 0;
}

Forecast rate_pooled(const Cumulative *level, const Tail *tail, int limit)
{
    const int seen = level->seen;
    const Interval sampling = sampling_interval(level, MIN(limit, seen));
    if (limit <= seen)
        return (Forecast){cumulative_won(level, limit), sampling.low, sampling.high,
                          .basis = BASIS_WINS};

    Forecast forecast = extrapolate(level, tail, limit);
    const double rise = tail_rise(tail, limit).size, now = cumulative_won(level, seen);
    const double centre = carried(level, now, rise);
    /* Doubt about how many fail for good stays, however many moves are given. */
    const double lost = cumulative_lost(level, seen);
    const double lasting = Z_90 * sqrt(lost * (1 - lost) * level->design_effect / level->attempts) *
                           stats_ratio(forecast.rate - now, 1 - lost - now + DBL_MIN);
    widen(&forecast, centre - carried(level, sampling.low, rise),
          carried(level, sampling.high, rise) - centre, SHARED_LUCK);
    widen(&forecast, lasting, lasting, 0);
    return forecast;
}

Forecast rate_hidden(const Cumulative *level, const Tail *tail, int limit)
{
    Forecast forecast = extrapolate(level, tail, limit);
    const double open = cumulative_open(level);
    const double gain = open > 0 ? (forecast.rate - cumulative_won(level, level->seen)) / open : 0;
    const double luck = Z_90 * sqrt(fmax(open * gain * (1 - gain), 0) / level->attempts);
    widen(&forecast, luck, luck, 0);
    return forecast;
}

Forecast rate_mixed(Forecast pooled, const Mix *mix)
{
    Forecast mixed = pooled;
    mixed.rate = mix_rate(mix, pooled.rate);
    const double correction = mixed.rate - pooled.rate;
    const double doubt = Z_90 * (correction < 0 ? LOWER_MIX_DOUBT : MIX_DOUBT) * correction;
    mixed.low += correction;
    mixed.high += correction;
    widen(&mixed, doubt, doubt, 0);
    return mixed;
}

/* Finite even at 0 and 1. */
static double odds_of(double rate)
{
    return stats_logit(CLAMP(rate, 1e-9, 1 - 1e-9));
}

static bool is_uncertain(double rate)
{
    return rate > 0 && rate < 1;
}

static double odds_variance(Forecast forecast)
{
    const double deviation = (odds_of(forecast.high) - odds_of(forecast.low)) / (2 * Z_90);
    return deviation * deviation;
}

/* Under a lower limit, chance also decides how many wins lie between the two: about the shift
 * times today's own variance. */
Gap rate_shift(Forecast today, Forecast then)
{
    if (!is_uncertain(today.rate) || !is_uncertain(then.rate))
        return (Gap){NAN, NAN};
    const double size = odds_of(then.rate) - odds_of(today.rate), anchor = odds_variance(today);
    return (Gap){size, fmax(odds_variance(then) - anchor, -size * anchor * (size < 0))};
}

Gap rate_tail_shift(const Cumulative *level, const Tail *tail, const Mix *mix, int limit)
{
    const Rise rise = tail_rise(tail, limit);
    const double now = cumulative_won(level, level->seen);
    const double size = odds_of(mix_rate(mix, carried(level, now, rise.size))) - odds_of(now);
    return (Gap){size, size * size * rise.log_variance};
}

/* One side of the interval, in log odds. Of the wins' own reach, the part that is today's sampling
 * error stays, and the rest counts as far as the wins do. */
static double reacting_reach(double then, double today, double weight, double variance)
{
    const double anchor = fmin(then, today);
    return sqrt(anchor * anchor + weight * weight * (then * then - anchor * anchor) +
                Z_90 * Z_90 * variance);
}

Forecast rate_reacting(Forecast today, Forecast then, Gap plain, const Correction *correction)
{
    if (!is_uncertain(today.rate) || then.rate >= 1)
        return then;
    /* Below the fastest win the rate stays 0, but its interval still follows the correction. */
    const double now = odds_of(today.rate),
                 odds = odds_of(then.rate > 0 ? then.rate : then.high / 4);
    const Vector weights = correction->weights;
    const Gap shift = reaction_apply(correction, (Shifts){{odds - now, 0}, plain});
    const double centre = now + shift.size;
    const double variance = shift.variance + weights.y * weights.y * plain.variance;
    const double below =
        reacting_reach(odds - odds_of(then.low), now - odds_of(today.low), weights.x, variance);
    const double above =
        reacting_reach(odds_of(then.high) - odds, odds_of(today.high) - now, weights.x, variance);
    then.high = stats_logistic(centre + above);
    if (then.rate > 0) {
        then.rate = stats_logistic(centre);
        then.low = stats_logistic(centre - below);
    }
    return then;
}

/* Had they been contenders, the wins would rise as steeply from today's limit, but towards a higher
 * ceiling. */
Forecast rate_resigning(Forecast forecast, const Cumulative *level)
{
    const int seen = level->seen;
    const double now = cumulative_won(level, seen), ceiling = 1 - cumulative_lost(level, seen),
                 higher = 1 - cumulative_lost(level, seen - (int)(RESIGNING_PART * seen));
    if (!(higher > ceiling && now > 0 && now < ceiling && forecast.high > now))
        return forecast;
    const double rise = odds_of(forecast.high / ceiling) - odds_of(now / ceiling);
    const double gentler = rise * (1 - now / ceiling) / (1 - now / higher);
    forecast.high = fmax(forecast.high, higher * stats_logistic(odds_of(now / higher) + gentler));
    return forecast;
}
