#include "tuning/plan_effect.h"

#include "tuning/swaps.h"

static uint32_t successor(Findings findings, uint32_t version)
{
    const uint32_t partner = plan_partner(findings.plan, findings.model->slice, version);
    return partner == NO_ID ? version : partner;
}

Forecast plan_forecast(Findings findings, uint32_t version)
{
    const uint32_t next = successor(findings, version);
    if (next == version && !plan_pending_limit(findings.plan, findings.model->slice, version))
        return (Forecast){.rate = NAN, .low = NAN, .high = NAN};
    return swaps_forecast(findings, next);
}

Target plan_place_target(Findings findings, uint32_t version)
{
    return plan_target(findings.plan, findings.targets, findings.model->slice,
                       successor(findings, version));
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
        const Forecast then = plan_forecast(findings, version);
        const bool changed = !isnan(then.rate) && then.rate != today;
        const double planned = changed ? then.rate : today;
        const bool played = slice->versions[version].moves.attempt_count > 0;
        if (!(today > 0 && planned > 0) || !(played || changed))
            continue;
        effect.first = effect.levels++ ? effect.first : version;
        effect.last = version;
        effect.changed += changed;
        effect.today += 1 / today;
        effect.planned += 1 / planned;
        effect.interval.low += 1 / (changed ? then.high : today);
        effect.interval.high += 1 / (changed ? then.low : today);
    }
    return effect;
}
