/* Long breaks from which players came back. They say how many of those who seem to have left at the
 * end of the data are only on one. */
#ifndef JOURNEY_LONG_BREAKS_H
#define JOURNEY_LONG_BREAKS_H

#include <stdatomic.h>

#include "data/counts/slice.h"

enum { BINS_A_DAY = 4, BREAK_BINS = 2048, LATE_DAYS = 64 };

/* Starts as {0}. Any number of threads may add to it. */
typedef struct {
    _Atomic int64_t attempts[BREAK_BINS];   /* by how long before churn_deadline they were made */
    _Atomic int64_t lengths[2][BREAK_BINS]; /* beyond churn_days: after a failure, and a win */

    /* The same attempts by version and in whole days, the last of which holds all before it. The
     * caller's, or NULL. */
    _Atomic int64_t (*late)[LATE_DAYS];
} Breaks;

/* One player's attempts, in a slice whose churn is known. */
void breaks_add(Breaks *breaks, const Slice *slice, const Attempt *attempts, size_t count);

/* How many who have been silent for churn_days, since an attempt that they won or not, will return.
 */
double breaks_returning(const Breaks *breaks, bool won);

/* By version, how likely one of its attempts is to start a break that outlasts the data, beside 1
 * for the game's: a version that shipped late has more than its share. The caller frees them. */
double *breaks_lateness(const Breaks *breaks, uint32_t versions);

#endif
