/* What can be wrong with a level, and the list of what was found. */
#ifndef TUNING_PROBLEM_H
#define TUNING_PROBLEM_H

#include "tuning/targets.h"

typedef enum {
    PROBLEM_TOO_HARD, /* against its target */
    PROBLEM_TOO_EASY,
    PROBLEM_SPIKE, /* against the levels around it */
    PROBLEM_RUN,
    PROBLEM_CHURN, /* against levels of equal difficulty */
    PROBLEM_BOOSTERS,
    PROBLEM_BOUGHT,
    PROBLEM_LUCK,
    PROBLEM_DRIFT,
    PROBLEM_KINDS,
} ProblemKind;

typedef struct {
    ProblemKind kind;
    uint32_t version, last_version; /* live versions; they differ only for a run */
    double observed, expected;      /* the rate or share that is off, and what it should be */
    int64_t players;                /* who met it; 0 when players are not known */
    double impact;                  /* the size of the fault times its players */
    double lost;            /* at its levels, of 1,000 who start the game; NaN if it is not known */
    union {                 /* the rest of the evidence, by kind */
        Target target;      /* too hard or too easy */
        double times_usual; /* a run's attempts */
        struct {
            bool flat;           /* skill counts for little; else the moves vary widely */
            double strong, weak; /* those players' rates */
            double wider, scale; /* times the usual spread of moves, and the fit's scale */
        } luck;
    };
} Problem;

typedef struct {
    Problem *items; /* worst first: by players lost where that is known, else by impact */
    size_t count, capacity;
    uint32_t *worst; /* by version: its first item, or `count` */
    size_t searched; /* the live versions that have a completion rate */
    bool has_targets;
    bool has_losses;
    double common_drift; /* the newest players' rate where the earliest won half; NaN if the same */
} Problems;

/* False where players pick levels freely: the order then says nothing of what they meet. */
static inline bool problems_see_order(const Slice *slice)
{
    return slice->ordered || !slice->has.players;
}

#endif
