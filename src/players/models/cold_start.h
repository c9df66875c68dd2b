/* Parameters for the versions that nobody has played. A changed level takes those of the version
 * before. A new one takes what the played levels' attributes and bots suggest, by ridge regression.
 */
#ifndef PLAYERS_MODELS_COLD_START_H
#define PLAYERS_MODELS_COLD_START_H

#include "players/models/prediction.h"
#include "players/models/training.h"

typedef struct {
    const Training *training;
    const ParameterOrigin *origin; /* at least one version is played */
    int width;
    double *parameters;     /* `width` for each version; those not played are filled in */
    const double *loadings; /* the average player's score is their product with the parameters */
    double *doubt; /* for each version: gets the variance of that score, 0 where it is played */
} ColdStart;

void cold_start(const ColdStart *start);

#endif
