/* A game seen through a filter: its levels split into versions, each with its histograms and
 * totals. A slice does not change once built, and any number of threads may read it. */
#ifndef DATA_COUNTS_SLICE_H
#define DATA_COUNTS_SLICE_H

#include "base/progress.h"
#include "data/counts/filter.h"
#include "data/counts/pairs.h"
#include "data/rows/game.h"
#include "data/versions/histogram.h"

enum {
    SKILL_GROUPS = 3, /* weak, middle and strong: thirds of the players */
    SKILL_BANDS = 12, /* weakest first; each group is SKILL_BANDS / SKILL_GROUPS of them */
    COHORTS = 4,      /* quarters of the players by their first attempt, earliest first */
    BOUGHT_BINS = 16,
    HANDFUL = 10, /* attempts: so few may be a tester's, or a mistake in the log */
};

typedef struct {
    int64_t wins, attempts;
} Tally;

/* One version of a level: the models' item. */
typedef struct {
    uint32_t level;      /* in the slice's levels */
    uint32_t position;   /* of the level in the game's order, from 0 */
    uint32_t table_row;  /* in the levels table; NO_ID if it has none */
    uint32_t previous;   /* the version that this one replaced; NO_ID for the first */
    char name[48];       /* the logged version, else "1", "2", ... in order of time */
    int limit;           /* 0 when there is none */
    bool limit_inferred; /* not logged: revealed by where the failures pile up */
    bool live;           /* in play at the end of the data */
    Time first_time, last_time;

    Histogram moves; /* the attempts that the filter counts */

    /* The same in SKILL_BANDS parts, of which an empty one has no bins. A player's band comes from
     * their other levels, whatever the filter. NULL when players or moves are not known. */
    Histogram *bands;
    double design_effect; /* how far one player's correlated attempts inflate the rate's variance */

    /* Attempts that ran out of moves and bought more, by moves past the limit. */
    int64_t bought_wins[BOUGHT_BINS], bought_fails[BOUGHT_BINS];

    int64_t all_attempts, quits;      /* whatever the filter says of aid and quits */
    Tally unaided;                    /* without boosters or quits; bought moves are a failure */
    Tally boosted, bought, first_try; /* won as logged */
    int64_t goals_known, near_misses; /* failures with goal_left, and those that came close */
    Tally cohorts[COHORTS];           /* counted attempts; zero without players and times */

    /* Players by what became of them. One who churned was last seen here, without a win, and has
     * been silent for the filter's churn_days at the end of the data. */
    int64_t reached, passed, churned;
    int64_t boosting_players, buying_players;
    int64_t tries[ATTEMPTS_CAP + 1]; /* players who passed, by attempts needed, capped */
} Version;

/* What the data can support. */
typedef struct {
    bool players, times, moves, boosters, extra_moves, goal_left, groups;
    bool histories; /* single attempts with their players: what slice_walk visits */
    bool limits;    /* a limited source; otherwise every win is an exact observation */
    bool failures;  /* false for a limited source that logs only wins: it has no observed rate */
} Support;

typedef struct {
    Time first_time, last_time;
} Lifetime;

typedef struct {
    const Game *game; /* borrowed */
    Filter filter;
    Support has;
    Unit unit; /* UNIT_MOVES or UNIT_SECONDS */
    Time first_time, last_time;

    Names levels; /* the game's, by the same numbers, then those that only the levels table names */

    /* Numbered alike under every filter of one unit. In level order, and a level's versions in
     * order of time. A level that only the levels table names has one version with no attempts. */
    Version *versions;
    uint32_t version_count;
    uint32_t *live; /* the live versions, in the same order */
    uint32_t live_count;
    uint32_t *newest; /* by level: its last version */
    uint32_t level_count;

    uint64_t attempt_count, pair_count, unwon_pair_count;
    uint32_t player_count; /* with at least one attempt */
    bool ordered;          /* players mostly meet the levels in order */
    Pairs pairs;           /* by the game's player numbers; empty without players */
    Lifetime *lifetimes;   /* by the game's player numbers; NULL without players and times */
    TextList warnings;     /* whole sentences, for a designer */
} Slice;

/* The game must outlive the slice. NULL on failure; a filter that needs a column which the data
 * lacks is an ERROR_USAGE. */
MUST_CHECK Slice *slice_build(const Game *game, const Filter *filter, Progress *progress,
                              Error *error);
void slice_free(Slice *slice);

const char *slice_level_id(const Slice *slice, uint32_t version);

/* A cell of the levels table; NULL if absent. */
const char *slice_attribute(const Slice *slice, uint32_t version, const char *column);

/* Whether a version is live, and more than a handful of attempts beside a far busier live one. */
bool slice_is_established(const Slice *slice, uint32_t version);

/* A level's newest established version, or its version `name` if that is not NULL; else NO_ID. */
uint32_t slice_find(const Slice *slice, const char *level, const char *name);

/* "moves" or "seconds" */
const char *slice_unit_name(const Slice *slice);

/* A version's observed completion rate; NaN if it has none. In an unlimited source, wins past a
 * limit that the version names do not count. */
double slice_rate(const Slice *slice, uint32_t version);

/* One attempt, with all that the slice settled about it. */
typedef struct {
    Time time;
    uint32_t version, group;
    int number; /* the player's nth try at this level */
    int moves;  /* NO_VALUE if not recorded */
    int boosters;
    Outcome outcome; /* as logged, with or without aid */
    bool bought, replay;
    bool counted;          /* it is in Version.moves */
    const float *features; /* one for each of the game's; NULL if it has none */
} Attempt;

/* Called once for each player, with their attempts in order of time. Calls for different players
 * may come from several threads at once. */
typedef struct HistoryVisitor {
    void (*visit)(struct HistoryVisitor *self, uint32_t player, const Attempt *attempts,
                  size_t count);
} HistoryVisitor;

/* Walks the single attempts within the slice's dates, cohort and group. */
MUST_CHECK bool slice_walk(const Slice *slice, HistoryVisitor *visitor, Progress *progress,
                           Error *error);

#endif
