#include "tuning/plan_effect.h"

#include "tuning/swaps.h"

Forecast plan_place_forecast(Findings findings, uint32_t version)
{
    const uint32_t partner = plan_partner(findings.plan, findings.model->slice, version);
    return swaps_forecast(findings, partner == NO_ID ? version : partner);
}

Forecast plan_forecast(const Plan *plan, const MoveModel *model, uint32_t version)
{
    return plan_place_forecast((Findings){model, .plan = plan}, version);
}

Effect plan_effect(Findings findings, Range range)
{
    const MoveModel *model = findings.model;
    const Slice *slice = model->slice;
    Effect effect = {0};
    for (uint32_t i = 0; i < slice->live_count; i++) {
        const uint32_t version = slice->live[i];
        if (!range_holds(range, slice, version) ||
            slice_find(slice, slice_level_id(slice, version), NULL) != version)
            continue;
        const double today =
            moves_forecast(model, version, moves_limit(model, version), SKILL_ALL).rate;
        const Forecast then = plan_place_forecast(findings, version);
        const bool changed = then.rate != today;
        const bool played = slice->versions[version].moves.attempt_count > 0;
        if (!(today > 0 && then.rate > 0) || !(played || changed))
            continue;
        effect.first = effect.levels++ ? effect.first : version;
        effect.last = version;
        effect.changed += changed;
        effect.today += 1 / today;
        effect.planned += 1 / then.rate;
        effect.interval.low += 1 / (changed ? then.high : today);
        effect.interval.high += 1 / (changed ? then.low : today);
    }
    return effect;
}
