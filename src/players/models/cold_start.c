#include "players/models/cold_start.h"

#include <string.h>

#include "base/memory.h"
#include "players/models/prior.h"

static double *parameters_of(const ColdStart *start, uint32_t version)
{
    return start->parameters + (size_t)version * start->width;
}

static double score_of(const ColdStart *start, uint32_t version)
{
    return vector_dot(start->loadings, parameters_of(start, version), start->width);
}

/* The played versions, regressed on whichever of their features are asked for. */
typedef struct {
    Members played;
    Prior prior;
    double *sums;
} Population;

static Population population_of(const ColdStart *start)
{
    const Features *features = start->training->features;
    Population population = {.played = members_new(features ? &features->levels : NULL)};
    population.prior = prior_new(start->width, population.played.inputs);
    population.sums = NEW(double, prior_sum_count(&population.prior));
    for (uint32_t v = 0; v < start->training->pairs->version_count; v++)
        if (start->origin[v] == ORIGIN_PLAYED) {
            members_add(&population.played, v);
            prior_observe(&population.prior, members_row(&population.played, v),
                          parameters_of(start, v), population.sums);
        }
    return population;
}

/* Returns the variance of the score that the features leave unexplained. */
static double regress(const ColdStart *start, Population *population, uint64_t ignored)
{
    Prior *prior = &population->prior;
    members_close(&population->played, ignored);
    prior_update(prior, &population->played, population->sums, NULL);
    double factor[TRIANGLE(MAX_WIDTH)], x[MAX_WIDTH];
    memcpy(factor, prior->precision, TRIANGLE(start->width) * sizeof(double));
    memcpy(x, start->loadings, start->width * sizeof(double));
    triangle_factor(factor, start->width);
    triangle_forward(factor, x, start->width);
    return vector_dot(x, x, start->width);
}

/* The mean square of the game's past changes, and of one more as large as the levels' spread. */
static double change_variance(const ColdStart *start, double level_variance)
{
    double squares = level_variance, count = 1;
    for (uint32_t v = 0; v < start->training->pairs->version_count; v++) {
        const uint32_t before = start->training->items[v].previous;
        if (start->origin[v] != ORIGIN_PLAYED || before == NO_ID ||
            start->origin[before] != ORIGIN_PLAYED)
            continue;
        const double change = score_of(start, v) - score_of(start, before);
        squares += change * change;
        count++;
    }
    return squares / count;
}

/* An absent feature reads 0. Taken as average, a level with no playtests would seem as well known
 * as one with them. */
static void guess_level(const ColdStart *start, Population *population, uint32_t version)
{
    const float *row = members_row(&population->played, version);
    uint64_t absent = members_mean_bit(start->training->features);
    for (int j = 0; j < population->played.inputs; j++)
        absent |= (uint64_t)(row[j] == 0) << j;
    const double variance = regress(start, population, absent);
    prior_mean(&population->prior, row, parameters_of(start, version));
    start->doubt[version] = variance * (1 + members_leverage(&population->played, version));
}

void cold_start(const ColdStart *start)
{
    Population population = population_of(start);
    const double change = change_variance(start, regress(start, &population, UINT64_MAX));
    for (uint32_t v = 0; v < start->training->pairs->version_count; v++) {
        const uint32_t before = start->training->items[v].previous;
        switch (start->origin[v]) {
        case ORIGIN_PLAYED:
            start->doubt[v] = 0;
            break;
        case ORIGIN_PREVIOUS:
            memcpy(parameters_of(start, v), parameters_of(start, before),
                   start->width * sizeof(double));
            start->doubt[v] = start->doubt[before] + change;
            break;
        case ORIGIN_NEW:
        case ORIGIN_UNWON:
            guess_level(start, &population, v);
            break;
        }
    }
    free(population.sums);
    prior_free(&population.prior);
    members_free(&population.played);
}
