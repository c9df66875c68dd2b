#include "moves/shrink.h"

#include "base/memory.h"
#include "base/stats.h"

/* A game of few levels falls back on a log-logistic tail whose middle half of wins spans a factor
 * of 1.6 in moves. This prior is a judgement, and weak: a few levels outweigh it. */
static const Vector USUAL_CENTRE = {1.5, 0};
static const double CENTRE_SLOPE_VARIANCE = 1, CENTRE_BEND_VARIANCE = 0.25;

/* Levels differ by about this much until USUAL_LEVELS of them say otherwise. Bends are never let
 * differ by more: a lumpy histogram would pass for a bent one. Both spreads were chosen with
 * the benchmarks' data in view. */
static const Symmetric USUAL_SPREAD = {0.35 * 0.35, 0, 0.4 * 0.4};
enum { USUAL_LEVELS = 8 };

/* The variance of the slope, and of the bend, that all the traits together are expected to explain:
 * a judgement that they could explain most of USUAL_SPREAD. */
static const double TRAITS_VARIANCE = 0.1;

/* The evidence about the game that is left once the level's own departure is integrated out. */
static Evidence marginal(Evidence evidence, Symmetric prior)
{
    const Symmetric covariance = symmetric_inverse(symmetric_add(evidence.precision, 1, prior));
    return (Evidence){symmetric_add(prior, -1, symmetric_sandwich(prior, covariance)),
                      symmetric_apply(prior, symmetric_apply(covariance, evidence.pull))};
}

static Vector expected(const Population *population, uint32_t level)
{
    const float *row = features_row(population->traits, level);
    Vector mean = population->centre;
    for (int trait = 0; trait < population->traits->width; trait++)
        mean = vector_add(mean, row[trait], population->weights[trait]);
    return mean;
}

/* Makes evidence about v into evidence about v - scale x part. */
static void explain(Evidence *evidence, double scale, Vector part)
{
    evidence->pull = vector_add(evidence->pull, -scale, symmetric_apply(evidence->precision, part));
}

/* Each of these takes evidence about the residuals, and leaves it about the new residuals. */
static void learn_centre(Population *population, Evidence *residuals)
{
    const uint32_t count = population->traits->row_count;
    Evidence sum = {{1 / CENTRE_SLOPE_VARIANCE, 0, 0}, {0, 0}};
    for (uint32_t level = 0; level < count; level++) {
        sum.precision = symmetric_add(sum.precision, 1, residuals[level].precision);
        sum.pull = vector_add(sum.pull, 1, residuals[level].pull);
    }
    /* Discounting the evidence for the bend is the same as strengthening its prior. */
    const Symmetric known = sum.precision;
    const double bend_precision = fmax(known.yy - known.xy * known.xy / known.xx, 0);
    const double discount = 1 + population->bend_doubt * bend_precision;
    const Vector pull_home = vector_add(USUAL_CENTRE, -1, population->centre);
    sum.precision.yy += discount / CENTRE_BEND_VARIANCE;
    sum.pull.x += pull_home.x / CENTRE_SLOPE_VARIANCE;
    sum.pull.y += pull_home.y * discount / CENTRE_BEND_VARIANCE;

    population->centre_covariance = symmetric_inverse(sum.precision);
    const Vector step = symmetric_apply(population->centre_covariance, sum.pull);
    population->centre_covariance.yy *= discount;
    population->centre = vector_add(population->centre, 1, step);
    for (uint32_t level = 0; level < count; level++)
        explain(&residuals[level], 1, step);
}

static void learn_trait(Population *population, int trait, Evidence *residuals)
{
    const FeatureBlock *traits = population->traits;
    const double prior = traits->width / TRAITS_VARIANCE;
    Evidence sum = {{prior, 0, prior}, vector_add((Vector){0}, -prior, population->weights[trait])};
    for (uint32_t level = 0; level < traits->row_count; level++) {
        const double value = features_row(traits, level)[trait];
        sum.precision = symmetric_add(sum.precision, value * value, residuals[level].precision);
        sum.pull = vector_add(sum.pull, value, residuals[level].pull);
    }
    population->weight_covariances[trait] = symmetric_inverse(sum.precision);
    const Vector step = symmetric_apply(population->weight_covariances[trait], sum.pull);
    population->weights[trait] = vector_add(population->weights[trait], 1, step);
    for (uint32_t level = 0; level < traits->row_count; level++)
        explain(&residuals[level], features_row(traits, level)[trait], step);
}

static void learn_spread(Population *population, const Evidence *evidence)
{
    Symmetric sum = symmetric_add((Symmetric){0}, USUAL_LEVELS, USUAL_SPREAD);
    double count = USUAL_LEVELS;
    for (uint32_t level = 0; level < population->traits->row_count; level++) {
        if (evidence[level].precision.xx <= 0)
            continue;
        Symmetric covariance;
        const Vector mean = shrink_level(population, level, evidence[level], &covariance);
        const Vector departure = vector_add(mean, -1, expected(population, level));
        sum = symmetric_add(symmetric_add(sum, 1, covariance), 1, symmetric_outer(departure));
        count++;
    }
    Symmetric spread = symmetric_add((Symmetric){0}, 1 / count, sum);
    const double narrowing = fmin(1, sqrt(USUAL_SPREAD.yy / spread.yy));
    spread.xy *= narrowing;
    spread.yy *= narrowing * narrowing;
    population->spread = spread;
}

Population shrink_start(const FeatureBlock *traits, double bend_doubt)
{
    return (Population){traits, bend_doubt, USUAL_CENTRE, .spread = USUAL_SPREAD};
}

void shrink_learn(Population *population, const Evidence *evidence)
{
    const uint32_t count = population->traits->row_count;
    const Symmetric prior = symmetric_inverse(population->spread);
    Evidence *residuals = NEW(Evidence, count);
    for (uint32_t level = 0; level < count; level++) {
        residuals[level] = marginal(evidence[level], prior);
        explain(&residuals[level], 1, expected(population, level));
    }
    learn_centre(population, residuals);
    for (int trait = 0; trait < population->traits->width; trait++)
        learn_trait(population, trait, residuals);
    free(residuals);
    learn_spread(population, evidence);
}

Vector shrink_level(const Population *population, uint32_t level, Evidence evidence,
                    Symmetric *covariance)
{
    const Symmetric prior = symmetric_inverse(population->spread);
    const Symmetric within = symmetric_inverse(symmetric_add(evidence.precision, 1, prior));
    Symmetric doubt = population->centre_covariance;
    const float *row = features_row(population->traits, level);
    for (int trait = 0; trait < population->traits->width; trait++)
        doubt =
            symmetric_add(doubt, row[trait] * row[trait], population->weight_covariances[trait]);
    *covariance =
        symmetric_add(within, 1, symmetric_sandwich(within, symmetric_sandwich(prior, doubt)));
    return symmetric_apply(
        within, vector_add(evidence.pull, 1, symmetric_apply(prior, expected(population, level))));
}
