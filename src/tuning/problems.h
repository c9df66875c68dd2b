/* The levels that are off, by more than noise and the usual differences between levels explain. */
#ifndef TUNING_PROBLEMS_H
#define TUNING_PROBLEMS_H

#include "moves/model.h"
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
    double observed, expected;      /* rates or shares, as the reason names them */
    int64_t players;                /* who met it; 0 when players are not known */
    double impact;                  /* what ranks it: the size of the fault times its players */
    char reason[160];
} Problem;

typedef struct {
    Problem *items; /* worst first */
    size_t count, capacity;
    uint32_t *worst; /* by version: its first item, or `count` */
    TextList notes;  /* sentences on the game as a whole, and on what its data cannot show */
} Problems;

Problems *problems_build(const MoveModel *model, const Targets *targets);
void problems_free(Problems *problems);

/* The version's worst problem, or the next after `previous`; NULL when there is no more. */
const Problem *problems_of(const Problems *problems, uint32_t version, const Problem *previous);

/* Whether the data has players, and runs long enough for one to have churned. */
bool problems_see_churn(const Slice *slice);

/* False where players pick levels freely: the order then says nothing of what they meet. */
bool problems_see_order(const Slice *slice);

/* "too hard", "spike", "churn", ... */
const char *problem_kind_name(ProblemKind kind);

#endif
