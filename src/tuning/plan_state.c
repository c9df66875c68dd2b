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

/* The limit that a level has, or is to have. */
static int last_limit(const Plan *plan, const char *level, int limit)
{
    const Change *change = plan_find(plan, level);
    return change ? change->new_limit : limit;
}

ChangeState plan_swap_state(const Plan *plan, const Swap *swap, const Slice *slice)
{
    const uint32_t a = slice_find(slice, swap->level, NULL),
                   b = slice_find(slice, swap->with, NULL);
    if (a == NO_ID || b == NO_ID)
        return CHANGE_UNKNOWN;
    const Version *first = &slice->versions[a], *second = &slice->versions[b];
    const int own = last_limit(plan, swap->level, swap->limit),
              other = last_limit(plan, swap->with, swap->with_limit);
    const bool untouched = first->limit == swap->limit && second->limit == swap->with_limit;
    const bool renumbered =
        !untouched && own != other && first->limit == other && second->limit == own;
    return first->position > second->position || renumbered ? CHANGE_SHIPPED : CHANGE_PENDING;
}

uint32_t plan_partner(const Plan *plan, const Slice *slice, uint32_t version)
{
    const char *level = slice_level_id(slice, version);
    const Swap *swap = plan_find_swap(plan, level);
    if (!swap || plan_swap_state(plan, swap, slice) != CHANGE_PENDING)
        return NO_ID;
    return slice_find(slice, plan_compare_levels(swap->level, level) ? swap->level : swap->with,
                      NULL);
}

Target plan_target(const Plan *plan, const Targets *targets, const Slice *slice, uint32_t version)
{
    const uint32_t partner = plan_partner(plan, slice, version);
    const Target listed = targets->of[partner == NO_ID ? version : partner];
    const Change *change = plan_find(plan, slice_level_id(slice, version));
    if (!change || isnan(change->target) || fabs(change->target - listed.rate) < PLAN_PRECISION)
        return listed;
    return (Target){change->target, change->target, change->target};
}

static void widen(Range *range, const Slice *slice, const char *level)
{
    const uint32_t version = slice_find(slice, level, NULL);
    if (version != NO_ID) {
        range->first = MIN(range->first, slice->versions[version].position);
        range->last = MAX(range->last, slice->versions[version].position);
    }
}

Range plan_range(const Plan *plan, const Slice *slice)
{
    Range range = {UINT32_MAX, 0};
    for (size_t i = 0; i < plan->count; i++)
        widen(&range, slice, plan->changes[i].level);
    for (size_t i = 0; i < plan->swaps.count; i++) {
        widen(&range, slice, plan->swaps.items[i].level);
        widen(&range, slice, plan->swaps.items[i].with);
    }
    return range.first <= range.last ? range : RANGE_ALL;
}
