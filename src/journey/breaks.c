#include "journey/breaks.h"

#include "base/stats.h"

/* Breaks for each one that was seen: a few that span nearly all the data would stand for any
 * number. */
static const double MOST_UNSEEN = 5;

static int bin_of(const Slice *slice, Time duration)
{
    const double share = (double)duration / (double)(slice->last_time - slice->first_time);
    return (int)CLAMP(share * BREAK_BINS, 0, BREAK_BINS - 1);
}

void breaks_add(Breaks *breaks, const Slice *slice, const Attempt *attempts, size_t count)
{
    const Attempt *end = attempts + count;
    for (const Attempt *first = attempts, *next; first < end; first = next) {
        next = first + 1;
        if (first->time == TIME_NONE)
            continue;
        const int bin = bin_of(slice, slice->last_time - first->time);
        while (next < end && next->time != TIME_NONE &&
               bin_of(slice, slice->last_time - next->time) == bin)
            next++;
        breaks->attempts[bin] += next - first;
        if (next < end && next->time != TIME_NONE &&
            next->time - next[-1].time > slice->filter.churn_days * TIME_DAY)
            breaks->lengths[next[-1].outcome == OUTCOME_WIN]
                           [bin_of(slice, next->time - next[-1].time)]++;
    }
}

/* A break of some length is seen whole if it began at least that long before the end, and looks
 * like leaving if it began later, but still churn_days before it. Attempts start them at an even
 * rate. */
double breaks_returning(const Breaks *breaks, const Slice *slice, bool won)
{
    const int silence = bin_of(slice, slice->filter.churn_days * TIME_DAY);
    double earlier = 0, later = 0, returning = 0;
    for (int bin = silence; bin < BREAK_BINS; bin++)
        earlier += (double)breaks->attempts[bin];
    for (int bin = silence; bin < BREAK_BINS && earlier > 0; bin++) {
        returning += (double)breaks->lengths[won][bin] * fmin(later / earlier, MOST_UNSEEN);
        earlier -= (double)breaks->attempts[bin];
        later += (double)breaks->attempts[bin];
    }
    return returning;
}
