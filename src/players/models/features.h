/* What the forest and fm-features know of players and levels besides their ids: Table 1 of
 * "Personalized Game Difficulty Prediction Using Factorization Machines". */
#ifndef PLAYERS_MODELS_FEATURES_H
#define PLAYERS_MODELS_FEATURES_H

#include "data/counts/slice.h"
#include "players/models/feature_block.h"

enum { FEATURES_OBSERVED = 30 }; /* levels; the paper's features did best with 30 to 50 */

typedef struct {
    FeatureBlock players;          /* by the game's player numbers */
    FeatureBlock levels;           /* by version */
    const TextList *spawn_weights; /* the source's, borrowed */
    int observed;
    int attempts_column; /* of the players' mean attempts; -1 if left out */
    int mean_column;     /* of the levels' mean attempts, which a new level lacks; likewise */
} Features;

typedef struct {
    const Slice *slice;
    const Pairs *pairs;            /* the training pairs: no other attempt reaches a feature */
    const Slice *bots;             /* playtests; may be NULL */
    const TextList *spawn_weights; /* columns of the levels table; may be NULL */
    int observed;     /* a player's features are means over this many first levels; 0 chooses */
    bool levels_only; /* leaves the players' block without columns, which saves a walk */
} FeatureSource;

/* NULL if cancelled, or if a column of spawn weights is missing or not numeric. */
MUST_CHECK Features *features_build(const FeatureSource *source, Progress *progress, Error *error);
void features_free(Features *features);

/* The levels' block, for features_build. */
MUST_CHECK bool level_features_build(Features *features, const FeatureSource *source, Error *error);

/* Writes the row of a player known only by their history. What it does not tell is average. */
void features_of_history(const Features *features, const Pair *history, size_t count, float *row);

#endif
