#include "tuning/score.h"

#include "moves/like_players.h"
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

static uint32_t replaced_version(const Slice *slice, const Change *change, uint32_t shipped)
{
    uint32_t version = slice->versions[shipped].previous;
    while (version != NO_ID && slice->versions[version].limit != change->old_limit)
        version = slice->versions[version].previous;
    return version;
}

/* The forecast was for the players who had the old rate. What they would have now is that rate,
 * moved by the change that the level shows for like players. */
static double measure_mix(const Change *change, Side actual, uint32_t replaced)
{
    if (replaced == NO_ID)
        return NAN;
    const Side old = side_of(actual.slice, replaced);
    const LikeChange like =
        like_players_change((LikeSide){old.slice, replaced}, (LikeSide){old.slice, actual.version});
    const double planned_from =
        change->old_rate > 0 && change->old_rate < 1 ? change->old_rate : old.rate;
    return like.controls ? actual.rate - stats_logistic(stats_logit(planned_from) + like.change)
                         : NAN;
}

static Result judge(const Change *change, Side actual, double mix)
{
    if (!plan_same_players(change, actual.slice))
        return RESULT_OTHER_FILTER;
    if (!(actual.interval.high - actual.interval.low <= WIDEST_RESULT))
        return RESULT_TOO_EARLY;
    const Side forecast = {.rate = change->rate, .interval = {change->low, change->high}};
    const Interval range = side_difference(forecast, actual);
    if (isnan(range.low + range.high))
        return RESULT_NO_FORECAST;
    const double shift = isnan(mix) ? 0 : mix, raw = actual.rate - change->rate,
                 error = raw - shift;
    const double margin =
        hypot(error > 0 ? raw - range.low : range.high - raw, Z_90 * LIKE_UNEQUAL * shift);
    return fabs(error) <= margin ? RESULT_AS_FORECAST : error > 0 ? RESULT_EASIER : RESULT_HARDER;
}

ChangeScore score_change(const Slice *slice, const Change *change)
{
    ChangeScore score = {RESULT_NOT_SHIPPED, side_of(slice, shipped_version(slice, change)), NO_ID,
                         NAN};
    if (score.actual.version == NO_ID)
        return score;
    score.replaced = replaced_version(slice, change, score.actual.version);
    if (plan_same_players(change, slice))
        score.mix = measure_mix(change, score.actual, score.replaced);
    score.result = judge(change, score.actual, score.mix);
    return score;
}
