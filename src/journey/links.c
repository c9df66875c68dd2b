#include "journey/links.h"

#include <gsl/gsl_linalg.h>

#include "base/memory.h"
#include "base/stats.h"
#include "journey/rate_regression.h"

static const double MOST_IMPATIENCE_VARIANCE = 4;

/* The model has one impatience for leaving after a failure and after a win, and the counts cannot
 * say how true that is. Where the two differ, as in a simulated game whose players leave on losing
 * streaks, the variance that forecasts best lies some 0.5 from the one that fits. */
static const double IMPATIENCE_DOUBT = 0.25;

enum { SETTLING_CHANGES = 10 };
enum { LINK_LEVELS_AT_LEAST = 8 }; /* that players left, or a slope is only the prior's */

/* Adds a set of coefficients, or a change in them, to a response. */
static void add_coefficients(Response *response, const Family *family, const double *coefficients)
{
    for (int part = 0; part < family->count; part++) {
        double *slope = response->slope[family->first + part];
        for (Strain i = 0; i < STRAIN_COUNT; i++)
            slope[i] += coefficients[family_slope_term(part, i)];
        slope[STRAIN_LOG_TRIES] += coefficients[TERM_SHIPPED];
    }
    if (event_is_leaving(family->first))
        response->impatience_variance = CLAMP(
            response->impatience_variance + coefficients[TERM_WORN], 0, MOST_IMPATIENCE_VARIANCE);
}

/* The columns of a covariance's Cholesky factor are independent doubts. */
static void add_doubts(JourneyModel *model, const Family *family, const PoissonFit *fit)
{
    int terms[POISSON_TERMS] = {TERM_SHIPPED, TERM_WORN},
        size = 1 + event_is_leaving(family->first);
    for (int part = 0; part < family->count; part++)
        for (Strain i = 0; i < STRAIN_COUNT; i++)
            terms[size++] = family_slope_term(part, i);
    gsl_matrix *factor = gsl_matrix_alloc(size, size);
    for (int i = 0; i < size; i++)
        for (int j = 0; j < size; j++)
            gsl_matrix_set(factor, i, j, fit->covariance[terms[i]][terms[j]]);
    if (event_is_leaving(family->first))
        *gsl_matrix_ptr(factor, 1, 1) += IMPATIENCE_DOUBT * IMPATIENCE_DOUBT;
    gsl_linalg_cholesky_decomp1(factor);
    for (int j = 0; j < size; j++) {
        double column[POISSON_TERMS] = {0};
        for (int i = j; i < size; i++)
            column[terms[i]] = gsl_matrix_get(factor, i, j);
        Response *doubt = &model->doubts[model->doubt_count++];
        *doubt = model->response;
        add_coefficients(doubt, family, column);
    }
    gsl_matrix_free(factor);
}

static void find_doubts(JourneyModel *model, const FamilyFit *fits)
{
    model->doubt_count = 0;
    for (size_t i = 0; i < FAMILY_COUNT; i++)
        if (fits[i].rows)
            add_doubts(model, &FAMILIES[i], &fits[i].fit);
    for (uint32_t scatter = 0; scatter <= SCATTERS; scatter++) {
        Response *doubt = &model->doubts[model->doubt_count++];
        *doubt = model->response;
        doubt->scatter = scatter;
        doubt->shared_miss = !scatter;
    }
}

/* The log of a count has a variance of 1 / its mean, taken here midway to what was seen. */
static Expected find_expected(const PoissonFit *fit, const PoissonRow *rows, int count)
{
    const double scatter = fit->group_variance + fit->row_variance;
    double seen = 0, typical = 0;
    for (const PoissonRow *row = rows; row < rows + count; row++) {
        seen += row->count;
        typical += row->exposure * exp(row->line);
    }
    if (!(typical > 0))
        return (Expected){NAN, NAN, NAN};
    const double surprise =
        log((seen + 0.5) / (typical + 0.5)) / sqrt(scatter + 2 / (seen + typical + 1));
    return (Expected){seen, typical * exp(scatter / 2), surprise};
}

static void take_level(const Journey *journey, const Family *family, const FamilyFit *result,
                       uint32_t version)
{
    const PoissonRow *rows = &result->rows[(size_t)version * family->count];
    LevelRates *level = &journey->model->levels[version];
    for (int part = 0; part < family->count; part++) {
        const PoissonRow *row = &rows[part];
        const double worn = -row->terms[TERM_WORN] * journey->model->response.impatience_variance;
        double rate = exp(row->log_rate + (row->exposure > 0 ? 0 : row->variance / 2));
        if (journey->slice->has.summary &&
            row->exposure > 0) /* the funnel is the dashboard's own */
            rate = row->count / row->exposure;
        level->rate[family->first + part] = rate * exp(worn);
        level->deviation[family->first + part] = sqrt(row->variance);
    }
    JourneyLevel *shown = &journey->levels[version];
    Expected *const counts[EVENT_COUNT] = {[EVENT_GIVE_UP] = &shown->left,
                                           [EVENT_PURCHASE] = &shown->purchases,
                                           [EVENT_BOOSTER] = &shown->boosters};
    if (counts[family->first])
        *counts[family->first] = find_expected(&result->fit, rows, family->count);
}

static void take_family(const Journey *journey, const Family *family, const FamilyFit *result)
{
    add_coefficients(&journey->model->response, family, result->fit.coefficients);
    for (uint32_t position = 0; position < journey->slice->level_count; position++)
        for (int part = 0; part < family->count; part++)
            journey->model->places[position][family->first + part] =
                family_place(&result->fit, part, position);
    for (uint32_t v = 0; v < journey->slice->version_count; v++)
        take_level(journey, family, result, v);
}

/* How many more would have left, had every level been a little harder. */
static double more_leavers(const Journey *journey, const Events *events, const Response *response)
{
    double more = 0;
    for (uint32_t v = 0; v < journey->slice->version_count; v++) {
        const double *count = events->levels[v].count;
        for (Strain i = 0; i < STRAIN_COUNT; i++)
            more += strain_by_log_odds(i, journey->model->levels[v].strain[STRAIN_FAILING]) *
                    (count[EVENT_GIVE_UP] *
                         (response->slope[EVENT_FAIL][i] + response->slope[EVENT_GIVE_UP][i]) +
                     count[EVENT_STOP] * response->slope[EVENT_STOP][i]);
    }
    return more;
}

static bool is_linked(const Journey *journey, const Events *events)
{
    const JourneyModel *model = journey->model;
    const double more = more_leavers(journey, events, &model->response);
    double variance = 0;
    for (int i = 0; i < model->doubt_count; i++)
        variance += pow(more_leavers(journey, events, &model->doubts[i]) - more, 2);
    int levels = 0;
    for (uint32_t v = 0; v < journey->slice->version_count; v++)
        levels += journey->levels[v].left.seen > 0;
    return levels >= LINK_LEVELS_AT_LEAST && more > CLEARLY * sqrt(variance);
}

static void judge_link(Journey *journey, const Events *events, const FamilyFit *leaving)
{
    JourneyModel *model = journey->model;
    journey->disputed =
        leaving->disputed && !leaving->overruled && journey->shipped < SETTLING_CHANGES;
    model->rival = model->response;
    for (int part = 0; part < 2; part++)
        for (Strain i = 0; i < STRAIN_COUNT; i++)
            model->rival.slope[EVENT_GIVE_UP + part][i] =
                leaving->by_luck[family_slope_term(part, i)];
    if (events->active_as_lost) {
        journey->disputed = true;
        model->rival.linked = false;
    }
    model->response.linked = is_linked(journey, events);
    if (!model->response.linked)
        journey->link = events->leaving ? LINK_NONE : journey->link;
    else
        journey->link = leaving->overruled ? LINK_SHIPPED
                        : journey->shipped ? LINK_BOTH
                                           : LINK_LEVELS;
}

/* A family with none keeps rates of 0. */
static bool has_events(const Observations *seen, const Family *family)
{
    double total = 0;
    for (int part = 0; part < family->count; part++)
        total += events_total(seen->events, seen->journey->slice, family->first + part);
    return total > 0;
}

void links_learn(Journey *journey, const Events *events, const Luck *luck,
                 PlayerMix (*mixes)[EVENT_COUNT])
{
    JourneyModel *model = journey->model;
    Covariates *covariates = covariates_find(journey, events, mixes);
    const Observations seen = {journey, events, luck, mixes, covariates};
    FamilyFit fits[FAMILY_COUNT] = {0};
    for (size_t i = 0; i < FAMILY_COUNT; i++)
        if (has_events(&seen, &FAMILIES[i]))
            fits[i] = family_fit(&FAMILIES[i], &seen);
    model->response = (Response){.linked = true};
    for (size_t i = 0; i < FAMILY_COUNT; i++)
        if (fits[i].rows)
            take_family(journey, &FAMILIES[i], &fits[i]);
    find_doubts(model, fits);
    judge_link(journey, events, &fits[FAMILY_LEAVING]);
    for (size_t i = 0; i < FAMILY_COUNT; i++)
        free(fits[i].rows);
    free(covariates);
}
