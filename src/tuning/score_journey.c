#include "tuning/score_journey.h"

#include "base/memory.h"

/* With fewer events than this forecast and seen, a count says little. */
enum { LEAST_EVENTS = 5 };

const Measure SCORED[SCORED_MEASURES] = {MEASURE_LEFT, MEASURE_PURCHASES, MEASURE_BOOSTERS};

static MeasureScore unscored(Result result)
{
    return (MeasureScore){result, NAN, NAN, NAN, {NAN, NAN}, NAN, 0};
}

/* A count over some players, and the variance of that count over its mean. */
typedef struct {
    double events, players, dispersion;
} Seen;

/* Those who buy or boost at all do so a geometric number of times, whose mean k gives a dispersion
 * of 2k - 1. */
static Seen seen_on(const Journey *journey, uint32_t version, Measure measure)
{
    const JourneyLevel *level = &journey->levels[version];
    const Version *counts = &journey->slice->versions[version];
    if (measure == MEASURE_LEFT)
        return (Seen){level->left.seen, level->watched, 1};
    const bool purchases = measure == MEASURE_PURCHASES;
    const double events = purchases ? level->purchases.seen : level->boosters.seen;
    const double users = (double)(purchases ? counts->buying_players : counts->boosting_players);
    return (Seen){events, level->players, fmax(2 * stats_ratio(events, users) - 1, 1)};
}

static void judge(MeasureScore *score)
{
    const double error = score->actual - score->forecast;
    const double edge = error > 0 ? score->interval.high : score->interval.low;
    if (isnan(score->forecast + edge))
        score->result = RESULT_NO_FORECAST;
    else if (!(fmax(score->forecast, score->actual) * score->players >= LEAST_EVENTS) ||
             isnan(error))
        score->result = RESULT_TOO_EARLY;
    else if (fabs(error) <= hypot(edge - score->forecast, Z_90 * sqrt(score->variance)))
        score->result = RESULT_AS_FORECAST;
    else
        score->result = error > 0 ? RESULT_EASIER : RESULT_HARDER;
}

/* The forecast starts from what was seen on the old version, so chance on both versions counts. */
static MeasureScore score_measure(Total total, Seen before, Seen after)
{
    MeasureScore score = {
        .before = total.today,
        .forecast = total.planned,
        .actual = stats_ratio(after.events, after.players),
        .interval = {total.today * (1 + total.low), total.today * (1 + total.high)},
        .players = after.players};
    const double mean = (score.forecast + score.actual) / 2;
    score.variance = mean * after.dispersion / after.players +
                     mean * mean * before.dispersion / (before.events + 1);
    judge(&score);
    return score;
}

static void score_each_measure(MeasureScore *scores, const Change *change, ChangeScore score,
                               const Journey *then, const Journey *now)
{
    const uint32_t old = score.replaced, shipped = score.actual.version;
    if (!then || old == NO_ID || then->levels[old].players == 0)
        return;
    const Totals totals =
        scenario_one_level(then, (Step){old, change->rate, change->low, change->high}, (Prices){0});
    for (int m = 0; m < SCORED_MEASURES; m++)
        scores[m] = score_measure(totals.of[SCORED[m]], seen_on(then, old, SCORED[m]),
                                  seen_on(now, shipped, SCORED[m]));
}

/* The forecasts share one model, so their errors add up, while chance averages out. */
static MeasureScore pool(const JourneyScores *scores, size_t count, int m)
{
    MeasureScore sum = {0};
    for (size_t i = 0; i < count; i++) {
        const MeasureScore *one = &scores->changes[i][m];
        if (isnan(one->forecast + one->actual + one->interval.low))
            continue;
        sum.players += one->players;
        sum.before += one->players * one->before;
        sum.forecast += one->players * one->forecast;
        sum.actual += one->players * one->actual;
        sum.interval.low += one->players * one->interval.low;
        sum.interval.high += one->players * one->interval.high;
        sum.variance += one->players * one->players * one->variance;
    }
    const double n = sum.players > 0 ? sum.players : NAN;
    sum = (MeasureScore){RESULT_NO_FORECAST,
                         sum.before / n,
                         sum.forecast / n,
                         sum.actual / n,
                         {sum.interval.low / n, sum.interval.high / n},
                         sum.variance / (n * n),
                         sum.players};
    judge(&sum);
    return sum;
}

bool score_journey(JourneyScores *scores, const Plan *plan, const Journey *journey, Range range,
                   Progress *progress, Error *error)
{
    const Slice *slice = journey->slice;
    *scores =
        (JourneyScores){memory_new(plan->count, sizeof *scores->changes), .known_until = TIME_NONE};
    ChangeScore *shipped = NEW(ChangeScore, plan->count);
    for (size_t i = 0; i < plan->count; i++) {
        shipped[i] = score_change(slice, &plan->changes[i]);
        const uint32_t version = shipped[i].actual.version;
        const bool scored =
            shipped[i].result >= RESULT_AS_FORECAST && range_holds(range, slice, version);
        for (int m = 0; m < SCORED_MEASURES; m++)
            scores->changes[i][m] = unscored(scored ? RESULT_NO_FORECAST : RESULT_NOT_SHIPPED);
        if (!scored)
            shipped[i].replaced = NO_ID;
        if (shipped[i].replaced != NO_ID)
            scores->known_until =
                time_earlier(scores->known_until, slice->versions[version].first_time);
    }
    Filter filter = slice->filter;
    filter.until = scores->known_until;
    Slice *past =
        filter.until == TIME_NONE ? NULL : slice_count(slice->catalogue, &filter, progress, error);
    Journey *then = past ? journey_build(past, 0, progress, error) : NULL;
    for (size_t i = 0; i < plan->count; i++)
        score_each_measure(scores->changes[i], &plan->changes[i], shipped[i], then, journey);
    for (int m = 0; m < SCORED_MEASURES; m++)
        scores->together[m] = pool(scores, plan->count, m);
    const bool ok = then || filter.until == TIME_NONE;
    journey_free(then);
    slice_free(past);
    free(shipped);
    return ok;
}
