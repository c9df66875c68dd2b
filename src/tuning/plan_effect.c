#include "tuning/plan_effect.h"

Forecast plan_forecast(const Plan *plan, const MoveModel *model, uint32_t version)
{
    const Change *change = plan_find(plan, slice_level_id(model->slice, version));
    const int limit = change ? change->new_limit : moves_limit(model, version);
    return moves_forecast(model, version, limit, SKILL_ALL);
}

Effect plan_effect(const Plan *plan, const MoveModel *model, Range range)
{
    const Slice *slice = model->slice;
    Effect effect = {0};
    for (uint32_t i = 0; i < slice->live_count; i++) {
        const uint32_t version = slice->live[i];
        if (!range_holds(range, slice, version) ||
            slice_find(slice, slice_level_id(slice, version), NULL) != version)
            continue;
        const double today =
            moves_forecast(model, version, moves_limit(model, version), SKILL_ALL).rate;
        const Forecast then = plan_forecast(plan, model, version);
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
