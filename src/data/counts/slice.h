/* A game seen through a filter: its levels split into versions, each with its histograms and
 * totals. A slice does not change once built, and any number of threads may read it. */
#ifndef DATA_COUNTS_SLICE_H
#define DATA_COUNTS_SLICE_H

#include "data/counts/filter.h"
#include "data/counts/version.h"
#include "data/rows/game.h"

typedef struct Catalogue Catalogue; /* data/versions/catalogue.h */

/* What the data can support. */
typedef struct {
    bool players, times, moves, boosters, extra_moves, goal_left, groups;
    bool histories; /* single attempts with their players: what slice_walk visits */
    bool limits;    /* a limited source; otherwise every win is an exact observation */
    bool failures;  /* false for a limited source that logs only wins: it has no observed rate */

    /* Per-level summaries, which have no `players` or `moves`. Their `extra_moves` and `boosters`
     * are only how many were bought and used: a Version's bought.attempts and boosted.attempts. */
    bool summary;
    bool headcounts;    /* they count each level's players */
    bool leavers;       /* and say how many left; otherwise the next level's players tell */
    bool stand_in_wins; /* they have no wins, and those who went on stand in */
    bool pooled_rows;   /* several rows of one version were added up */
} Support;

typedef struct {
    const Game *game; /* borrowed */
    const Catalogue *catalogue;
    Catalogue *own_catalogue; /* NULL if it is borrowed too */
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

    /* The last game-wide step within the filter's dates; its time is TIME_NONE if there is none.
     * Live versions count from then on, unless the filter counts outdated attempts. The pairs keep
     * all. */
    GameStep step;
    SetAside cheats, in_house;
    uint32_t unknown_in_house; /* ids that the config marks, and that no player has */
    uint32_t midway_players;   /* whose histories seem to lack their start */
} Slice;

/* Counts the catalogue's game, in the catalogue's unit. Both must outlive the slice. NULL on
 * failure; a filter that needs a column which the data lacks is an ERROR_USAGE. */
MUST_CHECK Slice *slice_count(const Catalogue *catalogue, const Filter *filter, Progress *progress,
                              Error *error);

/* The same for a game that is counted only once, with a catalogue that the slice keeps. */
MUST_CHECK Slice *slice_build(const Game *game, const Filter *filter, Progress *progress,
                              Error *error);

/* For whoever builds a slice: the first step, which leaves the versions to be made, and the last,
 * which fills in the lists of live and of newest versions. */
Slice *slice_new(const Catalogue *catalogue, const Filter *filter);
void slice_index(Slice *slice);
void slice_free(Slice *slice);

const char *slice_level_id(const Slice *slice, uint32_t version);

/* A cell of the levels table; NULL if absent. */
const char *slice_attribute(const Slice *slice, uint32_t version, const char *column);

/* Whether a version is live, and more than a handful of attempts beside a far busier live one. */
bool slice_is_established(const Slice *slice, uint32_t version);

/* A level's newest established version, or its version `name` if that is not NULL; else NO_ID. */
uint32_t slice_find(const Slice *slice, const char *level, const char *name);

/* The time from which live versions are counted; TIME_NONE if no attempt is outdated. */
Time slice_counted_from(const Slice *slice);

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
    int pre_boosters, in_game_boosters; /* of those; 0 where the log does not part them */
    Outcome outcome;                    /* as logged, with or without aid */
    bool won;                           /* within the limit */
    bool bought, replay;
    bool counted;          /* it is in Version.moves */
    bool eligible;         /* or would be, had it not come before the step */
    bool outdated;         /* it came before the step, on a version that is still live */
    float skill;           /* the player's on their other levels, as data/counts/skill.h has it */
    int band;              /* of that skill, as in Version.bands */
    const float *features; /* one for each of the game's; NULL if it has none */
} Attempt;

/* Called once for each player, with their attempts in order of time. Calls for different players
 * may come from several threads at once. */
typedef struct HistoryVisitor {
    void (*visit)(struct HistoryVisitor *self, uint32_t player, const Attempt *attempts,
                  size_t count);
} HistoryVisitor;

/* Walks the single attempts within the slice's dates, cohort and group, on both sides of its step.
 * Players who are set aside have none. */
MUST_CHECK bool slice_walk(const Slice *slice, HistoryVisitor *visitor, Progress *progress,
                           Error *error);

#endif
