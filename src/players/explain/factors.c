#include "players/explain/factors.h"

#include <string.h>

#include "base/memory.h"
#include "players/models/fm.h"

enum { PLAYERS_AT_ONCE = 512, FEWEST_DRAWS_FOR_DOUBT = 5 };

/* Added to the failures of a pass, which are its odds, so that a level that nobody fails has some.
 */
static const double SOME_FAILURES = 0.2;

/* A score in attempts can fall below 1, but the best players still fail this share as often as the
 * average one. */
static const double LEAST_SHARE = 0.1;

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
    free(factors->doubt);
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

/* Writes a draw's factors in a reference's rotation, scale and shift: as the weighted regression of
 * the reference's factors on the draw's loadings. */
static void align(const Draw *draw, Columns reference, const uint32_t *weights, Columns aligned)
{
    const int width = draw->width;
    double gram[TRIANGLE(MAX_WIDTH)] = {0}, maps[MODEL_MAX_FACTORS][MAX_WIDTH] = {{0}};
    double x[MAX_WIDTH];
    for (uint32_t v = 0; v < draw->count; v++) {
        draw_loadings(draw, v, x);
        triangle_add_outer(gram, weights[v], x, width);
        for (int f = 0; f < draw->factors; f++)
            vector_add(maps[f], (double)weights[v] * columns_at(reference, f)[v], x, width);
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
            columns_at(aligned, f)[v] = (float)vector_dot(maps[f], x, width);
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
    const Columns aligned = columns_new(1 + mean.factors, mean.count);
    for (const Draw *draw = fm->draws; draw <= last; draw++) {
        align(draw, columns_from(last->design, 2), weights, aligned);
        for (size_t i = 0; i < mean.factors * aligned.stride; i++)
            draw_column(&mean, 2)[i] += (float)share * aligned.values[i];
    }
    free(aligned.values);
    for (uint32_t v = 0; v < mean.count; v++) {
        double score = 0;
        for (const Draw *draw = fm->draws; draw <= last; draw++)
            score += share * average_player_score(draw, v);
        draw_column(&mean, 0)[v] += (float)(score - average_player_score(&mean, v));
    }
    return mean;
}

/* The root mean square gap between the draws and the canonical factors. A level's w is the average
 * player's score, whose own mean over the draws is taken. */
static float *measure_doubt(const Fm *fm, const FactorTable *levels, int factors)
{
    const size_t count = levels->count, size = count * (1 + factors);
    const Columns aligned = {NEW(float, size), count};
    double *sums = NEW(double, count), *squares = NEW(double, size);
    for (const Draw *draw = fm->draws; draw < fm->draws + fm->draw_count; draw++) {
        align(draw, (Columns){factors_column(levels, 1), count}, levels->observed,
              columns_from(aligned, 1));
        for (uint32_t v = 0; v < count; v++) {
            aligned.values[v] = (float)average_player_score(draw, v);
            sums[v] += aligned.values[v] - levels->values[v];
        }
        for (size_t i = 0; i < size; i++)
            squares[i] += pow(aligned.values[i] - levels->values[i], 2);
    }
    for (size_t i = 0; i < size; i++) {
        const double scatter = squares[i] - (i < count ? sums[i] * sums[i] / fm->draw_count : 0);
        const bool known = fm->draw_count >= FEWEST_DRAWS_FOR_DOUBT && levels->observed[i % count];
        aligned.values[i] = known ? (float)sqrt(fmax(scatter, 0) / (fm->draw_count - 1)) : NAN;
    }
    free(sums);
    free(squares);
    return aligned.values;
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
        float parameters[MAX_WIDTH] = {0};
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
    factors->doubt = measure_doubt(fm, &factors->levels, factors->factors);
    return factors;
}

/* What a change of 1 in the log odds does to a version's score. */
static double odds_unit(const Factors *factors, uint32_t version)
{
    return factors->drift ? 1 : fmax(factors->levels.values[version] - 1, 0) + SOME_FAILURES;
}

double factors_odds(const Factors *factors, uint32_t version, int parameter)
{
    if (parameter == 0 && !factors->drift)
        return log(odds_unit(factors, version));
    return factors_column(&factors->levels, parameter)[version] / odds_unit(factors, version);
}

double factors_odds_doubt(const Factors *factors, uint32_t version, int parameter)
{
    return factors_doubt(factors, version, parameter) / odds_unit(factors, version);
}

TypicalPlayer factors_typical(const Factors *factors, const uint32_t *players, uint32_t count)
{
    TypicalPlayer typical = {0};
    for (uint32_t i = 0; i < count; i++) {
        for (int j = 0; j <= factors->factors; j++)
            typical.values[j] += (double)factors_column(&factors->players, j)[players[i]] / count;
        typical.drift += factors->drift ? (double)factors->drift[players[i]] / count : 0;
    }
    return typical;
}

static double score_of(const Factors *factors, uint32_t version, const TypicalPlayer *player)
{
    double score = factors->levels.values[version] + player->values[0];
    for (int f = 1; f <= factors->factors; f++)
        score += factors_column(&factors->levels, f)[version] * player->values[f];
    return factors->drift ? score + player->drift * factors->progress[version] : score;
}

double factors_log_odds(const Factors *factors, uint32_t version, const TypicalPlayer *player)
{
    const double score = score_of(factors, version, player);
    if (factors->drift)
        return score;
    return log(fmax(score - 1, LEAST_SHARE * odds_unit(factors, version)));
}

double factors_attempts(const Factors *factors, uint32_t version, const TypicalPlayer *player)
{
    const double score = score_of(factors, version, player);
    return factors->drift ? prediction_from_odds(score, 0).attempts : CLAMP(score, 1, ATTEMPTS_CAP);
}
