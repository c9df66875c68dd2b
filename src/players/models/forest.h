/* Breiman's random forest, as a regression of a pair's attempts on the features of its player and
 * its level. Each tree learns from its own bootstrap sample and tries every feature at each split,
 * as scikit-learn's does. Train and use it through model.h; this is what only a forest has. */
#ifndef PLAYERS_MODELS_FOREST_H
#define PLAYERS_MODELS_FOREST_H

#include "players/models/model.h"

enum {
    FOREST_POOL = 4000000, /* about the most examples that are kept for the trees to draw from */
    FOREST_ROWS = 50000,   /* the most that one tree draws, which bounds its time and size */
    FOREST_LEAF = 50,      /* attempts are mostly luck: much smaller leaves learn the luck */
};

/* How many rows each tree draws, and the fewest in a leaf: max_samples and min_samples_leaf. */
typedef struct {
    size_t rows, leaf;
} TreeSize;

TreeSize forest_tree_size(size_t examples);

typedef struct {
    uint32_t player; /* NO_ID stands for the average player */
    uint32_t version;
    float attempts;
} Example;

/* What the trees draw from, for the caller to free: the pairs with a win. A player's first levels
 * made their features, which would give the answer away, so there they count as average. */
Example *forest_examples(const Training *training, uint64_t seed, size_t *count);

/* A feature's share of the fall in squared error: its mean and its deviation over the trees. */
typedef struct {
    double mean, deviation;
} Importance;

/* Of a MODEL_FOREST. Features are numbered through the players' block, then the levels'. */
Importance forest_importance(const Model *model, int feature);

#endif
