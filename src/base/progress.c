#include "base/progress.h"

#include <math.h>
#include <time.h>

void progress_begin(Progress *progress, const char *stage, uint64_t total)
{
    if (!progress)
        return;
    progress->done = 0;
    progress->total = total;
    progress->stage = stage;
}

static bool is_cancelled(const Progress *progress)
{
    return progress && (progress->cancelled || is_cancelled(progress->outer));
}

bool progress_advance(Progress *progress, uint64_t steps)
{
    if (!progress)
        return true;
    progress->done += steps;
    return !is_cancelled(progress);
}

bool progress_check(const Progress *progress, Error *error)
{
    return !is_cancelled(progress) || error_set(error, ERROR_CANCELLED, "cancelled");
}

void progress_cancel(Progress *progress)
{
    if (progress)
        progress->cancelled = true;
}

double progress_fraction(const Progress *progress)
{
    const uint64_t total = progress ? progress->total : 0;
    return total ? fmin(1, (double)progress->done / (double)total) : NAN;
}

double progress_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
