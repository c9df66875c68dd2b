/* When a limit that was not logged changed. */
#ifndef DATA_VERSIONS_LIMIT_CHANGES_H
#define DATA_VERSIONS_LIMIT_CHANGES_H

#include "data/versions/limit_candidates.h"

enum { MOST_LIMIT_CHANGES = 16 };

typedef struct {
    Time from; /* TIME_NONE for the first */
    int limit;
} LimitFrom;

typedef struct {
    LimitFrom changes[MOST_LIMIT_CHANGES];
    int count; /* 0 unless the piles lie cleanly apart in time */
} LimitChanges;

/* Fills in the eras of each stratum that has more than one possible limit in `piles`. */
MUST_CHECK bool limit_changes_find(const Histories *histories, const Endings *endings,
                                   const LimitCandidates *candidates, LimitChanges *changes,
                                   Progress *progress, Error *error);

#endif
