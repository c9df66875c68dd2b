/* The small regressions behind the diagnosis. Rows with a NaN are left
 * out, and the results are NaN when too few remain. */
#ifndef MOVES_REGRESSION_H
#define MOVES_REGRESSION_H

#include "players/models/features.h"

typedef struct {
    int count;
    double intercept, slope, r2;
    double spread; /* the residuals' standard deviation */
} Line;

Line regression_line(const double *x, const double *y, size_t count);

/* With no intercept. As is usual then, r2 is taken about zero and not about the mean. */
Line regression_proportion(const double *x, const double *y, size_t count);

typedef enum { REGRESSION_LINEAR, REGRESSION_LOGISTIC } RegressionKind;

typedef struct {
    double estimate, error, p_value;
} Coefficient;

/* Regresses y on all the block's columns together, with an intercept, and gives a coefficient for
 * one standard deviation of each. A weak ridge keeps separated or collinear columns finite. */
void regression_multiple(RegressionKind kind, const FeatureBlock *x, const double *y,
                         Coefficient *coefficients);

#endif
