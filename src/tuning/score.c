#include "tuning/score.h"

#include "tuning/plan_state.h"

#define WIDEST_RESULT 0.2 /* an interval any wider says nothing of a forecast */

/* The newest version with the planned limit that is live, was played after the plan was made, or
 * was rolled back. */
static uint32_t shipped_version(const Slice *slice, const Change *change)
{
    const uint32_t live = slice_find(slice, change->level, NULL);
    if (live == NO_ID)
        return NO_ID;
    const uint32_t level = slice->versions[live].level;
    for (uint32_t v = slice->newest[level]; v != NO_ID && slice->versions[v].level == level; v--) {
        const Version *version = &slice->versions[v];
        const bool since = change->date != TIME_NONE && version->last_time >= change->date;
        if (version->limit == change->new_limit && (version->live || since))
            return v;
    }
    return plan_rolled_back(change, slice);
}

ChangeScore score_change(const Slice *slice, const Change *change)
{
    const Side actual = side_of(slice, shipped_version(slice, change));
    if (actual.version == NO_ID)
        return (ChangeScore){RESULT_NOT_SHIPPED, actual};
    if (!plan_same_players(change, slice))
        return (ChangeScore){RESULT_OTHER_FILTER, actual};
    if (!(actual.interval.high - actual.interval.low <= WIDEST_RESULT))
        return (ChangeScore){RESULT_TOO_EARLY, actual};
    const Side forecast = {.rate = change->rate, .interval = {change->low, change->high}};
    const Interval error = side_difference(forecast, actual);
    if (isnan(error.low + error.high))
        return (ChangeScore){RESULT_NO_FORECAST, actual};
    return (ChangeScore){error.low > 0    ? RESULT_EASIER
                         : error.high < 0 ? RESULT_HARDER
                                          : RESULT_AS_FORECAST,
                         actual};
}
