#include "journey/breaks.h"

#include "base/stats.h"
#include "data/counts/churn.h"

/* For each break that was seen: one that spans nearly all the data would stand for any number. */
static const double MOST_UNSEEN = 5;

static int bin_of(Time duration)
{
    return (int)MIN(duration / (TIME_DAY / 4), BREAK_BINS - 1);
}

/* A run of attempts in one bin is added at once, since threads contend for the bins. */
void breaks_add(Breaks *breaks, const Slice *slice, const Attempt *attempts, size_t count)
{
    const Time deadline = churn_deadline(slice), silence = slice->filter.churn_days * TIME_DAY;
    int64_t run = 0;
    for (size_t i = 0; i < count && attempts[i].time <= deadline; i++) {
        const Time time = attempts[i].time, next = i + 1 < count ? attempts[i + 1].time : TIME_NONE;
        if (time == TIME_NONE)
            continue;
        run++;
        if (next == TIME_NONE || next > deadline ||
            bin_of(deadline - next) != bin_of(deadline - time)) {
            breaks->attempts[bin_of(deadline - time)] += run;
            run = 0;
        }
        if (next != TIME_NONE && next - time > silence)
            breaks->lengths[attempts[i].outcome == OUTCOME_WIN][bin_of(next - time - silence)]++;
    }
}

/* A break that lasts so much beyond churn_days is seen whole if it began at least that much before
 * the deadline, and looks like leaving if it began later. Attempts start them at an even rate. */
double breaks_returning(const Breaks *breaks, bool won)
{
    double all = 0, later = 0, returning = 0;
    for (int bin = 0; bin < BREAK_BINS; bin++)
        all += (double)breaks->attempts[bin];
    for (int bin = 0; bin < BREAK_BINS && later < all; bin++) {
        const double unseen = later + (double)breaks->attempts[bin] / 2;
        returning += (double)breaks->lengths[won][bin] * fmin(unseen / (all - unseen), MOST_UNSEEN);
        later += (double)breaks->attempts[bin];
    }
    return returning;
}
