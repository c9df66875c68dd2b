/* A regression of counts on a log scale, in which each level may stray from the line. */
#ifndef JOURNEY_POISSON_H
#define JOURNEY_POISSON_H

#include <stddef.h>
#include <stdint.h>

enum { POISSON_TERMS = 24 };

/* count ~ Poisson(exposure * exp(terms . coefficients + its group's effect + its own)) */
typedef struct {
    uint32_t group; /* a group's rows are adjacent */
    double count, exposure;
    double terms[POISSON_TERMS];

    double log_rate, line;           /* fitted: with the two effects, and without */
    double variance;                 /* of log_rate, given the line */
    double group_excess, row_excess; /* private: what an outlier adds to each effect's variance */
} PoissonRow;

typedef struct {
    int size; /* terms in use */
    double prior_mean[POISSON_TERMS], prior_deviation[POISSON_TERMS];

    double coefficients[POISSON_TERMS], covariance[POISSON_TERMS][POISSON_TERMS];
    double group_variance, row_variance; /* of the two effects */
} PoissonFit;

/* Takes a fit with its size and priors. A row with no exposure is put on the line. */
void poisson_fit(PoissonFit *fit, PoissonRow *rows, size_t count);

#endif
