#include "data/counts/churn.h"

#include "base/stats.h"
#include "data/versions/catalogue.h"

bool churn_is_known(const Slice *slice)
{
    if (slice->has.summary)
        return slice->has.headcounts;
    return slice->has.players && slice->has.times && slice->first_time != TIME_NONE &&
           slice->last_time - slice->first_time > slice->filter.churn_days * TIME_DAY;
}

Time churn_deadline(const Slice *slice)
{
    if (slice->catalogue->end == TIME_NONE)
        return TIME_NONE;
    return time_earlier(slice->catalogue->end, slice->filter.until) -
           slice->filter.churn_days * TIME_DAY;
}

bool churn_is_silent(const Slice *slice, Time last_seen)
{
    return last_seen != TIME_NONE && last_seen <= churn_deadline(slice);
}

double churn_share(const Slice *slice, const Version *level)
{
    return churn_is_known(slice) ? stats_ratio(level->churned, level->reached - level->unfollowed)
                                 : NAN;
}
