/* A version is live if it holds a fair share of the level's latest visits. That keeps both arms of
 * an A/B test, and drops an old version that a few outdated clients still play. */
#include "data/counts/live.h"

#include "base/memory.h"
#include "base/stats.h"

enum {
    FAIR_VISITS = 3,  /* of RECENT_VISITS: a 10% arm has them 96 times in 100 */
    STRAY_RATIO = 20, /* fewer are a stray beside this many times as many */
};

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
 * A stray visit or two, from an old client or a wrong clock, prove nothing. */
static bool has_fallen_silent(const Visits *own, const Visits *all)
{
    const int after = visits_since(all, own->times[0] + 1);
    const int held = visits_since(own, all->times[all->count - 1]);
    const double share = fmin(1, (double)held / MAX(all->count - after, 1));
    return after >= FAIR_VISITS && pow(1 - share, after) < UNLIKELY_SILENCE;
}

/* Whether a version that is more than a stray began after this one's last attempt. */
static bool is_replaced(const Version *versions, const Visits *visits, size_t count, size_t v)
{
    const int needed = MIN(FAIR_VISITS, visits[v].count / STRAY_RATIO + 1);
    for (size_t later = count; later-- > 0;)
        if (visits[later].count >= needed && versions[later].first_time > versions[v].first_time &&
            versions[later].first_time >= versions[v].last_time)
            return true;
    return false;
}

void live_mark(Version *versions, const Visits *visits, size_t count)
{
    Visits all = {0};
    for (size_t v = 0; v < count; v++)
        for (int i = 0; i < visits[v].count; i++)
            visits_add(&all, visits[v].times[i]);
    if (!all.count)
        return;
    const Time opening = all.times[all.count - 1];
    bool any = false;
    for (size_t v = 0; v < count; v++) {
        const bool present =
            visits_since(&visits[v], opening) >= FAIR_VISITS || versions[v].first_time >= opening;
        versions[v].live = visits[v].count && present && !has_fallen_silent(&visits[v], &all) &&
                           !is_replaced(versions, visits, count, v);
        any |= versions[v].live;
    }
    /* Only strays came after the last that was really played. */
    for (size_t v = count; !any && v-- > 0;)
        any = versions[v].live = visits_since(&visits[v], opening) >= FAIR_VISITS;
    for (size_t v = 0; !any && v < count; v++)
        versions[v].live = visits[v].count && visits[v].times[0] == all.times[0];
}
