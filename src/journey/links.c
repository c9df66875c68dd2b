#include "journey/links.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_linalg.h>
#include <string.h>

#include "base/memory.h"
#include "base/stats.h"
#include "journey/poisson.h"

/* A regression's terms: three that its events share, then those of each event. */
enum { TERM_WORN, TERM_SHIPPED, TERM_STEEP, SHARED_TERMS };
enum { PLACE_TERMS = 5, EVENT_TERMS = PLACE_TERMS + STRAIN_COUNT };

/* The events of one regression, from `first` on. The two ways of leaving share a level's own
 * effect: a level that is disliked loses players both ways. */
typedef struct {
    Event first;
    int count;
    double trend;       /* how far the rate may drift, per factor of e in the level's number */
    double association; /* how far a change's slope may lie from that between levels */
    double slope[STRAIN_COUNT], slope_deviation[STRAIN_COUNT];
} Family;

/* These priors are wide beside what 100 levels tell, but for the drift in leaving. Leaving slows
 * along the game either as the impatient go or as all grow attached, and counts cannot tell which.
 * Past the first levels it is put down to the former; the interval allows for some of the latter.
 */
static const Family FAMILIES[] = {
    {EVENT_FAIL, 1, 0.1, 0.01, {1, 1, 0, 0}, {0.3, 0.3, 0.3, 0.01}},
    {EVENT_GIVE_UP, 2, 0.05, 0.08, {0}, {0.05, 0.5, 1, 1}},
    {EVENT_PURCHASE, 1, 0.5, 0.04, {0}, {0.3, 0.5, 0.5, 0.3}},
    {EVENT_BOOSTER, 1, 0.5, 0.04, {0}, {0.3, 0.5, 0.5, 0.3}},
};
static const double USUAL_IMPATIENCE_VARIANCE = 0.7, MOST_IMPATIENCE_VARIANCE = 4;

static const double CLEARLY = 2.5; /* standard errors */
enum {
    SHIPPED_PLAYERS = 100, /* on each side of a change, for it to count as evidence */
    LINK_LEVELS_AT_LEAST = 8,
};

typedef struct {
    Journey *journey;
    const Events *events;
    PlayerMix (*mixes)[EVENT_COUNT];
    uint32_t *groups;  /* by version: the first of those that differ from it only in the limit */
    double *shipped;   /* by version: how far its STRAIN_LOG_TRIES lies from that version's */
    double *steepness; /* by version; 0 is usual */
} Learning;

/* A constant, what wears off over a new player's first levels, and a slow drift. */
static void place_terms(uint32_t position, double terms[PLACE_TERMS])
{
    const double levels = position;
    const double all[PLACE_TERMS] = {1, exp(-levels / 2), exp(-levels / 6), exp(-levels / 18),
                                     log1p(levels)};
    memcpy(terms, all, sizeof all);
}

static void find_strains(const Learning *learning)
{
    const Journey *journey = learning->journey;
    const Slice *slice = journey->slice;
    LevelRates *levels = journey->model->levels;
    double recent = 0, next = 0;
    for (uint32_t v = 0; v < slice->version_count; v++) {
        const uint32_t position = slice->versions[v].position;
        const double rate = slice_rate(slice, v);
        if (v && position != slice->versions[v - 1].position)
            recent = next;
        levels[v].played = !isnan(rate) && position < journey->length &&
                           learning->events->levels[v].chances[EVENT_BOOSTER] > 0;
        levels[v].weakness = learning->mixes[v][EVENT_FAIL].factor;
        levels[v].strain[STRAIN_RECENT] = recent;
        const double after = chain_strain(levels[v].played ? chain_difficulty(journey, v, rate) : 0,
                                          levels[v].strain);
        if (v == journey->path[position] && levels[v].played)
            next = after;
    }
}

static void find_shipped(const Learning *learning)
{
    Journey *journey = learning->journey;
    const LevelRates *levels = journey->model->levels;
    const LevelEvents *events = learning->events->levels;
    journey->shipped = 0;
    for (uint32_t v = 0; v < journey->slice->version_count; v++) {
        const Version *version = &journey->slice->versions[v];
        const bool changed = v && version->level == version[-1].level && version->limit &&
                             version[-1].limit && version->limit != version[-1].limit &&
                             levels[v].played && levels[v - 1].played;
        const uint32_t first = learning->groups[v] = changed ? learning->groups[v - 1] : v;
        learning->shipped[v] =
            levels[v].strain[STRAIN_LOG_TRIES] - levels[first].strain[STRAIN_LOG_TRIES];
        journey->shipped +=
            changed && fmin(events[v].watched, events[v - 1].watched) >= SHIPPED_PLAYERS;
    }
}

/* The log of how fast the probit of a version's rate rises with the log of its limit, over the last
 * fifth of the moves. NaN without enough wins there. */
static double steepness(const Version *version)
{
    const Histogram *moves = &version->moves;
    const int lower = version->limit * 4 / 5;
    double late = 0;
    for (int move = lower + 1; move <= version->limit && move < moves->size; move++)
        late += (double)moves->wins[move];
    if (late < HANDFUL || !lower)
        return NAN;
    const double wins = (double)moves->win_count + 0.5, attempts = (double)moves->attempt_count + 1;
    return log((gsl_cdf_ugaussian_Pinv(wins / attempts) -
                gsl_cdf_ugaussian_Pinv((wins - late) / attempts)) /
               log((version->limit + 0.5) / (lower + 0.5)));
}

/* Where one move matters much, more failures are near misses, and boosters do more. A limit hardly
 * changes that, so it must not pass for an effect of difficulty. */
static void find_steepness(const Learning *learning)
{
    const Slice *slice = learning->journey->slice;
    for (uint32_t v = 0; v < slice->version_count; v++)
        learning->steepness[v] = steepness(&slice->versions[v]);
    const double usual = stats_mean(learning->steepness, slice->version_count);
    for (uint32_t v = 0; v < slice->version_count; v++)
        learning->steepness[v] = isnan(learning->steepness[v]) ? 0 : learning->steepness[v] - usual;
}

static PoissonFit start_fit(const Family *family)
{
    const double place_deviation[PLACE_TERMS] = {10, 1, 1, 0.3, family->trend};
    PoissonFit fit = {
        .size = SHARED_TERMS + family->count * EVENT_TERMS,
        .prior_mean = {[TERM_WORN] = USUAL_IMPATIENCE_VARIANCE},
        .prior_deviation = {
            [TERM_WORN] = 0.5, [TERM_SHIPPED] = family->association, [TERM_STEEP] = 0.5}};
    for (int at = SHARED_TERMS; at < fit.size; at += EVENT_TERMS) {
        memcpy(&fit.prior_deviation[at], place_deviation, sizeof place_deviation);
        memcpy(&fit.prior_mean[at + PLACE_TERMS], family->slope, sizeof family->slope);
        memcpy(&fit.prior_deviation[at + PLACE_TERMS], family->slope_deviation,
               sizeof family->slope);
    }
    return fit;
}

/* A gamma variable's mean among the share S who are left is S to the power of its variance. So the
 * variance is the slope on log S, once the exposure is rid of the last round's estimate. */
static PoissonRow make_row(const Learning *learning, uint32_t version, Event event, int part)
{
    const Journey *journey = learning->journey;
    const LevelEvents *seen = &learning->events->levels[version];
    const LevelRates *level = &journey->model->levels[version];
    const PlayerMix mix = learning->mixes[version][event];
    const double chances =
        seen->count[event] > 0 ? fmax(seen->chances[event], 0.5) : seen->chances[event];
    PoissonRow row = {
        .group = learning->groups[version],
        .count = seen->count[event],
        .exposure = level->played * chances * mix.factor *
                    exp(journey->model->response.impatience_variance * mix.worn),
        .terms = {[TERM_WORN] = -mix.worn,
                  [TERM_SHIPPED] = learning->shipped[version],
                  [TERM_STEEP] = learning->steepness[version]},
    };
    double *terms = &row.terms[SHARED_TERMS + part * EVENT_TERMS];
    place_terms(journey->slice->versions[version].position, terms);
    memcpy(terms + PLACE_TERMS, level->strain, sizeof level->strain);
    return row;
}

/* Shipped changes get a slope of their own only where they clearly ask for one. True if so. */
static bool fit_family(PoissonFit *fit, const Journey *journey, PoissonRow *rows, size_t count)
{
    if (journey->shipped) {
        PoissonFit freed = *fit;
        freed.prior_deviation[TERM_SHIPPED] = 1;
        poisson_fit(&freed, rows, count);
        if (fabs(freed.coefficients[TERM_SHIPPED]) >
            CLEARLY * sqrt(freed.covariance[TERM_SHIPPED][TERM_SHIPPED])) {
            *fit = freed;
            return true;
        }
    }
    poisson_fit(fit, rows, count);
    return false;
}

/* Adds a set of coefficients, or a change in them, to a response. */
static void add_coefficients(Response *response, const Family *family, const double *coefficients)
{
    for (int part = 0; part < family->count; part++) {
        double *slope = response->slope[family->first + part];
        for (Strain i = 0; i < STRAIN_COUNT; i++)
            slope[i] += coefficients[SHARED_TERMS + part * EVENT_TERMS + PLACE_TERMS + i];
        slope[STRAIN_LOG_TRIES] += coefficients[TERM_SHIPPED];
    }
    if (event_is_leaving(family->first))
        response->impatience_variance = CLAMP(
            response->impatience_variance + coefficients[TERM_WORN], 0, MOST_IMPATIENCE_VARIANCE);
}

/* The columns of the covariance's Cholesky factor are independent doubts. With the terms of a
 * response first, the other columns do not touch it. */
static void add_doubts(JourneyModel *model, const Family *family, const PoissonFit *fit)
{
    int order[POISSON_TERMS], size = 0;
    for (int i = 0; i < fit->size; i++)
        if (i == TERM_WORN ? event_is_leaving(family->first)
                           : i == TERM_SHIPPED || (i >= SHARED_TERMS &&
                                                   (i - SHARED_TERMS) % EVENT_TERMS >= PLACE_TERMS))
            order[size++] = i;
    gsl_matrix *factor = gsl_matrix_alloc(size, size);
    for (int i = 0; i < size; i++)
        for (int j = 0; j < size; j++)
            gsl_matrix_set(factor, i, j, fit->covariance[order[i]][order[j]]);
    gsl_linalg_cholesky_decomp1(factor);
    for (int j = 0; j < size; j++) {
        double column[POISSON_TERMS] = {0};
        for (int i = j; i < size; i++)
            column[order[i]] = gsl_matrix_get(factor, i, j);
        Response *doubt = &model->doubts[model->doubt_count++];
        *doubt = model->response;
        add_coefficients(doubt, family, column);
    }
    gsl_matrix_free(factor);
}

static void take_places(const Journey *journey, Event event, const double *coefficients)
{
    for (uint32_t position = 0; position < journey->slice->level_count; position++) {
        double terms[PLACE_TERMS], *place = &journey->model->places[position][event];
        place_terms(position, terms);
        *place = 0;
        for (int i = 0; i < PLACE_TERMS; i++)
            *place += coefficients[i] * terms[i];
    }
}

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
    const double surprise = seen > typical
                                ? log(seen / typical) / sqrt(scatter + 1 / sqrt(seen * typical))
                                : log((seen + 0.5) / (typical + 0.5)) / sqrt(scatter + 1 / typical);
    return (Expected){seen, typical * exp(scatter / 2), surprise};
}

static void take_level(const Journey *journey, const Family *family, const PoissonFit *fit,
                       uint32_t version, const PoissonRow *rows)
{
    LevelRates *level = &journey->model->levels[version];
    for (int part = 0; part < family->count; part++) {
        const PoissonRow *row = &rows[part];
        const double worn = -row->terms[TERM_WORN] * journey->model->response.impatience_variance;
        level->rate[family->first + part] =
            exp(row->log_rate + worn + (row->exposure > 0 ? 0 : row->variance / 2));
        level->deviation[family->first + part] = sqrt(row->variance);
    }
    JourneyLevel *shown = &journey->levels[version];
    if (family->first != EVENT_FAIL)
        *(family->first == EVENT_GIVE_UP    ? &shown->left
          : family->first == EVENT_PURCHASE ? &shown->purchases
                                            : &shown->boosters) =
            find_expected(fit, rows, family->count);
}

/* True if shipped changes overruled the levels. */
static bool learn_family(const Learning *learning, const Family *family, PoissonFit *fit)
{
    const Journey *journey = learning->journey;
    const size_t versions = journey->slice->version_count, count = versions * family->count;
    PoissonRow *rows = NEW(PoissonRow, count);
    for (uint32_t v = 0; v < versions; v++)
        for (int part = 0; part < family->count; part++)
            rows[v * family->count + part] = make_row(learning, v, family->first + part, part);
    *fit = start_fit(family);
    const bool overruled = fit_family(fit, journey, rows, count);
    Response *response = &journey->model->response;
    memset(response->slope[family->first], 0, family->count * sizeof *response->slope);
    if (event_is_leaving(family->first))
        response->impatience_variance = 0;
    add_coefficients(response, family, fit->coefficients);
    for (int part = 0; part < family->count; part++)
        take_places(journey, family->first + part,
                    &fit->coefficients[SHARED_TERMS + part * EVENT_TERMS]);
    for (uint32_t v = 0; v < versions; v++)
        take_level(journey, family, fit, v, &rows[(size_t)v * family->count]);
    free(rows);
    return overruled;
}

/* How many more would have left, had every level been a little harder. */
static double more_leavers(const Learning *learning, const Response *response)
{
    const Journey *journey = learning->journey;
    double more = 0;
    for (uint32_t v = 0; v < journey->slice->version_count; v++) {
        const double failing = journey->model->levels[v].strain[STRAIN_FAILING];
        const double *count = learning->events->levels[v].count;
        const double spread = failing * (1 - failing);
        const double by_log_odds[STRAIN_COUNT] = {1 - failing, failing, spread, spread};
        for (Strain i = 0; i < STRAIN_COUNT; i++)
            more += by_log_odds[i] * (count[EVENT_GIVE_UP] * (response->slope[EVENT_FAIL][i] +
                                                              response->slope[EVENT_GIVE_UP][i]) +
                                      count[EVENT_STOP] * response->slope[EVENT_STOP][i]);
    }
    return more;
}

static bool is_linked(const Learning *learning)
{
    const Journey *journey = learning->journey;
    const JourneyModel *model = journey->model;
    const double more = more_leavers(learning, &model->response);
    double variance = 0;
    for (int i = 0; i < model->doubt_count; i++)
        variance += pow(more_leavers(learning, &model->doubts[i]) - more, 2);
    int levels = 0;
    for (uint32_t v = 0; v < journey->slice->version_count; v++)
        levels += journey->levels[v].left.seen > 0;
    return levels >= LINK_LEVELS_AT_LEAST && more > CLEARLY * sqrt(variance);
}

/* A family with none keeps rates of 0. */
static bool has_events(const Learning *learning, const Family *family)
{
    double total = 0;
    for (int part = 0; part < family->count; part++)
        total += events_total(learning->events, learning->journey->slice, family->first + part);
    return total > 0;
}

void links_learn(Journey *journey, const Events *events, PlayerMix (*mixes)[EVENT_COUNT])
{
    JourneyModel *model = journey->model;
    const uint32_t versions = journey->slice->version_count;
    const Learning learning = {journey,
                               events,
                               mixes,
                               NEW(uint32_t, versions),
                               NEW(double, versions),
                               NEW(double, versions)};
    find_strains(&learning);
    find_shipped(&learning);
    find_steepness(&learning);
    PoissonFit fits[COUNT_OF(FAMILIES)] = {0};
    bool overruled = false;
    for (size_t i = 0; i < COUNT_OF(FAMILIES); i++)
        if (has_events(&learning, &FAMILIES[i]))
            overruled |= learn_family(&learning, &FAMILIES[i], &fits[i]) &&
                         event_is_leaving(FAMILIES[i].first);
    model->response.linked = true;
    model->doubt_count = 0;
    for (size_t i = 0; i < COUNT_OF(FAMILIES); i++)
        if (fits[i].size)
            add_doubts(model, &FAMILIES[i], &fits[i]);
    for (uint32_t scatter = 0; scatter <= SCATTERS; scatter++) {
        Response *doubt = &model->doubts[model->doubt_count++];
        *doubt = model->response;
        doubt->scatter = scatter;
        doubt->shared_miss = !scatter;
    }
    model->response.linked = is_linked(&learning);
    if (events->leaving)
        journey->link = !model->response.linked ? LINK_NONE
                        : overruled             ? LINK_SHIPPED
                        : journey->shipped      ? LINK_BOTH
                                                : LINK_LEVELS;
    free(learning.groups);
    free(learning.shipped);
    free(learning.steepness);
}
