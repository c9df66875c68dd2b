#include "tuning/plan_journey.h"

#include "base/memory.h"
#include "base/stats.h"
#include "tuning/plan_state.h"

Step limit_step(const MoveModel *model, uint32_t version, int limit)
{
    const Forecast forecast = moves_forecast(model, version, limit, SKILL_ALL);
    return (Step){version, forecast.rate, forecast.low, forecast.high};
}

/* Only a level with too few players to speak for itself needs its forecast. */
static Step today_step(const MoveModel *model, const Journey *journey, uint32_t version)
{
    const Step step = limit_step(model, version, moves_limit(model, version));
    const bool released = model->slice->versions[version].position < journey->length;
    return released && step.rate == slice_rate(model->slice, version)
               ? (Step){version, NAN, NAN, NAN}
               : step;
}

Range plan_journey_range(const Plan *plan, const Journey *journey)
{
    const Slice *slice = journey->slice;
    Range range = {0, MAX(journey->length, 1) - 1};
    for (uint32_t position = journey->length; position < slice->level_count; position++)
        if (plan_pending_limit(plan, slice, journey->path[position]) ||
            plan_partner(plan, slice, journey->path[position]) != NO_ID)
            range.last = position;
    return range;
}

static void plan_place(PlanJourney *result, const Plan *plan, const MoveModel *model, uint32_t i)
{
    const uint32_t own = result->today.steps[i].version,
                   partner = plan_partner(plan, model->slice, own);
    const uint32_t version = partner == NO_ID ? own : partner;
    const int limit = result->limits[i] = plan_pending_limit(plan, model->slice, version);
    if (!limit && partner == NO_ID && result->today.first + i < result->journey->length)
        return;
    result->today.steps[i] = today_step(model, result->journey, own);
    result->planned.steps[i] = today_step(model, result->journey, version);
    const Forecast forecast = moves_forecast(model, version, limit, SKILL_ALL);
    if (limit && !isnan(forecast.rate)) {
        result->planned.steps[i] = limit_step(model, version, limit);
        result->trust =
            result->forecasts++ ? trust_worse(result->trust, forecast.trust) : forecast.trust;
    }
    result->unforecast += limit && isnan(forecast.rate);
    result->changed += partner != NO_ID || (limit && !isnan(forecast.rate));
}

PlanJourney plan_journey(const Plan *plan, const MoveModel *model, const Journey *journey,
                         Range range, Prices prices)
{
    PlanJourney result = {.journey = journey,
                          .today = scenario_today(journey, range.first, range.last),
                          .planned = scenario_today(journey, range.first, range.last)};
    result.limits = NEW(int, result.today.count);
    for (uint32_t i = 0; i < result.today.count; i++)
        plan_place(&result, plan, model, i);
    result.today.stages = NEW(Stage, result.today.count + 1);
    result.planned.stages = NEW(Stage, result.planned.count + 1);
    result.totals = scenario_compare(journey, &result.today, &result.planned, prices);
    return result;
}

void plan_journey_free(PlanJourney *result)
{
    scenario_free(&result->today);
    scenario_free(&result->planned);
    free(result->limits);
    *result = (PlanJourney){0};
}

LimitCost limit_cost(const MoveModel *model, const Journey *journey, uint32_t version, int limit,
                     Prices prices)
{
    const uint32_t position = model->slice->versions[version].position;
    const bool released = position < journey->length;
    Step today = today_step(model, journey, version);
    Step planned = limit == moves_limit(model, version) ? today : limit_step(model, version, limit);
    LimitCost cost = {scenario_compare(journey, &(Scenario){position, 1, .steps = &today},
                                       &(Scenario){position, 1, .steps = &planned}, prices),
                      {0}};
    Scenario onward = scenario_today(journey, position, released ? journey->length - 1 : position);
    double before[MEASURE_COUNT];
    onward.steps[0] = today;
    scenario_play(journey, &onward, prices, before);
    onward.steps[0] = planned;
    scenario_play(journey, &onward, prices, cost.onward);
    for (Measure m = 0; m < MEASURE_COUNT; m++)
        cost.onward[m] -= before[m];
    scenario_free(&onward);
    return cost;
}
