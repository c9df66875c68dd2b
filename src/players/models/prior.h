/* The population that players, or levels, come from: a normal distribution of their parameters,
 * whose mean is linear in their features. It is learned with them, under the conjugate prior of
 * Salakhutdinov and Mnih, "Bayesian Probabilistic Matrix Factorization using Markov Chain Monte
 * Carlo". So features cost a little for each player and each level, and nothing for each pair. */
#ifndef PLAYERS_MODELS_PRIOR_H
#define PLAYERS_MODELS_PRIOR_H

#include "base/random.h"
#include "players/models/model.h"
#include "players/models/triangle.h"

enum { MAX_WIDTH = MODEL_MAX_FACTORS + 2 }; /* parameters of one player: w, factors, drift */

/* A normal distribution, as its precision and the precision times its mean. Evidence adds to both.
 * Only the first elements are in use. */
typedef struct {
    double matrix[TRIANGLE(MAX_WIDTH)], vector[MAX_WIDTH];
} Belief;

/* Draws from a belief, leaving its matrix factored. */
void belief_draw(Belief *belief, int width, Random *random, double *parameters);

typedef struct {
    int width, inputs;
    double *coefficients; /* `width` for the intercept, then for each input */
    double *precision;    /* a triangle */
} Prior;

/* The standard normal. */
Prior prior_new(int width, int inputs);
Prior prior_copy(const Prior *prior);
void prior_free(Prior *prior);

/* A NULL row of features is the average one. */
void prior_mean(const Prior *prior, const float *row, double *mean);
void prior_belief(const Prior *prior, const float *row, Belief *belief);

/* The members of a population and their features, which stay the same through all sweeps. */
typedef struct {
    const FeatureBlock *block; /* borrowed; NULL for no features */
    int inputs;
    double count;
    double *gram;   /* X'X */
    double *factor; /* of X'X and the ridge, once closed */
} Members;

Members members_new(const FeatureBlock *block);
const float *members_row(const Members *members, uint32_t index);
void members_add(Members *members, uint32_t index);

/* After the last member, and as often as wanted. The columns whose bits are set get no weight. */
void members_close(Members *members, uint64_t ignored);

/* The bit of the levels' mean attempts, or 0. `features` may be NULL. */
uint64_t members_mean_bit(const Features *features);

/* x' inverse(X'X) x: the doubt in the mean at these features, as a share of the variance. */
double members_leverage(const Members *members, uint32_t index);
void members_free(Members *members);

/* The sums over members from which a prior learns: so many doubles, starting as zeros. */
int prior_sum_count(const Prior *prior);
void prior_observe(const Prior *prior, const float *row, const double *parameters, double *sums);

/* Draws the prior given the sums; with a NULL `random`, takes its expected value. */
void prior_update(Prior *prior, const Members *members, const double *sums, Random *random);

#endif
