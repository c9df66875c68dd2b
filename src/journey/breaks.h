/* Long breaks from which players came back. They say how many of those who seem to have left at the
 * end of the data are only on one. */
#ifndef JOURNEY_BREAKS_H
#define JOURNEY_BREAKS_H

#include <stdatomic.h>

#include "data/counts/slice.h"

enum { BREAK_BINS = 2048 }; /* of six hours each */

/* Starts as {0}. Any number of threads may add to it. */
typedef struct {
    _Atomic int64_t attempts[BREAK_BINS];   /* by how long before churn_deadline they were made */
    _Atomic int64_t lengths[2][BREAK_BINS]; /* beyond churn_days: after a failure, and a win */
} Breaks;

/* One player's attempts, in a slice whose churn is known. */
void breaks_add(Breaks *breaks, const Slice *slice, const Attempt *attempts, size_t count);

/* How many who have been silent for churn_days, since an attempt that they won or not, will return.
 */
double breaks_returning(const Breaks *breaks, bool won);

#endif
