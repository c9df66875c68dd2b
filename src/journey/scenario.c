#include "journey/scenario.h"

#include "base/memory.h"
#include "base/stats.h"
#include "journey/chain.h"

static const Stage NO_STAGE = {NAN, NAN, NAN, NAN, NAN};

Scenario scenario_today(const Journey *journey, uint32_t first, uint32_t last)
{
    const uint32_t levels = journey->slice->level_count;
    const uint32_t count = first < levels && first <= last ? MIN(last, levels - 1) - first + 1 : 0;
    const Scenario scenario = {first, count, NEW(Step, count)};
    for (uint32_t i = 0; i < count; i++)
        scenario.steps[i] = (Step){journey->path[first + i], NAN, NAN, NAN};
    return scenario;
}

void scenario_free(Scenario *scenario)
{
    free(scenario->steps);
    *scenario = (Scenario){0};
}

static Stage known_part(const Journey *journey, Stage stage)
{
    if (!journey_sees_leaving(journey))
        stage.reached = stage.passed = NAN;
    stage.purchases = journey->has_purchases ? stage.purchases : NAN;
    stage.boosters = journey->has_boosters ? stage.boosters : NAN;
    return stage;
}

static double revenue(Prices prices, Stage sum)
{
    if (!(prices.purchase > 0 || prices.booster > 0))
        return NAN;
    return (prices.purchase > 0 ? prices.purchase * sum.purchases : 0) +
           (prices.booster > 0 ? prices.booster * sum.boosters : 0);
}

static void play(const Journey *journey, const Response *response, const Scenario *scenario,
                 Prices prices, Stage *stages, double totals[MEASURE_COUNT])
{
    Crowd crowd = chain_set_out(journey, scenario->first);
    Stage sum = {.passed = NAN};
    for (uint32_t i = 0; i < scenario->count; i++) {
        double rate[EVENT_COUNT];
        Stage stage = NO_STAGE;
        if (chain_rates(journey, response, scenario->steps[i], scenario->first + i, &crowd.recent,
                        rate)) {
            stage = chain_pass(journey->model, response, rate, &crowd);
            sum = (Stage){1, stage.passed, sum.attempts + stage.attempts,
                          sum.purchases + stage.purchases, sum.boosters + stage.boosters};
        }
        if (stages)
            stages[i] = known_part(journey, stage);
    }
    sum = isnan(sum.passed) ? NO_STAGE : known_part(journey, sum);
    totals[MEASURE_KEPT] = sum.passed;
    totals[MEASURE_ATTEMPTS] = sum.attempts;
    totals[MEASURE_PURCHASES] = sum.purchases;
    totals[MEASURE_BOOSTERS] = sum.boosters;
    totals[MEASURE_REVENUE] = revenue(prices, sum);
    totals[MEASURE_LEFT] = sum.reached - crowd_size(&crowd);
}

void scenario_play(const Journey *journey, const Scenario *scenario, Prices prices, Stage *stages,
                   double totals[MEASURE_COUNT])
{
    play(journey, &journey->model->response, scenario, prices, stages, totals);
}

/* Rounding leaves a trace where nothing changed. */
static double log_ratio(double planned, double today)
{
    const double ratio = log(stats_ratio(planned, today));
    return fabs(ratio) < 1e-10 ? 0 : ratio;
}

static Totals compare(const Journey *journey, const Response *response, const Scenario *today,
                      const Scenario *planned, Prices prices)
{
    double before[MEASURE_COUNT], after[MEASURE_COUNT];
    play(journey, response, today, prices, NULL, before);
    play(journey, response, planned, prices, NULL, after);
    Totals totals;
    for (Measure m = 0; m < MEASURE_COUNT; m++)
        totals.of[m] = (Total){before[m], after[m], log_ratio(after[m], before[m]), NAN, NAN};
    return totals;
}

/* The delta method, on the log of each ratio. Where no link was found, the interval still allows
 * for any that the data does not rule out. */
Totals scenario_compare(const Journey *journey, const Scenario *today, const Scenario *planned,
                        Prices prices)
{
    const JourneyModel *model = journey->model;
    Response linked = model->response;
    linked.linked = true;
    Totals totals = compare(journey, &model->response, today, planned, prices);
    const Totals centre =
        model->response.linked ? totals : compare(journey, &linked, today, planned, prices);
    const Totals rival =
        journey->disputed ? compare(journey, &model->rival, today, planned, prices) : centre;
    double variance[MEASURE_COUNT] = {0};
    for (int i = 0; i < model->doubt_count; i++) {
        const Totals other = compare(journey, &model->doubts[i], today, planned, prices);
        for (Measure m = 0; m < MEASURE_COUNT; m++)
            variance[m] += pow(other.of[m].change - centre.of[m].change, 2);
    }
    for (Measure m = 0; m < MEASURE_COUNT; m++) {
        Total *total = &totals.of[m];
        const double margin = Z_90 * sqrt(variance[m]);
        total->low =
            expm1(fmin(fmin(centre.of[m].change, rival.of[m].change) - margin, total->change));
        total->high =
            expm1(fmax(fmax(centre.of[m].change, rival.of[m].change) + margin, total->change));
        total->change = expm1(total->change);
    }
    return totals;
}

Totals scenario_one_level(const Journey *journey, Step step, Prices prices)
{
    const uint32_t position = journey->slice->versions[step.version].position;
    Step same = {step.version, NAN, NAN, NAN};
    return scenario_compare(journey, &(Scenario){position, 1, &same},
                            &(Scenario){position, 1, &step}, prices);
}

static double crowd_weakness(const Journey *journey, uint32_t position)
{
    const Crowd crowd = chain_set_out(journey, position);
    double weakness = 0;
    for (int kind = 0; kind < KINDS; kind++)
        weakness += crowd.share[kind] * journey->model->factor[EVENT_FAIL][kind];
    return weakness;
}

double scenario_rate(const Journey *journey, const Scenario *scenario, uint32_t step)
{
    const Step own = scenario->steps[step];
    if (own.version == NO_ID)
        return NAN;
    const double rate = isnan(own.rate) ? slice_rate(journey->slice, own.version) : own.rate;
    const double weaker = crowd_weakness(journey, scenario->first + step) /
                          crowd_weakness(journey, journey->slice->versions[own.version].position);
    return rate / (rate + (1 - rate) * weaker);
}
