#include "tuning/swaps.h"

#include "base/memory.h"

static void forecast_again(Plan *plan, Findings findings, uint32_t version)
{
    findings.plan = plan;
    if (version == NO_ID)
        return;
    Proposal proposal = propose_start(findings, version);
    proposal.limit = plan_pending_limit(plan, findings.model->slice, version);
    if (proposal.limit)
        propose_keep(plan, findings.model, &proposal, 1, NULL);
}

static bool find_pair(uint32_t pair[2], const Slice *slice, const char *const ids[2], Error *error)
{
    for (int i = 0; i < 2; i++) {
        pair[i] = slice_find(slice, ids[i], NULL);
        if (pair[i] == NO_ID)
            return error_set(error, ERROR_USAGE, "there is no level '%s'", ids[i]);
    }
    if (pair[0] == pair[1])
        return error_set(error, ERROR_USAGE, "level %s cannot swap with itself", ids[0]);
    return problems_see_order(slice) ||
           error_set(error, ERROR_DATA,
                     "players pick this game's levels freely, so a swap would change nothing");
}

bool swaps_make(Plan *plan, Findings findings, const char *level, const char *with,
                const char *note, Error *error)
{
    const Slice *slice = findings.model->slice;
    uint32_t pair[2];
    if (!find_pair(pair, slice, (const char *const[]){level, with}, error))
        return false;
    if (plan->swaps.count >= PLAN_MOST_SWAPS)
        return error_set(error, ERROR_DATA, "a plan holds %d swaps at most", PLAN_MOST_SWAPS);
    const uint32_t first = MIN(pair[0], pair[1]), second = MAX(pair[0], pair[1]);
    const uint32_t moved[] = {first, second, plan_partner(plan, slice, first),
                              plan_partner(plan, slice, second)};
    const size_t done = plan->done;
    Swap swap = {text_copy(slice_level_id(slice, first)),
                 text_copy(slice_level_id(slice, second)),
                 slice->versions[first].limit,
                 slice->versions[second].limit,
                 calendar_now(),
                 plan_author(),
                 .note = text_copy(note)};
    plan_swap(plan, &swap);
    swap_free(&swap);
    for (size_t i = 0; i < COUNT_OF(moved); i++)
        forecast_again(plan, findings, moved[i]);
    plan_join_steps(plan, done);
    return true;
}

bool swaps_drop_level(Plan *plan, Findings findings, const char *level)
{
    const Slice *slice = findings.model->slice;
    const uint32_t version = slice_find(slice, level, NULL),
                   partner = version == NO_ID ? NO_ID : plan_partner(plan, slice, version);
    const size_t done = plan->done;
    plan_drop(plan, level);
    plan_unswap(plan, level);
    forecast_again(plan, findings, partner);
    plan_join_steps(plan, done);
    return plan->done > done;
}

Forecast swaps_forecast(Findings findings, uint32_t version)
{
    const int planned = plan_pending_limit(findings.plan, findings.model->slice, version);
    return propose_forecast(findings.model, version,
                            planned ? planned : moves_limit(findings.model, version),
                            propose_shift(findings, version));
}
