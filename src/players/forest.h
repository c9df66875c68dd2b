/* Breiman's random forest, as a regression of a pair's attempts on the features of its player and
 * its level. Each tree learns from its own bootstrap sample and tries every feature at each split,
 * as scikit-learn's does. The same seed gives the same forest on any number of threads. */
#ifndef PLAYERS_FOREST_H
#define PLAYERS_FOREST_H

#include "players/features.h"

enum {
    /* Each tree draws at most this many of the pairs, which bounds time and memory on any game. */
    FOREST_ROWS = 50000,
    /* Attempts are mostly luck: leaves much smaller than this learn the luck. */
    FOREST_LEAF = 50,
};

typedef struct Forest Forest;

/* Learns from the pairs with a win. NULL if there are none, or if cancelled. The forest keeps
 * nothing of its arguments. */
MUST_CHECK Forest *forest_train(const Pairs *pairs, const Features *features, int trees,
                                uint64_t seed, Progress *progress, Error *error);
void forest_free(Forest *forest);

/* Expected attempts, from a row of each block of the features that it was trained on. */
double forest_predict(const Forest *forest, const float *player, const float *level);

/* A feature's share of the fall in squared error, over the trees. */
typedef struct {
    double mean, deviation;
} Importance;

/* Features are numbered through the players' block, then the levels'. */
Importance forest_importance(const Forest *forest, int feature);

#endif
