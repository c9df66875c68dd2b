#include "journey/pauses.h"

#include <stdatomic.h>

#include "base/stats.h"

/* A player's own long pauses count for half once so many were to be expected of them. That is a
 * gamma prior under which players' paces differ by a factor of about two. */
static const double PRIOR_PAUSES = 2;

typedef struct {
    HistoryVisitor visitor;
    Time until;
    uint32_t held_out;
    _Atomic int64_t counts[2][PAUSE_BINS];
} Counting;

static int bin_of(Time pause)
{
    return (int)fmin(16 * log2(1 + (double)pause / TIME_SECOND), PAUSE_BINS - 1);
}

static bool is_timed(const Attempt *attempt)
{
    return attempt[0].time != TIME_NONE && attempt[1].time != TIME_NONE;
}

static void count_pauses(HistoryVisitor *self, uint32_t player, const Attempt *attempts,
                         size_t count)
{
    Counting *counting = (Counting *)self;
    if (counting->held_out && player % counting->held_out == 0)
        return;
    for (const Attempt *at = attempts; at + 1 < attempts + count; at++)
        if (is_timed(at) && at->time <= counting->until)
            counting->counts[at->outcome == OUTCOME_WIN][bin_of(at[1].time - at->time)]++;
}

bool pauses_measure(Pauses *pauses, const Slice *slice, Time until, uint32_t held_out,
                    Progress *progress, Error *error)
{
    Counting counting = {.visitor = {count_pauses}, .until = until, .held_out = held_out};
    if (!slice_walk(slice, &counting.visitor, progress, error))
        return false;
    for (int won = 0; won < 2; won++) {
        double total = 0.5; /* half a pause is longer than any that was seen */
        for (int bin = PAUSE_BINS; bin--;) {
            pauses->longer[won][bin] = total;
            total += (double)counting.counts[won][bin];
        }
        for (int bin = 0; bin < PAUSE_BINS; bin++)
            pauses->longer[won][bin] /= total;
    }
    return true;
}

double pauses_chance(const Pauses *pauses, const Attempt *attempts, size_t count, Time now)
{
    const Attempt *last = &attempts[count - 1];
    const Time silence = MAX(now - last->time, 0);
    const int bin = bin_of(silence);
    double seen = PRIOR_PAUSES, expected = PRIOR_PAUSES;
    for (const Attempt *at = attempts; at < last; at++)
        if (is_timed(at)) {
            seen += at[1].time - at->time > silence;
            expected += pauses->longer[at->outcome == OUTCOME_WIN][bin];
        }
    return fmin(pauses->longer[last->outcome == OUTCOME_WIN][bin] * seen / expected, 1);
}
