/* One version of a level, with all that a slice counted on it. */
#ifndef DATA_COUNTS_VERSION_H
#define DATA_COUNTS_VERSION_H

#include "data/counts/goals.h"
#include "data/counts/nearby.h"
#include "data/counts/pairs.h"
#include "data/rows/batch.h"
#include "data/versions/entry.h"
#include "data/versions/histogram.h"

/* A summary cannot show how alike one player's attempts are. Whatever a level's difficulty, the
 * design effect is 1.1 to 1.4 in simulated games, and 1.2 to 1.9 in King's public Candy Crush
 * totals. */
#define USUAL_DESIGN_EFFECT 1.4

enum {
    SKILL_GROUPS = 3, /* weak, middle and strong: thirds of the players */
    SKILL_BANDS = 12, /* weakest first; each group is SKILL_BANDS / SKILL_GROUPS of them */
    COHORTS = 4,      /* quarters of the players by their first attempt, earliest first */
    BOUGHT_BINS = 16,
};

/* The sums of some rows' group numbers, which tell whether nearly all are of one group. */
typedef struct {
    int64_t rows, sum, squares;
} GroupSums;

/* One version of a level: the models' item. */
typedef struct {
    uint32_t level;               /* in the slice's levels */
    uint32_t position;            /* of the level in the game's order, from 0 */
    uint32_t table_row;           /* in the levels table; NO_ID if it has none */
    uint32_t previous;            /* the version that this one replaced; NO_ID for the first */
    char name[VERSION_NAME_SIZE]; /* the logged version, else "1", "2", ... in order of time */
    int limit;                    /* 0 when there is none */
    bool limit_inferred;          /* not logged: revealed by where the failures pile up */
    bool live;                    /* in play at the end of the data */
    Time first_time, last_time;

    Histogram moves;    /* the attempts that the filter counts */
    Histogram in_house; /* in-house players' unaided ones, with replays; no bins if none */

    /* The same in SKILL_BANDS parts, of which an empty one has no bins. A player's band comes from
     * their other levels, whatever the filter. NULL when players or moves are not known. */
    Histogram *bands;
    Goals *goals;         /* NULL when no failure has a goal_left */
    Nearby *nearby;       /* NULL for a level's only version */
    double design_effect; /* how far one player's correlated attempts inflate the rate's variance */

    /* Attempts that ran out of moves and bought more, by moves past the limit. */
    int64_t bought_wins[BOUGHT_BINS], bought_fails[BOUGHT_BINS];

    Tally outdated;  /* would be counted, but came before the slice's step */
    int64_t carried; /* came before it, and are counted as they would go now: see carry_over.h */
    int64_t replays; /* with or without aid, whether or not they are counted */
    int64_t all_attempts, quits;      /* whatever the filter says of aid and quits */
    Tally unaided;                    /* as data/rows/ending.h has it */
    Tally boosted, bought, first_try; /* won as logged */
    int64_t goals_known, near_misses; /* failures with goal_left, and those that came close */
    GroupSums groups;       /* of a level with several versions, since the next one began */
    Tally cohorts[COHORTS]; /* counted attempts; zero without players and times */

    /* Players by what became of them. One who churned was last seen here, without a win, and has
     * been silent for the filter's churn_days at the end of the data. */
    int64_t reached, passed, churned;
    int64_t unfollowed; /* of those who reached it, in a summary that cannot tell if they left */
    int64_t boosting_players, buying_players;
    int64_t tries[ATTEMPTS_CAP + 1]; /* players who passed, by attempts needed, capped */
} Version;

typedef struct {
    Time first_time, last_time;
} Lifetime;

/* Players whom a slice sets aside, and their attempts. */
typedef struct {
    int64_t players, attempts;
} SetAside;

/* With nothing counted yet. */
Version version_blank(const VersionEntry *entry);

/* Adds the counts and widens the times. */
void version_add(Version *sum, const Version *part);
void version_free_bands(Version *version);

/* Frees the array too; it may be NULL. */
void versions_free(Version *versions, size_t count);

#endif
