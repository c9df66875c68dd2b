/* One thread's running totals for a slice. They are all whole numbers, so their sum does not depend
 * on which thread saw which player. */
#ifndef DATA_COUNTS_COUNTER_H
#define DATA_COUNTS_COUNTER_H

#include "data/counts/live.h"
#include "data/counts/nearby_counter.h"
#include "data/counts/skill.h"

/* Sums over a version's players, of their counted wins w and attempts n. */
typedef struct {
    double ww, wn, nn;
} Moments;

/* How players move through the levels. */
typedef struct {
    int64_t steps, adjacent;      /* from each level that a player met to their next, by position */
    int64_t timed_steps, forward; /* from each new level to their next, by time */
    int64_t late_starts;          /* players whose first logged try is not their first */
} Progression;

typedef struct Encounter Encounter;
typedef struct Pending Pending;

typedef struct {
    const PlayRules *rules;
    const SkillScale *skill_scale;
    Time churn_before; /* TIME_NONE when churn cannot be told */
    bool rates_from_totals, players_from_totals;

    Version *versions;  /* only the counts and the times */
    Moments *moments;   /* by version */
    Visits *visits;     /* by version */
    uint32_t *starters; /* by position: players whose lowest level it is */
    uint64_t attempt_count, pair_count, unwon_pair_count, player_count;
    Progression progression;
    SetAside cheats, in_house;

    /* Room for the current player. */
    Classifier classifier;
    NearbyCounter nearby;
    Encounter *encounters; /* by version */
    Pending *pending;
    size_t pending_count, pending_capacity;
    SkillScore *scores; /* by level */
    uint32_t *met;      /* the versions with an encounter */
    size_t met_count;
    Pair *pairs;
    size_t own_pair_count;
    char apart[64]; /* keeps threads off each other's cache lines */
} Counter;

/* Takes a counter with the fields above `versions` set. */
void counter_open(Counter *counter);

/* Counts a history, and leaves the player's pairs in `pairs`. Returns when the player was first and
 * last seen, or TIME_NONE if the filter leaves them out. */
Lifetime counter_count(Counter *counter, const History *history);
void counter_add(Counter *sum, const Counter *part);
void counter_free(Counter *counter);

#endif
