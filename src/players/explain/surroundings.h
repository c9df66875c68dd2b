/* What makes one level harder or easier than the levels just before and after it. */
#ifndef PLAYERS_EXPLAIN_SURROUNDINGS_H
#define PLAYERS_EXPLAIN_SURROUNDINGS_H

#include "players/explain/insights.h"

/* A trait in which the level differs from those around it, the way that its finding would need. */
typedef struct {
    const FactorFinding *finding; /* NULL for none */
    double own, around;           /* the trait's value, and its mean on the levels around */
} Cause;

/* The level parts some players from the rest more widely than those around it do, or less. */
typedef struct {
    const FactorFinding *group; /* NULL where it is the weak from the strong */
    bool more;
    double attempts; /* of the group */
    Cause cause;
} Parting;

typedef struct {
    uint32_t count;          /* of the levels around; with none, nothing can be said */
    double attempts, around; /* the average player's: there, and on the middle one of those */
    int harder;              /* 1, or -1 for easier, if clearly so; else 0 */
    Cause causes[ASSOCIATIONS_MOST];
    double explained; /* the share of that gap that the causes account for */
    Parting partings[MODEL_MAX_FACTORS];
    size_t cause_count, parting_count;
} Surroundings;

/* It borrows the findings. */
Surroundings surroundings_of(const Insights *insights, uint32_t version);

#endif
