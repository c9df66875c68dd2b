#include "players/cold_start.h"

#include <string.h>

#include "base/memory.h"
#include "players/prior.h"

static double *parameters_of(const ColdStart *start, uint32_t version)
{
    return start->parameters + (size_t)version * start->width;
}

static double score_of(const ColdStart *start, uint32_t version)
{
    return vector_dot(start->loadings, parameters_of(start, version), start->width);
}

static Prior fit_population(const ColdStart *start, Members *played)
{
    Prior prior = prior_new(start->width, played->inputs);
    double *sums = NEW(double, prior_sum_count(&prior));
    for (uint32_t v = 0; v < start->training->pairs->version_count; v++)
        if (start->footing[v] == FOOTING_PLAYED) {
            members_add(played, v);
            prior_observe(&prior, members_row(played, v), parameters_of(start, v), sums);
        }
    members_close(played);
    prior_update(&prior, played, sums, NULL);
    free(sums);
    return prior;
}

static double score_variance(const ColdStart *start, const Prior *prior)
{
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
        if (start->footing[v] != FOOTING_PLAYED || before == NO_ID ||
            start->footing[before] != FOOTING_PLAYED)
            continue;
        const double change = score_of(start, v) - score_of(start, before);
        squares += change * change;
        count++;
    }
    return squares / count;
}

void cold_start(const ColdStart *start)
{
    const Features *features = start->training->features;
    Members played =
        features ? members_new(&features->levels, features->mean_column) : members_new(NULL, -1);
    Prior prior = fit_population(start, &played);
    const double level_variance = score_variance(start, &prior);
    const double change = change_variance(start, level_variance);
    for (uint32_t v = 0; v < start->training->pairs->version_count; v++) {
        const uint32_t before = start->training->items[v].previous;
        switch (start->footing[v]) {
        case FOOTING_PLAYED:
            start->doubt[v] = 0;
            break;
        case FOOTING_PREVIOUS:
            memcpy(parameters_of(start, v), parameters_of(start, before),
                   start->width * sizeof(double));
            start->doubt[v] = start->doubt[before] + change;
            break;
        case FOOTING_NEW:
            prior_mean(&prior, members_row(&played, v), parameters_of(start, v));
            start->doubt[v] = level_variance * (1 + members_leverage(&played, v));
            break;
        }
    }
    prior_free(&prior);
    members_free(&played);
}
