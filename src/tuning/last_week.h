/* The data's last seven days, beside the seven before them. */
#ifndef TUNING_LAST_WEEK_H
#define TUNING_LAST_WEEK_H

#include "tuning/compare.h"

#define TIME_WEEK (7 * TIME_DAY)

/* The moment after which an attempt is of the last week. The slice must have times. */
Time last_week_start(const Slice *slice);

/* Whether the data reaches far enough back to hold both weeks whole. */
bool last_week_has_peer(const Slice *slice);

/* Whether a version was first played in the last week, in a game that is older. */
bool last_week_began(const Slice *slice, uint32_t version);

/* An ERROR_DATA without times, or with no more than a week of them. */
MUST_CHECK Comparisons *last_week_compare(const Slice *slice, Progress *progress, Error *error);

#endif
