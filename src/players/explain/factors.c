#include "players/explain/factors.h"

#include <string.h>

#include "base/memory.h"
#include "players/models/fm.h"

enum { PLAYERS_AT_ONCE = 512 };

/* As a share of the pairs: it lets a game have fewer levels than factors. */
static const double ALIGNMENT_RIDGE = 1e-8;

static FactorTable table_of(uint32_t count, int factors)
{
    return (FactorTable){count, NEW(uint32_t, count), NEW(float, count),
                         NEW(float, (size_t)count *(1 + factors))};
}

void factors_free(Factors *factors)
{
    if (!factors)
        return;
    FactorTable *const tables[] = {&factors->levels, &factors->players};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        free(tables[i]->observed);
        free(tables[i]->attempts);
        free(tables[i]->values);
    }
    free(factors->skill);
    free(factors->drift);
    free(factors->progress);
    free(factors);
}

static void observe_levels(const Model *model, const Pairs *pairs, FactorTable *levels)
{
    VersionTotals *totals = training_totals(pairs);
    for (uint32_t v = 0; v < levels->count; v++) {
        if (model->origin[v] == ORIGIN_PLAYED)
            levels->observed[v] = (uint32_t)model_usable_pairs(model->options.kind, &totals[v]);
        levels->attempts[v] = (float)stats_ratio(totals[v].sum, totals[v].won);
    }
    free(totals);
}

/* Adds a share of the draw's factors to the mean's, in the reference's rotation, scale and shift:
 * as the weighted regression of the reference's factors on the draw's loadings. */
static void add_aligned(Draw *mean, const Draw *draw, const Draw *reference,
                        const uint32_t *weights, double share)
{
    const int width = draw->width;
    double gram[TRIANGLE(MAX_WIDTH)] = {0}, maps[MODEL_MAX_FACTORS][MAX_WIDTH] = {{0}};
    double x[MAX_WIDTH];
    for (uint32_t v = 0; v < draw->count; v++) {
        draw_loadings(draw, v, x);
        triangle_add_outer(gram, weights[v], x, width);
        for (int f = 0; f < draw->factors; f++)
            vector_add(maps[f], (double)weights[v] * draw_column(reference, 2 + f)[v], x, width);
    }
    const double ridge = ALIGNMENT_RIDGE * (1 + gram[0]);
    for (int i = 0; i < width; i++)
        gram[TRIANGLE(i) + i] += ridge;
    triangle_factor(gram, width);
    for (int f = 0; f < draw->factors; f++)
        triangle_solve(gram, maps[f], width);
    for (uint32_t v = 0; v < draw->count; v++) {
        draw_loadings(draw, v, x);
        for (int f = 0; f < draw->factors; f++)
            draw_column(mean, 2 + f)[v] += (float)(share * vector_dot(maps[f], x, width));
    }
}

static double average_player_score(const Draw *draw, uint32_t version)
{
    double x[MAX_WIDTH];
    const double w = draw_loadings(draw, version, x);
    return w + vector_dot(x, draw->players.coefficients, draw->width);
}

/* The mean of the draws, in the terms of the last. */
static Draw mean_draw(const Fm *fm, const uint32_t *weights)
{
    const Draw *last = &fm->draws[fm->draw_count - 1];
    const double share = 1.0 / fm->draw_count;
    Draw mean = draw_copy(last);
    memset(draw_column(&mean, 2), 0, mean.factors * mean.design.stride * sizeof(float));
    for (const Draw *draw = fm->draws; draw <= last; draw++)
        add_aligned(&mean, draw, last, weights, share);
    for (uint32_t v = 0; v < mean.count; v++) {
        double score = 0;
        for (const Draw *draw = fm->draws; draw <= last; draw++)
            score += share * average_player_score(draw, v);
        draw_column(&mean, 0)[v] += (float)(score - average_player_score(&mean, v));
    }
    return mean;
}

/* What each player is folded into. */
typedef struct {
    const Fm *fm;
    const Training *training;
    const Kernels *kernels;
    Draw mean;
    Draw played;          /* the same, with no loadings on the versions that are guessed */
    Columns live_weights; /* one column, which adds to 1 */
} Folding;

static Folding folding_new(const Fm *fm, const Training *training, const uint32_t *weights)
{
    Folding folding = {fm, training, kernels_best(fm->likelihood->log_odds),
                       .mean = mean_draw(fm, weights)};
    const uint32_t count = folding.mean.count;
    folding.played = draw_copy(&folding.mean);
    folding.live_weights = columns_new(1, count);
    uint32_t live = 0;
    for (uint32_t v = 0; v < count; v++) {
        live += training->items[v].live;
        for (int j = 1; j <= folding.played.width && !weights[v]; j++)
            draw_column(&folding.played, j)[v] = 0;
    }
    for (uint32_t v = 0; v < count; v++)
        if (training->items[v].live || !live)
            folding.live_weights.values[v] = 1 / (float)(live ? live : count);
    fm->likelihood->prepare(&folding.played);
    return folding;
}

static void observe_player(const Folding *folding, uint32_t player, FactorTable *players)
{
    const Pairs *pairs = folding->training->pairs;
    const PairsStart *start = &pairs->starts[player], *end = start + 1;
    uint32_t cells = 0;
#pragma omp simd reduction(+ : cells)
    for (uint64_t i = start->cell; i < end->cell; i++)
        cells += MIN(pairs->cells[i], ATTEMPTS_CAP);
    double sum = (double)cells, won = (double)(end->cell - start->cell);
    for (uint64_t i = start->odd; i < end->odd; i++)
        if (pairs->odd[i].wins) {
            sum += pair_target(pairs->odd[i]);
            won++;
        }
    players->observed[player] =
        folding->fm->likelihood->log_odds ? (uint32_t)pairs_observed(pairs, player) : (uint32_t)won;
    players->attempts[player] = (float)stats_ratio(sum, won);
}

static void place_player(const Folding *folding, const float *parameters, uint32_t player,
                         Factors *factors)
{
    const Draw *mean = &folding->mean;
    for (int j = 0; j <= mean->factors; j++)
        factors_column(&factors->players, j)[player] = parameters[j];
    if (factors->drift)
        factors->drift[player] = parameters[mean->width - 1];
    factors->skill[player] =
        (float)folding->kernels->sum_attempts(mean, parameters, folding->live_weights.values);
    observe_player(folding, player, &factors->players);
}

static void fold_some(const Folding *folding, uint32_t first, uint32_t count, Factors *factors)
{
    const Draw *mean = &folding->mean;
    const Columns means = columns_new(mean->width, count);
    uint32_t players[PLAYERS_AT_ONCE];
    for (uint32_t i = 0; i < count; i++) {
        double guess[MAX_WIDTH];
        players[i] = first + i;
        prior_mean(&mean->players, training_player_row(folding->training, first + i), guess);
        for (int j = 0; j < mean->width; j++)
            columns_at(means, j)[i] = (float)guess[j];
    }
    Pass pass = {&folding->played, folding->training->pairs,
                 .features = training_player_row(folding->training, 0)};
    folding->kernels->infer(&pass, players, count, means, (Columns){0});
    pass_free(&pass);
    for (uint32_t i = 0; i < count; i++) {
        float parameters[MAX_WIDTH];
        for (int j = 0; j < mean->width; j++)
            parameters[j] = columns_at(means, j)[i];
        place_player(folding, parameters, first + i, factors);
    }
    free(means.values);
}

static void fold_players(const Folding *folding, Factors *factors, Progress *progress)
{
    const uint32_t count = factors->players.count;
    progress_begin(progress, "Placing players", count);
#pragma omp parallel for schedule(dynamic) if (count > PLAYERS_AT_ONCE)
    for (uint32_t first = 0; first < count; first += PLAYERS_AT_ONCE) {
        const uint32_t some = MIN(PLAYERS_AT_ONCE, count - first);
        if (progress_advance(progress, some))
            fold_some(folding, first, some, factors);
    }
}

static void copy_levels(const Draw *mean, Factors *factors)
{
    for (int j = 0; j <= mean->factors; j++)
        memcpy(factors_column(&factors->levels, j), draw_column(mean, j ? 1 + j : 0),
               mean->count * sizeof(float));
    if (draw_progress(mean))
        factors->progress = COPY(float, draw_progress(mean), mean->count);
}

Factors *factors_build(const Model *model, const Training *training, Progress *progress,
                       Error *error)
{
    const ModelOptions *options = &model->options;
    if (!model_has_factors(options->kind)) {
        error_format(error, ERROR_USAGE,
                     "the %s model has no factors; use --model fm, fm-features or fm-logit",
                     model_name(options->kind));
        return NULL;
    }
    const Fm *fm = (const Fm *)model;
    const uint32_t players = training->pairs->player_count;
    Factors *factors = NEW(Factors, 1);
    *factors = (Factors){.kind = options->kind,
                         .factors = options->factors,
                         .levels = table_of(model->version_count, options->factors),
                         .players = table_of(players, options->factors),
                         .skill = NEW(float, players),
                         .drift = fm->likelihood->log_odds ? NEW(float, players) : NULL};
    observe_levels(model, training->pairs, &factors->levels);
    Folding folding = folding_new(fm, training, factors->levels.observed);
    copy_levels(&folding.mean, factors);
    fold_players(&folding, factors, progress);
    draw_free(&folding.mean);
    draw_free(&folding.played);
    free(folding.live_weights.values);
    if (!progress_check(progress, error)) {
        factors_free(factors);
        return NULL;
    }
    factors_make_canonical(factors);
    return factors;
}
