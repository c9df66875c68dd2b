/* The share of a level's players who stopped there for good. */
#ifndef DATA_COUNTS_CHURN_H
#define DATA_COUNTS_CHURN_H

#include "data/counts/slice.h"

/* Whether the data has players, and runs long enough for one to have churned. */
bool churn_is_known(const Slice *slice);

/* Whether a player who was last seen at this time has been away for the filter's churn_days. */
bool churn_is_silent(const Slice *slice, Time last_seen);

/* Of the players who reached the version; NaN if it is not known. */
double churn_share(const Slice *slice, const Version *level);

/* The latest time at which a player who has churned was last seen. */
Time churn_deadline(const Slice *slice);

#endif
