/* When a limit that was not logged changed. */
#ifndef DATA_VERSIONS_LIMIT_CHANGES_H
#define DATA_VERSIONS_LIMIT_CHANGES_H

#include "data/versions/limit_candidates.h"

enum { MOST_LIMIT_CHANGES = 16 };

/* Fills in the changes of each setup whose failures pile up on several of its candidates, at times
 * that lie cleanly apart. */
MUST_CHECK bool limit_changes_find(Setups *setups, const Histories *histories,
                                   const LimitCandidates *candidates, Progress *progress,
                                   Error *error);

#endif
