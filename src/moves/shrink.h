/* Empirical Bayes for the levels' slopes (x) and bends (y): they are normal about the game's, and
 * a level's traits move both. */
#ifndef MOVES_SHRINK_H
#define MOVES_SHRINK_H

#include "moves/matrix2.h"
#include "players/models/features.h"

/* What a level's own data says of them: log likelihood = pull' v - v' precision v / 2. */
typedef struct {
    Symmetric precision;
    Vector pull;
} Evidence;

typedef struct {
    const FeatureBlock *traits;
    double bend_doubt; /* the variance of an error in the bend that all the levels share */
    Vector centre;
    Symmetric centre_covariance, spread;
    Vector weights[FEATURES_LIMIT]; /* of the traits */
    Symmetric weight_covariances[FEATURES_LIMIT];
} Population;

/* What is believed before any data. */
Population shrink_start(const FeatureBlock *traits, double bend_doubt);

/* One round of expectation and maximisation, over a piece of evidence for each row of traits. */
void shrink_learn(Population *population, const Evidence *evidence);

/* A level's posterior mean. The covariance allows for the doubt about the game itself. */
Vector shrink_level(const Population *population, uint32_t level, Evidence evidence,
                    Symmetric *covariance);

#endif
