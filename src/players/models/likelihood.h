/* How pairs bear on a factorization machine's scores. The sampler, the fold-in and the canonical
 * form are the same for both ways. */
#ifndef PLAYERS_MODELS_LIKELIHOOD_H
#define PLAYERS_MODELS_LIKELIHOOD_H

#include <stdlib.h>

#include "players/models/draw.h"

/* One thread's view of a pass over the players. Start with the first three fields. */
typedef struct {
    const Kernels *kernels;
    const Draw *draw; /* prepared */
    const Pairs *pairs;
    bool warming; /* the first sweeps need only head for the posterior */

    /* Sums over the players sampled so far. */
    Columns sums;
    double *steps;
    double loss;

    Octet *octets;
    OctetFit *fits;
    size_t octet_count, octet_capacity, fit_capacity;
} Pass;

/* What the pairs say of one version's parameters, as in a Belief: a triangle, then a vector. */
static inline int evidence_size(const Draw *draw)
{
    return TRIANGLE(1 + draw->factors) + 1 + draw->factors;
}

typedef struct {
    bool log_odds; /* scores are log odds of failing an attempt, and players drift; else attempts */

    /* Sets each played version's first w, and its weight if it has one. */
    void (*start)(Draw *draw, const VersionTotals *totals);

    /* Must follow any change to the design. */
    void (*prepare)(Draw *draw);

    /* Turns a player's prior into their posterior: its mean in `parameters`, where a first guess
     * comes in, and its factored precision in the belief's matrix. */
    void (*infer)(Pass *pass, uint32_t player, Belief *belief, double *parameters);

    /* Replaces a player's parameters with a new draw, and adds the player to the pass's sums. The
     * prior is used up. */
    void (*sample)(Pass *pass, uint32_t player, Belief *prior, Random *random, double *parameters);

    /* Allocates the pass's sums, which `sample` needs. */
    void (*begin)(Pass *pass);

    /* Adds the pass's sums to every version's evidence. */
    void (*collect)(const Pass *pass, double *evidence);

    /* Given the loss of all passes, draws the noise, and returns the value for the trace. */
    double (*finish)(Draw *draw, const VersionTotals *totals, double loss, Random *random);

    /* Replaces a version's parameters with a new draw. The prior is used up. */
    void (*sample_version)(const Draw *draw, uint32_t version, const double *evidence,
                           Belief *prior, Random *random, double *parameters);
} Likelihood;

extern const Likelihood likelihood_normal, likelihood_logit;

static inline void pass_free(Pass *pass)
{
    free(pass->sums.values);
    free(pass->steps);
    free(pass->octets);
    free(pass->fits);
}

#endif
