#include "moves/model.h"

#include <string.h>

#include "base/memory.h"
#include "base/stats.h"
#include "moves/bought.h"
#include "moves/late_wins.h"
#include "moves/plain_tail.h"
#include "players/models/feature_block.h"

static const double FAST_BOTS = 0.05; /* the paper's best predictor of people's completion rate */

/* The limit that cut a version's attempts short; 0 in an unlimited source. */
static int binding_limit(const Slice *slice, uint32_t version)
{
    return slice->has.limits ? slice->versions[version].limit : 0;
}

static bool logs_only_wins(const Slice *slice)
{
    return slice->has.limits && !slice->has.failures;
}

static Fit fit_version(const Slice *slice, uint32_t version, FitKind kind)
{
    const Histogram *moves = &slice->versions[version].moves;
    const int limit = binding_limit(slice, version);
    if (!slice->has.moves || (!moves->size && moves->attempt_count))
        return fit_absent(STATUS_NO_MOVES);
    return kind == FIT_PAPER || logs_only_wins(slice) ? fit_paper(moves, limit)
                                                      : fit_censored(moves, limit);
}

static LevelFit fit_level(const MoveModel *model, const Slice *bots, uint32_t version)
{
    const Slice *slice = model->slice;
    LevelFit level = {fit_version(slice, version, model->kind), NAN,
                      .bot_fit = fit_absent(STATUS_NO_MOVES)};
    const uint32_t tested = bots && slice->versions[version].live
                                ? slice_find(bots, slice_level_id(slice, version), NULL)
                                : NO_ID;
    if (tested != NO_ID && bots->versions[tested].moves.size > 0) {
        level.bots = &bots->versions[tested].moves;
        level.bot_fit = fit_version(bots, tested, model->kind);
    }
    return level;
}

static void rank_randomness(MoveModel *model)
{
    const Slice *slice = model->slice;
    double *ranks = NEW(double, slice->live_count), ranked = 0;
    for (uint32_t i = 0; i < slice->live_count; i++) {
        const Fit *fit = &model->levels[slice->live[i]].fit;
        ranks[i] = fit->status == STATUS_GOOD || fit->status == STATUS_POOR ? fit->scale : NAN;
        ranked += !isnan(ranks[i]);
    }
    stats_ranks(ranks, slice->live_count, ranks);
    for (uint32_t i = 0; i < slice->live_count; i++)
        model->levels[slice->live[i]].randomness = (ranks[i] - 0.5) / ranked;
    free(ranks);
}

/* The columns with a role say what is wanted of a level, not what it is made of. */
static bool is_trait(const char *column)
{
    return strcmp(column, "move_limit") != 0 && strcmp(column, "order") != 0 &&
           strcmp(column, "target") != 0 && strcmp(column, "label") != 0;
}

static void gather_traits(FeatureBlock *traits, const Slice *slice)
{
    traits->row_count = slice->version_count;
    BlockBuilder builder = {.block = traits};
    uint32_t *rows = NEW(uint32_t, slice->version_count);
    double *limits = NEW(double, slice->version_count);
    for (uint32_t v = 0; v < slice->version_count; v++) {
        rows[v] = slice->versions[v].table_row;
        /* An unplayed level's limit is a placeholder, which must change no forecast. */
        const bool played = slice->versions[v].limit > 0 && slice->versions[v].moves.attempt_count;
        limits[v] = played ? log(slice->versions[v].limit) : NAN;
    }
    const Attributes *table = &slice->game->level_table;
    for (size_t column = 0; column < table->column_count; column++)
        if (is_trait(table->columns[column].name))
            block_add_attribute(&builder, &table->columns[column], rows);
    block_add(&builder, MOVES_LIMIT_TRAIT, limits);
    block_finish(&builder);
    free(limits);
    free(rows);
}

/* A limit that was named but not enforced still has an observed rate, which the curve must meet:
 * so there failures stay failures, and only a level with no limit at all has them censored. */
Cumulative moves_cumulative(const MoveModel *model, uint32_t version, Skill skill)
{
    const Version *level = &model->slice->versions[version];
    if (logs_only_wins(model->slice))
        return (Cumulative){0};
    Histogram moves = moves_histogram(model, version, skill);
    const int reach = level->limit ? MAX(level->limit, level->moves.size - 1) : 0;
    const Cumulative cumulative = cumulative_build(&moves, reach, level->design_effect);
    histogram_free(&moves);
    return cumulative;
}

static void learn_reaction(MoveModel *model, ReactionPrior prior)
{
    const Version *versions = model->slice->versions;
    model->shipped = shipped_find(model->slice);
    for (size_t i = 0; i < model->shipped.count; i++) {
        ShippedChange *change = &model->shipped.items[i];
        change->forward = moves_shifts(model, change->before, versions[change->after].limit);
        change->back = moves_shifts(model, change->after, versions[change->before].limit);
    }
    shipped_learn(&model->shipped, model->slice, prior);
}

static void prepare_forecasts(MoveModel *model)
{
    const Slice *slice = model->slice;
    for (uint32_t v = 0; v < slice->version_count; v++)
        model->cumulatives[v] = moves_cumulative(model, v, SKILL_ALL);
    if (slice->has.limits)
        late_wins_mark_all(model->cumulatives, slice->version_count);
    gather_traits(&model->traits, slice);
    tail_calibrate_all(model->cumulatives, &model->traits, model->tails);
    if (!slice->has.limits && slice->has.moves)
        return;
    Failures failures = failures_measure(slice, model->cumulatives, model->tails);
    plain_tails_fit(model->tails, &failures, slice->version_count, model->plain_tails);
    failures_adjust(&failures, slice->version_count, model->tails);
    bought_adjust(slice, model->cumulatives, model->tails);
    mix_fit_all(slice, model->mixes);
    model->failures_heard = failures.heard;
    learn_reaction(model,
                   (ReactionPrior){failures.inflation, !slice->has.moves,
                                   late_wins_swelling(model->cumulatives, slice->version_count)});
    failures_free(&failures);
}

MoveModel *moves_build(const Slice *slice, const Slice *bots, FitKind kind, Progress *progress,
                       Error *error)
{
    const uint32_t count = slice->version_count;
    MoveModel *model = NEW(MoveModel, 1);
    *model = (MoveModel){slice,
                         kind,
                         NEW(LevelFit, count),
                         .cumulatives = NEW(Cumulative, count),
                         .tails = NEW(Tail, count),
                         .plain_tails = NEW(Tail, count),
                         .mixes = NEW(Mix, count)};
    progress_begin(progress, "Fitting levels", count);
#pragma omp parallel
    {
#pragma omp single nowait
        prepare_forecasts(model);
#pragma omp for schedule(dynamic, 8)
        for (uint32_t v = 0; v < count; v++)
            if (progress_advance(progress, 1))
                model->levels[v] = fit_level(model, bots, v);
    }
    if (!progress_check(progress, error)) {
        moves_free(model);
        return NULL;
    }
    rank_randomness(model);
    moves_guess_new_levels(model);
    return model;
}

void moves_free(MoveModel *model)
{
    if (!model)
        return;
    for (uint32_t v = 0; v < model->traits.row_count; v++)
        cumulative_free(&model->cumulatives[v]);
    feature_block_free(&model->traits);
    free(model->levels);
    free(model->cumulatives);
    free(model->tails);
    free(model->plain_tails);
    shipped_free(&model->shipped);
    free(model->mixes);
    free(model);
}

MovesLeft moves_left(const Version *level)
{
    double wins = 0, sum = 0, squares = 0;
    for (int i = 0; level->limit && i < histogram_find(&level->moves, level->limit + 1); i++) {
        const MoveBin bin = level->moves.bins[i];
        const double count = (double)bin.wins, left = level->limit - bin.move;
        wins += count;
        sum += count * left;
        squares += count * left * left;
    }
    return (MovesLeft){stats_ratio(sum, wins), stats_ratio(squares - sum * sum / wins, wins - 1)};
}

double moves_early_share(const MoveModel *model, uint32_t version)
{
    const Cumulative *level = &model->cumulatives[version];
    if (!level->seen || !binding_limit(model->slice, version))
        return NAN;
    return stats_ratio(cumulative_lost(level, level->seen),
                       cumulative_lost(level, level->seen) + cumulative_open(level));
}

double moves_fast_bots(const MoveModel *model, uint32_t version)
{
    const Fit *fit = &model->levels[version].bot_fit;
    return fit->exists && fit->converged ? fmax(negbin_quantile(fit->curve, FAST_BOTS), 1) : NAN;
}
