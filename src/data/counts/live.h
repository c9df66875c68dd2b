/* Which of a level's versions are still in play. */
#ifndef DATA_COUNTS_LIVE_H
#define DATA_COUNTS_LIVE_H

#include "data/counts/version.h"

enum { RECENT_VISITS = 64 };

/* When a version's latest players last played it, newest first. Starts as {0}. */
typedef struct {
    Time times[RECENT_VISITS];
    int count;
} Visits;

void visits_add(Visits *visits, Time time);

/* Sets `live` in one level's versions, unless none of them has a visit. */
void live_mark(Version *versions, const Visits *visits, size_t count);

#endif
