/* A version is live if it holds a fair share of the level's latest visits. That keeps both arms of
 * an A/B test, and drops an old version that a few outdated clients still play. */
#include "data/live.h"

#include "base/memory.h"
#include "base/stats.h"

enum { FAIR_VISITS = 3 }; /* of RECENT_VISITS: a 10% arm has them 96 times in 100 */

#define UNLIKELY_SILENCE 0.001

void visits_add(Visits *visits, Time time)
{
    if (time == TIME_NONE ||
        (visits->count == RECENT_VISITS && time <= visits->times[RECENT_VISITS - 1]))
        return;
    int at = visits->count < RECENT_VISITS ? visits->count++ : RECENT_VISITS - 1;
    for (; at && visits->times[at - 1] < time; at--)
        visits->times[at] = visits->times[at - 1];
    visits->times[at] = time;
}

static int visits_since(const Visits *visits, Time time)
{
    int count = 0;
    while (count < visits->count && visits->times[count] >= time)
        count++;
    return count;
}

/* Whether, at the share that the version had, the visits after its last would hardly all miss it.
 */
static bool has_fallen_silent(const Visits *own, const Visits *all)
{
    const int after = visits_since(all, own->times[0] + 1);
    const int held = visits_since(own, all->times[all->count - 1]);
    return pow(1 - fmin(1, (double)held / MAX(all->count - after, 1)), after) < UNLIKELY_SILENCE;
}

void live_mark(Version *versions, const Visits *visits, size_t count)
{
    Visits all = {0};
    Time newest_start = TIME_NONE;
    for (size_t v = 0; v < count; v++) {
        for (int i = 0; i < visits[v].count; i++)
            visits_add(&all, visits[v].times[i]);
        newest_start = time_later(newest_start, versions[v].first_time);
    }
    if (!all.count)
        return;
    const Time opening = all.times[all.count - 1];
    bool any = false;
    for (size_t v = 0; v < count; v++) {
        Version *version = &versions[v];
        const bool replaced =
            version->first_time < newest_start && version->last_time <= newest_start;
        const bool present =
            visits_since(&visits[v], opening) >= FAIR_VISITS || version->first_time >= opening;
        version->live =
            visits[v].count && present && !replaced && !has_fallen_silent(&visits[v], &all);
        any |= version->live;
    }
    for (size_t v = 0; !any && v < count; v++)
        versions[v].live = visits[v].count && visits[v].times[0] == all.times[0];
}
