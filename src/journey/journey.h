/* The journey: who stays, buys and boosts, level after level, and how that follows difficulty.
 * A journey does not change once built, and any number of threads may read it. */
#ifndef JOURNEY_JOURNEY_H
#define JOURNEY_JOURNEY_H

#include "data/counts/slice.h"

/* What the link from failing to leaving rests on. */
typedef enum {
    LINK_NO_PLAYERS, /* the first four say why leaving cannot be seen at all */
    LINK_NO_TIMES,
    LINK_UNORDERED, /* players do not meet the levels in order */
    LINK_TOO_SOON,  /* nobody has yet been silent for the filter's churn_days */
    LINK_NONE,      /* no more leave where they fail more, so no change is said to keep any */
    LINK_LEVELS,    /* differences between levels: an association */
    LINK_BOTH,      /* the same, and shipped changes that do not contradict it */
    LINK_SHIPPED,   /* shipped changes, which clearly differ from what the levels suggest */
} Link;

/* A count beside what the level's difficulty and place would lead one to expect. */
typedef struct {
    double seen, expected; /* NaN if the data cannot tell */
    double surprise;       /* in standard deviations of the scatter between levels */
} Expected;

/* 1 if a count is clearly and by a fifth above what is expected, -1 if so far below, else 0. One
 * level in a hundred goes that far by chance. */
static inline int expected_stands_out(Expected count)
{
    const double times = count.seen / count.expected;
    return (count.surprise > 2.58 && times > 1.2) - (count.surprise < -2.58 && times < 1 / 1.2);
}

/* What happened on one version of a level. */
typedef struct {
    double players;
    double watched; /* those of them who came long enough ago to be seen leaving */
    Expected left;  /* of the watched, whether after a failure or after the win */
    Expected purchases, boosters;

    /* Of those who start the game today, the share who reach the level, who are lost at it, and who
     * would be lost at a usual level of its difficulty. NaN where leaving cannot be seen, and for a
     * version that is not on today's path. */
    double reached, lost, lost_expected;
} JourneyLevel;

typedef struct JourneyModel JourneyModel;

typedef struct {
    const Slice *slice; /* borrowed */
    Link link;
    uint32_t shipped; /* changes of limit that the link learnt from */

    /* Runs of bad luck clearly say otherwise than the levels, and too few changes have shipped to
     * settle it; or those still playing, who gather on hard levels, may be all there is to the
     * link. Intervals reach to both answers. */
    bool disputed;
    bool has_purchases, has_boosters;
    bool active_as_lost; /* a summary that cannot tell those still playing from those who left */

    JourneyLevel *levels; /* by version */
    uint32_t *path;       /* by position: the version that a new player meets */
    uint32_t length;      /* positions up to the last level that players have been given */
    JourneyModel *model;
} Journey;

/* The slice must have its pairs and lifetimes, if it has players. With `held_out` above 0, players
 * whose number is a multiple of it are left out, so that they can test the result. */
MUST_CHECK Journey *journey_build(const Slice *slice, uint32_t held_out, Progress *progress,
                                  Error *error);
void journey_free(Journey *journey);

static inline bool journey_sees_leaving(const Journey *journey)
{
    return journey->link >= LINK_NONE;
}

/* The version on today's path that loses most of those who start; NO_ID if that is not known. */
uint32_t journey_worst_level(const Journey *journey);

#endif
