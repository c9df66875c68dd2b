/* What the factors have to do with the levels table and the players table: which levels, and which
 * players. All the tests of a game share one small chance of a false finding. */
#ifndef PLAYERS_EXPLAIN_FINDINGS_H
#define PLAYERS_EXPLAIN_FINDINGS_H

#include "players/explain/attribute_tests.h"
#include "players/explain/meaning.h"

typedef enum {
    FINDING_GROUP,        /* one kind of level is hard for one group of players */
    FINDING_MEMBERS,      /* players with a trait are more often in such a group, or less */
    FINDING_SKILL,        /* skill matters more on levels with a trait, or less */
    FINDING_PLAYER_SKILL, /* players with a trait are weaker, or stronger */
    FINDING_DIFFICULTY,   /* levels with a trait are harder for everyone, or easier */
} FindingKind;

/* Attempts to pass a level. */
typedef struct {
    double group, average; /* for the finding's players, and for the average player */
} Needs;

typedef struct {
    FindingKind kind;
    int parameter; /* 0 for w, or the factor */

    /* Its slope is in log odds of failing, for levels. A FINDING_GROUP has no trait if no column
     * explains it. A FINDING_MEMBERS is positive if the trait goes with the group. */
    Association association;
    double cut; /* a numeric trait counts from this value up */

    uint32_t *levels, level_count;   /* live versions, the most marked first */
    uint32_t *players, player_count; /* likewise */
    Needs there, elsewhere;          /* on those levels, and on the others */

    TypicalPlayer typical; /* of those players */
    int way;               /* of a group: 1 if it is high in the factor, -1 if low */

    /* Of the rows with the trait, and of the others: the share in the group for a FINDING_MEMBERS,
     * the attempts a level for a FINDING_PLAYER_SKILL, and for levels the trait's mean. */
    double with, without;
} FactorFinding;

typedef struct {
    FactorFinding *items; /* by kind */
    size_t count, capacity;
    size_t tested[2], tests; /* the traits of each Subject, and all the tests made of them */
} FactorFindings;

/* It borrows from the game's tables. */
FactorFindings findings_build(const MeaningSource *source, Meanings meanings);
void findings_free(FactorFindings *findings);

/* The first finding of a group in this factor, or NULL. */
const FactorFinding *findings_group(const FactorFindings *findings, int parameter);

#endif
