/* fm-logit: each attempt fails with the score as its log odds. A pair with no win is then simply a
 * row of failures, which is how it is censored.
 *
 * Draws come from the normal distribution that one Newton step suggests: Gamerman, "Sampling from
 * the posterior distribution in generalized linear mixed models". A player's draw is accepted or
 * refused by the Metropolis-Hastings rule, so it is exact for however few attempts. A version's is
 * always taken, since testing it would cost a second pass, and its posterior is close to normal:
 * the prior is normal, and so is the evidence of many players. */
#include "players/models/likelihood.h"

/* In log odds. Farther than this, the curvature at the start says little about the end. */
static const double LONGEST_STEP = 2;

static void first_guess(Draw *draw, const VersionTotals *totals)
{
    for (uint32_t v = 0; v < draw->count; v++)
        draw_column(draw, 0)[v] =
            (float)log((totals[v].attempts - totals[v].wins + 0.5) / (totals[v].wins + 0.5));
}

static void prepare(Draw *draw)
{
    (void)draw;
}

/* Here the evidence's vector is the gradient at the version's present parameters. */
static void collect(const Pass *pass, double *evidence)
{
    const int size = draw_evidence_size(pass->draw);
    for (uint32_t v = 0; v < pass->draw->count; v++)
        for (int i = 0; i < size; i++)
            *evidence++ += pass->sums.values[i * pass->sums.stride + v];
}

static double finish(Draw *draw, const VersionTotals *totals, double loss, Random *random)
{
    (void)random;
    double attempts = 0;
    for (uint32_t v = 0; v < draw->count; v++)
        attempts += totals[v].attempts;
    return loss / fmax(attempts, 1);
}

static void sample_version(const Draw *draw, uint32_t version, const double *evidence,
                           Belief *prior, Random *random, double *parameters)
{
    (void)version;
    const int width = 1 + draw->factors;
    double step[MAX_WIDTH];
    vector_add(prior->matrix, 1, evidence, TRIANGLE(width));
    vector_add(prior->vector, 1, evidence + TRIANGLE(width), width);
    triangle_add_product(prior->vector, evidence, parameters, width);
    belief_draw(prior, width, random, step);
    vector_add(step, -1, parameters, width);
    /* The root mean square of the change in the scores of the version's players. */
    const double length = sqrt(triangle_quadratic(evidence, step, width) / evidence[0]);
    vector_add(parameters, length > LONGEST_STEP ? LONGEST_STEP / length : 1, step, width);
}

const Likelihood likelihood_logit = {
    .log_odds = true,
    .start = first_guess,
    .prepare = prepare,
    .collect = collect,
    .finish = finish,
    .sample_version = sample_version,
};
