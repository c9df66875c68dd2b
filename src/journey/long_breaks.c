#include "journey/long_breaks.h"

#include "base/memory.h"
#include "base/stats.h"
#include "data/counts/churn.h"

/* For each break that was seen: one that spans nearly all the data would stand for any number. */
static const double MOST_UNSEEN = 5;

static int bin_of(Time duration)
{
    return (int)MIN(duration / (TIME_DAY / BINS_A_DAY), BREAK_BINS - 1);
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
        const int bin = bin_of(deadline - time);
        if (next == TIME_NONE || next > deadline || bin_of(deadline - next) != bin ||
            attempts[i + 1].version != attempts[i].version) {
            breaks->attempts[bin] += run;
            if (breaks->late)
                breaks->late[attempts[i].version][MIN(bin / BINS_A_DAY, LATE_DAYS - 1)] += run;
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

/* For an attempt made so many days before the deadline, the chance of a break that outlasts the
 * data. */
static void find_risks(const Breaks *breaks, double risks[LATE_DAYS])
{
    double all = 0, earlier = 0, risk = 0;
    for (int bin = 0; bin < BREAK_BINS; bin++)
        all += (double)breaks->attempts[bin];
    for (int bin = BREAK_BINS - 1; bin >= 0; bin--) {
        earlier += (double)breaks->attempts[bin];
        risk += (double)(breaks->lengths[0][bin] + breaks->lengths[1][bin]) /
                fmax(earlier, 1 + all / (1 + MOST_UNSEEN));
        if (bin % BINS_A_DAY == BINS_A_DAY / 2 && bin / BINS_A_DAY < LATE_DAYS)
            risks[bin / BINS_A_DAY] = risk;
    }
}

double *breaks_lateness(const Breaks *breaks, uint32_t versions)
{
    double risks[LATE_DAYS], *lateness = NEW(double, versions), all_risk = 0, all_attempts = 0;
    find_risks(breaks, risks);
    for (uint32_t v = 0; v < versions; v++) {
        double risk = 0, attempts = 0;
        for (int day = 0; day < LATE_DAYS; day++) {
            attempts += (double)breaks->late[v][day];
            risk += (double)breaks->late[v][day] * risks[day];
        }
        lateness[v] = risk / fmax(attempts, 1);
        all_risk += risk;
        all_attempts += attempts;
    }
    for (uint32_t v = 0; v < versions; v++)
        lateness[v] = all_risk > 0 ? lateness[v] * all_attempts / all_risk : 1;
    return lateness;
}
