/* Sorts a game's players into cohorts: by when they started, by skill, or by an attribute. */
#ifndef PLAYERS_EXPLAIN_GROUPING_H
#define PLAYERS_EXPLAIN_GROUPING_H

#include "players/explain/insights.h"

enum { GROUPING_MOST = 24 }; /* past this many, the oldest or the rarest are pooled */

typedef enum { PERIOD_DAY, PERIOD_WEEK, PERIOD_MONTH, PERIOD_START, PERIOD_NONE } Period;

/* Who is in a group. */
typedef struct {
    enum {
        WHO_STARTED,  /* in the period from `start` */
        WHO_EARLIER,  /* started before the periods that are listed */
        WHO_BAND,     /* of skill: number `low` of `high`, weakest first */
        WHO_UNJUDGED, /* too few levels for a band */
        WHO_RANGE,    /* of an attribute, from `low` to `high` */
        WHO_VALUE,    /* of an attribute */
        WHO_OTHER,    /* rarer values */
        WHO_UNKNOWN,
    } kind;
    Time start;
    double low, high;
    const char *value; /* borrowed from the game */
} Who;

/* What players are sorted by: an attribute, else their start by this period, else their skill. */
typedef struct {
    const Attribute *attribute;
    Period period;
} GroupedBy;

typedef struct {
    GroupedBy by;
    Who *who; /* by group */
    size_t count, capacity;
    uint32_t *groups; /* by player; only the insights' players have one */
} Grouping;

/* Adds each `by` that this game supports, the default first. */
void grouping_choices(const Slice *slice, TextList *choices);

/* Whether grouping_build would take this `by`, which can be told before any model is trained. */
MUST_CHECK bool grouping_check(const Slice *slice, const char *by, Error *error);

/* `by` is "start" (or "day", "week", "month"), "skill", or a column of the players table. `parts`
 * is the number of skill bands, and of ranges for a numeric attribute with many values. Some groups
 * may be empty. */
MUST_CHECK bool grouping_build(Grouping *grouping, const Insights *insights, const char *by,
                               int parts, Error *error);
void grouping_free(Grouping *grouping);

#endif
