/* How pairs bear on a factorization machine's scores. The sampler, the fold-in and the canonical
 * form are the same for both ways. The players' side of each is in kernels.h. */
#ifndef PLAYERS_MODELS_LIKELIHOOD_H
#define PLAYERS_MODELS_LIKELIHOOD_H

#include "players/models/kernels.h"

typedef struct {
    bool log_odds; /* scores are log odds of failing an attempt, and players drift; else attempts */

    /* Sets each played version's first w, and its weight if it has one. */
    void (*start)(Draw *draw, const VersionTotals *totals);

    /* Must follow any change to the design. */
    void (*prepare)(Draw *draw);

    /* Adds the pass's sums to every version's evidence. */
    void (*collect)(const Pass *pass, double *evidence);

    /* Given the loss of all passes, draws the noise, and returns the value for the trace. */
    double (*finish)(Draw *draw, const VersionTotals *totals, double loss, Random *random);

    /* Replaces a version's parameters with a new draw. The prior is used up. */
    void (*sample_version)(const Draw *draw, uint32_t version, const double *evidence,
                           Belief *prior, Random *random, double *parameters);
} Likelihood;

extern const Likelihood likelihood_normal, likelihood_logit;

#endif
