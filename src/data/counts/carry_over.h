/* After a game-wide step, a level that few have played since is known better from its earlier
 * attempts, moved by as much as the step moved the other levels. Such a version keeps all of its
 * attempts, and its wins are those that they would have had today. */
#ifndef DATA_COUNTS_CARRY_OVER_H
#define DATA_COUNTS_CARRY_OVER_H

#include "data/counts/slice.h"

/* What becomes of one version. */
typedef struct {
    int64_t attempts;     /* that are carried over; 0 if it counts only those since the step */
    double wins;          /* of all of its attempts */
    double design_effect; /* what the doubt about those adds to it */
} CarryOver;

/* One for each version of a slice that left out all attempts before its step. The caller frees it.
 */
CarryOver *carry_over_plan(const Slice *slice);

/* For a version that was counted with all of its attempts. */
void carry_over_apply(Version *version, CarryOver carry);

#endif
