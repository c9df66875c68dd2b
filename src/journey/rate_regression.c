#include "journey/rate_regression.h"

#include <string.h>

#include "base/memory.h"
#include "base/stats.h"

/* These priors are wide beside what 100 levels tell, but for the drift in leaving. Leaving slows
 * along the game both as the impatient go and as all grow attached, and counts cannot tell which.
 * Past the first levels nearly all of it is put down to the former. That drift and the associations
 * were chosen with simulated games in view. */
const Family FAMILIES[FAMILY_COUNT] = {
    {EVENT_FAIL, 1, {0, 0.1}, 0.01, {{1, 0.3}, {1, 0.3}, {0, 0.3}, {0, 0.01}}},
    {EVENT_GIVE_UP, 2, {-0.03, 0.05}, 0.06, {{0, 0.05}, {0, 0.5}, {0, 1}, {0, 1}}},
    {EVENT_PURCHASE, 1, {0, 0.5}, 0.06, {{0, 0.3}, {0, 0.5}, {0, 0.5}, {0, 0.3}}},
    {EVENT_BOOSTER, 1, {0, 0.5}, 0.04, {{0, 0.3}, {0, 0.05}, {0, 1}, {0, 0.3}}},
};

static const Belief IMPATIENCE_VARIANCE = {0.7, 0.5};
static const double WIDE = 1, STEEPNESS_DEVIATION = 0.5;

/* What luck leaves of a slope's prior deviation: this share, and that over the root of its leavers.
 * On ten simulated games this halved the error in players kept. */
static const double LEFT_BY_LUCK = 0.05, LEFT_BY_FEW = 5;

/* A constant, what wears off over a new player's first levels, and a slow drift. */
static void place_terms(uint32_t position, double terms[PLACE_TERMS])
{
    const double levels = position;
    const double all[PLACE_TERMS] = {1, exp(-levels / 2), exp(-levels / 6), exp(-levels / 18),
                                     log1p(levels)};
    memcpy(terms, all, sizeof all);
}

double family_place(const PoissonFit *fit, int part, uint32_t position)
{
    double terms[PLACE_TERMS], sum = 0;
    place_terms(position, terms);
    for (int i = 0; i < PLACE_TERMS; i++)
        sum += fit->coefficients[SHARED_TERMS + part * EVENT_TERMS + i] * terms[i];
    return sum;
}

static void add_term(PoissonFit *fit, Belief prior)
{
    fit->prior_mean[fit->size] = prior.mean;
    fit->prior_deviation[fit->size++] = prior.deviation;
}

static PoissonFit start_fit(const Family *family)
{
    const Belief place[PLACE_TERMS] = {{0, 10}, {0, 1}, {0, 1}, {0, 0.3}, family->drift};
    PoissonFit fit = {0};
    add_term(&fit, IMPATIENCE_VARIANCE);
    add_term(&fit, (Belief){0, family->association});
    add_term(&fit, (Belief){0, STEEPNESS_DEVIATION});
    for (int part = 0; part < family->count; part++)
        for (int i = 0; i < EVENT_TERMS; i++)
            add_term(&fit, i < PLACE_TERMS ? place[i] : family->slope[i - PLACE_TERMS]);
    return fit;
}

/* A gamma variable's mean among the share S who are left is S to the power of its variance. So the
 * variance is the slope on log S, once the exposure is rid of the last round's estimate. */
static PoissonRow make_row(const Observations *seen, uint32_t version, Event event, int part)
{
    const Journey *journey = seen->journey;
    const LevelEvents *events = &seen->events->levels[version];
    const LevelRates *level = &journey->model->levels[version];
    const PlayerMix mix = seen->mixes[version][event];
    const Covariates covariates = seen->covariates[version];
    const double chances =
        events->count[event] > 0 ? fmax(events->chances[event], 0.5) : events->chances[event];
    PoissonRow row = {
        .group = covariates.group,
        .count = events->count[event],
        .exposure = level->played * chances * mix.factor *
                    exp(journey->model->response.impatience_variance * mix.worn),
        .terms = {[TERM_WORN] = -mix.worn,
                  [TERM_SHIPPED] = covariates.shipped,
                  [TERM_STEEP] = covariates.steepness},
    };
    place_terms(journey->slice->versions[version].position,
                &row.terms[SHARED_TERMS + part * EVENT_TERMS]);
    memcpy(&row.terms[family_slope_term(part, 0)], level->strain, sizeof level->strain);
    return row;
}

/* The same regression, had players left only as their runs of failures say. */
static PoissonFit fit_luck(PoissonFit fit, const Observations *seen, const PoissonRow *rows,
                           size_t count)
{
    PoissonRow *lucky = COPY(PoissonRow, rows, count);
    for (size_t i = 0; i < count; i++) {
        const double strain = seen->luck->strain[i / 2][i % 2];
        lucky[i].exposure = rows[i].exposure > 0 && strain > 0
                                ? seen->events->levels[i / 2].chances[EVENT_GIVE_UP + i % 2]
                                : 0;
        lucky[i].count = lucky[i].exposure * strain;
        lucky[i].terms[TERM_WORN] = lucky[i].terms[TERM_SHIPPED] = 0;
    }
    poisson_fit(&fit, lucky, count);
    free(lucky);
    return fit;
}

/* By how many standard errors the levels' slopes lie from a prior, for a level that takes 2.5
 * attempts. */
static double disagreement(const PoissonFit *levels, const PoissonFit *prior, const Luck *luck)
{
    double weights[POISSON_TERMS] = {0}, gap = 0, variance = 0;
    for (int part = 0; part < 2; part++)
        for (Strain i = 0; i < STRAIN_COUNT; i++)
            weights[family_slope_term(part, i)] = luck->leavers[part] * strain_by_log_odds(i, 0.6);
    for (int i = 0; i < levels->size; i++) {
        gap += weights[i] * (levels->coefficients[i] - prior->prior_mean[i]);
        variance += pow(weights[i] * prior->prior_deviation[i], 2);
        for (int j = 0; j < levels->size; j++)
            variance += weights[i] * weights[j] * levels->covariance[i][j];
    }
    return fabs(gap) / sqrt(variance);
}

/* Levels are few, and differ in more than difficulty. So luck narrows the prior on their slopes,
 * unless they clearly contradict it. */
static void lean_on_luck(FamilyFit *result, const Observations *seen, size_t count)
{
    PoissonFit *fit = &result->fit;
    PoissonRow *rows = result->rows;
    const PoissonFit implied = fit_luck(*fit, seen, rows, count);
    PoissonFit narrowed = *fit;
    for (int part = 0; part < 2; part++)
        for (Strain i = 0; i < STRAIN_COUNT; i++) {
            const int term = family_slope_term(part, i);
            narrowed.prior_mean[term] = implied.coefficients[term];
            narrowed.prior_deviation[term] *=
                fmin(hypot(LEFT_BY_LUCK, LEFT_BY_FEW / sqrt(seen->luck->leavers[part] + 1)), 1);
        }
    poisson_fit(fit, rows, count);
    memcpy(result->by_luck, implied.coefficients, sizeof result->by_luck);
    result->disputed = disagreement(fit, &narrowed, seen->luck) > CLEARLY;
    if (!result->disputed)
        *fit = narrowed;
}

static bool shipped_overrule(PoissonFit fit, PoissonRow *rows, size_t count)
{
    fit.prior_deviation[TERM_SHIPPED] = WIDE;
    poisson_fit(&fit, rows, count);
    return fabs(fit.coefficients[TERM_SHIPPED]) >
           CLEARLY * sqrt(fit.covariance[TERM_SHIPPED][TERM_SHIPPED]);
}

FamilyFit family_fit(const Family *family, const Observations *seen)
{
    const size_t count = (size_t)seen->journey->slice->version_count * family->count;
    FamilyFit result = {.fit = start_fit(family), .rows = NEW(PoissonRow, count)};
    for (size_t i = 0; i < count; i++) {
        const int part = (int)(i % family->count);
        result.rows[i] = make_row(seen, (uint32_t)(i / family->count), family->first + part, part);
    }
    if (seen->luck && event_is_leaving(family->first) &&
        seen->luck->leavers[0] + seen->luck->leavers[1] > 0)
        lean_on_luck(&result, seen, count);
    result.overruled =
        seen->luck && seen->journey->shipped && shipped_overrule(result.fit, result.rows, count);
    if (result.overruled)
        result.fit.prior_deviation[TERM_SHIPPED] = WIDE;
    poisson_fit(&result.fit, result.rows, count);
    return result;
}
