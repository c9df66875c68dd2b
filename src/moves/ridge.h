/* Ridge regression that scores itself by leaving each row out. */
#ifndef MOVES_RIDGE_H
#define MOVES_RIDGE_H

#include "players/models/features.h"

enum { RIDGE_LEAST_ROWS = 8 };

typedef struct {
    double mean, variance; /* of a new y */
} Regressed;

/* Predicts every row of x. The rows whose y is not NaN teach the regression, and each of those is
 * predicted from the others alone. The penalty is the one under which they are predicted best.
 * With fewer than RIDGE_LEAST_ROWS of them, every prediction is NaN. */
void ridge_predict(const FeatureBlock *x, const double *y, Regressed *predictions);

#endif
