/* Sorts a game's players into cohorts: by when they started, by skill, or by an attribute. */
#ifndef PLAYERS_EXPLAIN_GROUPING_H
#define PLAYERS_EXPLAIN_GROUPING_H

#include "players/explain/insights.h"

enum { GROUPING_MOST = 24 }; /* past this many, the oldest or the rarest are pooled */

typedef struct {
    char *by; /* what they were sorted by, in words */
    TextList names;
    uint32_t *groups; /* by player; only the insights' players have one */
} Grouping;

/* `by` is as for cohorts_build, but not NULL. `parts` is the number of skill bands, and of ranges
 * for a numeric attribute with many values. Some groups may be empty. */
MUST_CHECK bool grouping_build(Grouping *grouping, const Insights *insights, const char *by,
                               int parts, Error *error);
void grouping_free(Grouping *grouping);

#endif
