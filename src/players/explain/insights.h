/* What a model's factors say about one game, in a designer's terms. Built once; after that every
 * query is cheap. */
#ifndef PLAYERS_EXPLAIN_INSIGHTS_H
#define PLAYERS_EXPLAIN_INSIGHTS_H

#include "players/explain/findings.h"

typedef struct {
    double variance;     /* of the attempts, divided by their mean; NaN under two wins */
    double weak, strong; /* predicted attempts of the weakest and the strongest fifth of players */
    bool unwon;          /* the model could learn nothing of it, so its factors mean nothing */
} LevelInsight;

typedef struct {
    const Slice *slice; /* both borrowed */
    const Factors *factors;

    LevelInsight *levels; /* by version */
    uint32_t *by_gap;     /* the live versions that can be judged, most skill-dependent first */
    uint32_t gap_count;

    uint32_t *players;  /* those with a pair in the slice, in the game's order */
    uint32_t *by_skill; /* the same, weakest first */
    uint32_t player_count, judged_count;
    uint32_t least_levels; /* for a player to be judged */
    float *percentiles;    /* by player: the share of judged players who are weaker; NaN unseen */
    uint32_t *furthest;    /* by player: the place of the furthest level played, from 1 */

    Meanings meanings;
    FactorFindings findings;
} Insights;

/* The model and the factors come from the training, whose pairs are the slice's. Testing the
 * factors' worth trains a few small models. */
MUST_CHECK Insights *insights_build(const Slice *slice, const Model *model,
                                    const Training *training, const Factors *factors,
                                    Progress *progress, Error *error);
void insights_free(Insights *insights);

static inline const FactorTable *insights_table(const Insights *insights, Subject subject)
{
    return subject == OF_LEVELS ? &insights->factors->levels : &insights->factors->players;
}

/* Whether a version has players enough, or a player levels enough, to be judged. */
bool insights_can_judge(const Insights *insights, Subject subject, uint32_t index);

/* How well a version's factors are known. */
typedef enum { SURE_GUESS, SURE_ROUGH, SURE_FIRM } Sureness;

Sureness insights_sureness(const Insights *insights, uint32_t version);

typedef struct {
    uint32_t version;
    double distance; /* how far a typical player's predictions for the two levels differ */
} Neighbour;

/* Writes at most `count` other live levels that can be judged, nearest first; returns how many. */
size_t insights_neighbours(const Insights *insights, uint32_t version, Neighbour *nearest,
                           size_t count);

#endif
