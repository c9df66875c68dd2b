/* Which of a game's attempts a slice counts. */
#ifndef DATA_COUNTS_FILTER_H
#define DATA_COUNTS_FILTER_H

#include "base/calendar.h"
#include "config/config.h"

typedef enum { AID_WITHOUT, AID_WITH, AID_ANY } Aid;

/* A plain value, to copy and compare. */
typedef struct {
    Time since, until;               /* [since, until); TIME_NONE leaves that end open */
    int first_attempt, last_attempt; /* a player's nth try at a level; 0 leaves that end open */
    Aid aid;                         /* boosters; a bought move is always a failure at the limit */
    bool count_quits;                /* as failures short of the limit */
    bool count_replays;              /* of a level that the player had won */
    bool count_cheats;               /* players whose wins are repeatedly impossible */
    bool count_outdated;             /* attempts from before a game-wide step */
    Time started_since, started_until; /* a cohort by the player's first attempt */
    char attribute[64], value[128];    /* a cohort from the players table */
    char group[128];
    Unit unit;
    int churn_days;   /* a player silent for this long at the end of the data has churned */
    bool keep_nearby; /* fills in every Version.nearby, to compare this slice with another */
} Filter;

/* Every unaided attempt up to a first win, in the game as it is now. */
extern const Filter FILTER_DEFAULT;

/* For bots, which play a level again and again, and may play it better than any player. */
Filter filter_for_bots(Unit unit);

MUST_CHECK bool filter_from_config(Filter *filter, const Config *config, Error *error);

/* Changes the filter by terms such as "since=2026-03-01 attempt=2..5 aid=any cohort=country:DE".
 * The keys are the flags' names, and an empty value resets one. */
MUST_CHECK bool filter_parse(Filter *filter, const char *terms, Error *error);

/* The terms that differ from the default, as filter_parse reads them. The caller frees it. */
char *filter_describe(const Filter *filter);
bool filter_equal(const Filter *a, const Filter *b);

#endif
