#include "tuning/plan_state.h"

#include <string.h>

#include "base/memory.h"
#include "base/stats.h"

char *plan_players(const Slice *slice)
{
    Filter filter = slice->filter;
    filter.since = filter.until = TIME_NONE;
    filter.churn_days = FILTER_DEFAULT.churn_days;
    filter.unit = FILTER_DEFAULT.unit;
    return filter_describe(&filter);
}

bool plan_same_players(const Change *change, const Slice *slice)
{
    char *players = plan_players(slice);
    const bool same = strcmp(change->filter ? change->filter : "", players) == 0;
    free(players);
    return same;
}

static Time first_played(const Slice *slice, uint32_t level, int limit)
{
    Time first = TIME_NONE;
    for (uint32_t v = slice->newest[level]; v != NO_ID; v = slice->versions[v].previous)
        if (slice->versions[v].limit == limit)
            first = time_earlier(first, slice->versions[v].first_time);
    return first;
}

/* A trial that ended before the plan was made is not the plan's. Data that stops short of the
 * plan's date cannot vouch for that date, and then the safe course is to count the trial. */
uint32_t plan_rolled_back(const Change *change, const Slice *slice)
{
    const uint32_t live = slice_find(slice, change->level, NULL);
    if (live == NO_ID || !live_versions(slice, live, change->old_limit) ||
        live_versions(slice, live, change->new_limit))
        return NO_ID;
    const uint32_t level = slice->versions[live].level;
    const Time began = first_played(slice, level, change->old_limit);
    const Time planned = change->date <= slice->last_time ? change->date : TIME_NONE;
    for (uint32_t v = slice->newest[level]; v != NO_ID; v = slice->versions[v].previous) {
        const Version *trial = &slice->versions[v];
        if (trial->limit == change->new_limit && trial->all_attempts > HANDFUL &&
            trial->first_time > began && trial->last_time >= planned)
            return v;
    }
    return NO_ID;
}

ChangeState plan_change_state(const Change *change, const Slice *slice)
{
    const uint32_t version = slice_find(slice, change->level, NULL);
    if (version == NO_ID)
        return CHANGE_UNKNOWN;
    if (live_versions(slice, version, change->old_limit))
        return plan_rolled_back(change, slice) == NO_ID ? CHANGE_PENDING : CHANGE_ROLLED_BACK;
    return live_versions(slice, version, change->new_limit) ? CHANGE_SHIPPED : CHANGE_STALE;
}

int plan_pending_limit(const Plan *plan, const Slice *slice, uint32_t version)
{
    const Change *change = plan_find(plan, slice_level_id(slice, version));
    return change && change->old_limit == slice->versions[version].limit ? change->new_limit : 0;
}

const Change *plan_waiting(const Plan *plan, const Slice *slice, uint32_t version)
{
    const Change *change = plan_find(plan, slice_level_id(slice, version));
    const ChangeState state = change ? plan_change_state(change, slice) : CHANGE_UNKNOWN;
    return state == CHANGE_PENDING || state == CHANGE_ROLLED_BACK ? change : NULL;
}

Range plan_range(const Plan *plan, const Slice *slice)
{
    Range range = {UINT32_MAX, 0};
    for (size_t i = 0; i < plan->count; i++) {
        const uint32_t version = slice_find(slice, plan->changes[i].level, NULL);
        if (version != NO_ID) {
            range.first = MIN(range.first, slice->versions[version].position);
            range.last = MAX(range.last, slice->versions[version].position);
        }
    }
    return range.first <= range.last ? range : RANGE_ALL;
}
