#include "moves/diagnosis.h"

#include <gsl/gsl_sort.h>

#include "base/memory.h"
#include "base/stats.h"
#include "moves/late_wins.h"
#include "players/models/feature_block.h"

static const double NARROW_N = 200; /* the paper's bounds on its clusters */
static const double BOUND_P = 0.0011;

/* Early failures stand out when they pass the game's median by this share of the attempts, and by
 * this many standard errors. */
static const double EARLY_EXCESS = 0.1, SURE = 4;

static const double EXAMPLE_RATES[EXAMPLE_ROWS] = {0.2, 0.4}; /* those of the paper's Fig. 8 */
enum { EXAMPLE_PART = 10 }; /* each row is chosen from the nearest tenth of the levels */

static Cluster cluster_of(const Fit *fit)
{
    if (fit->curve.p < BOUND_P)
        return CLUSTER_BOUND;
    return fit->curve.n > NARROW_N ? CLUSTER_NARROW : CLUSTER_CENTRAL;
}

static LevelDiagnosis diagnose_level(const MoveModel *model, uint32_t version)
{
    const Fit *fit = &model->levels[version].fit;
    const Cumulative *cumulative = &model->cumulatives[version];
    const LateWins late =
        model->slice->has.limits ? late_wins_measure(cumulative) : (LateWins){NAN, false};
    LevelDiagnosis level = {
        version,
        moves_left(&model->slice->versions[version]),
        cluster_of(fit),
        slice_rate(model->slice, version),
        .pile_up = late.ratio,
        .early = cumulative->seen ? cumulative_lost(cumulative, cumulative->seen) : NAN,
    };
    if (late.sure)
        level.deviation = DEVIATION_PILE_UP;
    else if (fit->status == STATUS_POOR)
        level.deviation = DEVIATION_SHAPE;
    return level;
}

static const Fit *fit_of(const Diagnosis *diagnosis, size_t i)
{
    return &diagnosis->model->levels[diagnosis->levels[i].version].fit;
}

/* This and the next few take scratch arrays with room for every level. */
static void find_early_failures(Diagnosis *diagnosis, double *early)
{
    for (size_t i = 0; i < diagnosis->level_count; i++)
        early[i] = diagnosis->levels[i].early;
    const double usual = stats_quantile(early, diagnosis->level_count, 0.5);
    for (size_t i = 0; i < diagnosis->level_count; i++) {
        LevelDiagnosis *level = &diagnosis->levels[i];
        const double attempts = diagnosis->model->cumulatives[level->version].attempts;
        if (level->deviation != DEVIATION_PILE_UP && !isnan(early[i]) &&
            stats_wilson(early[i] * attempts, attempts, SURE).low > usual + EARLY_EXCESS)
            level->deviation = DEVIATION_EARLY;
    }
}

static void relate_parameters(Diagnosis *diagnosis, double *x, double *y)
{
    const size_t count = diagnosis->level_count;
    for (size_t i = 0; i < count; i++) {
        x[i] = diagnosis->levels[i].left.mean;
        y[i] = diagnosis->levels[i].left.variance;
    }
    diagnosis->variance = regression_proportion(x, y, count);
    for (size_t i = 0; i < count; i++) {
        const Fit *fit = fit_of(diagnosis, i);
        const Cluster cluster = diagnosis->levels[i].cluster;
        x[i] = cluster == CLUSTER_CENTRAL ? fit->curve.p : NAN;
        y[i] = log(fit->curve.n);
        diagnosis->clusters[cluster]++;
        diagnosis->converged += fit->converged;
        diagnosis->close += fit->ks < FIT_KS_BOUND;
    }
    diagnosis->scale = regression_line(x, y, count);
}

/* As in the paper, over the fits that converged. */
static void relate_completion(Diagnosis *diagnosis, double *x, double *y)
{
    const size_t count = diagnosis->level_count;
    for (size_t i = 0; i < count; i++) {
        x[i] = diagnosis->levels[i].observed;
        y[i] = fit_of(diagnosis, i)->converged ? fit_of(diagnosis, i)->rate : NAN;
    }
    const Line line = diagnosis->completion = regression_line(x, y, count);
    for (size_t i = 0; i < count; i++) {
        LevelDiagnosis *level = &diagnosis->levels[i];
        level->corrected = stats_ratio(y[i] - line.intercept, line.slope);
        x[i] = fabs(stats_ratio(y[i], level->observed) - 1);
        y[i] = fabs(stats_ratio(level->corrected, level->observed) - 1);
    }
    diagnosis->error_before = stats_quantile(x, count, 0.5);
    diagnosis->error_after = stats_quantile(y, count, 0.5);
}

/* Of the levels nearest to each rate: the best, the median and the worst. No level is shown twice.
 */
static void choose_examples(Diagnosis *diagnosis, double *distances, double *errors)
{
    const size_t count = diagnosis->level_count, near = MAX(count / EXAMPLE_PART, AGREEMENTS);
    size_t *nearest = NEW(size_t, near), *order = NEW(size_t, near), usable = 0;
    bool *open = NEW(bool, count);
    for (size_t i = 0; i < count; i++) {
        const Fit *fit = fit_of(diagnosis, i);
        open[i] = fit->converged && isfinite(fit->rate / diagnosis->levels[i].observed);
        usable += open[i];
    }
    for (int row = 0; row < EXAMPLE_ROWS && usable >= (row + 1) * near; row++) {
        for (size_t i = 0; i < count; i++)
            distances[i] =
                open[i] ? fabs(diagnosis->levels[i].observed - EXAMPLE_RATES[row]) : INFINITY;
        gsl_sort_smallest_index(nearest, near, distances, 1, count);
        for (size_t k = 0; k < near; k++) {
            const size_t i = nearest[k];
            errors[k] = fabs(fit_of(diagnosis, i)->rate / diagnosis->levels[i].observed - 1);
            open[i] = false;
        }
        gsl_sort_index(order, errors, 1, near);
        for (size_t kind = 0; kind < AGREEMENTS; kind++)
            diagnosis->examples[row][kind] =
                &diagnosis->levels[nearest[order[kind * (near - 1) / (AGREEMENTS - 1)]]];
    }
    free(nearest);
    free(order);
    free(open);
}

static void relate_aid(Diagnosis *diagnosis, double *shares, double *failed)
{
    double sums[2] = {0}, counts[2] = {0};
    for (size_t i = 0; i < diagnosis->level_count; i++) {
        const Version *level = &diagnosis->model->slice->versions[diagnosis->levels[i].version];
        const bool bad = fit_of(diagnosis, i)->status != STATUS_GOOD;
        /* An attempt with both is counted twice, which is rare enough to ignore. */
        shares[i] = fmin((double)(level->boosted.attempts + level->bought.attempts) /
                             (double)MAX(level->all_attempts, 1),
                         1);
        failed[i] = bad;
        sums[bad] += shares[i];
        counts[bad]++;
    }
    diagnosis->aid = (AidLink){(int)counts[1],
                               (int)counts[0],
                               stats_ratio(sums[1], counts[1]),
                               stats_ratio(sums[0], counts[0]),
                               {NAN, NAN, NAN}};
    FeatureBlock block = {.row_count = (uint32_t)diagnosis->level_count};
    BlockBuilder builder = {.block = &block};
    block_add(&builder, "aid", shares);
    block_finish(&builder);
    regression_multiple(REGRESSION_LOGISTIC, &block, failed, &diagnosis->aid.effect);
    feature_block_free(&block);
}

static void relate_bots(Diagnosis *diagnosis, double *room, double *odds)
{
    const MoveModel *model = diagnosis->model;
    for (size_t i = 0; i < diagnosis->level_count; i++) {
        const LevelDiagnosis *level = &diagnosis->levels[i];
        const Version *version = &model->slice->versions[level->version];
        const double attempts = (double)version->moves.attempt_count;
        room[i] = log(version->limit / moves_fast_bots(model, level->version));
        odds[i] = stats_log_odds(level->observed * attempts, attempts);
    }
    diagnosis->bots = regression_line(room, odds, diagnosis->level_count);
}

/* The paper maps its own curve, corrected by the trend of Fig. 7. */
static double rate_change(const Diagnosis *diagnosis, size_t i, int limit, int delta)
{
    const MoveModel *model = diagnosis->model;
    const LevelDiagnosis *level = &diagnosis->levels[i];
    const Fit *fit = fit_of(diagnosis, i);
    if (limit + delta < 1)
        return NAN;
    if (model->kind != FIT_PAPER)
        return moves_forecast(model, level->version, limit + delta, SKILL_ALL).rate -
               level->observed;
    const double change = negbin_cdf(fit->curve, limit + delta) - fit->rate;
    return fit->converged ? stats_ratio(change, diagnosis->completion.slope) : NAN;
}

static void map_changes(Diagnosis *diagnosis, Progress *progress)
{
    int counts[MAP_RATES][2 * MAP_REACH + 1] = {0};
    for (size_t i = 0; i < diagnosis->level_count && progress_advance(progress, 1); i++) {
        const LevelDiagnosis *level = &diagnosis->levels[i];
        const int limit = diagnosis->model->slice->versions[level->version].limit;
        if (!limit || isnan(level->observed))
            continue;
        const int bin = MIN((int)(level->observed * MAP_RATES), MAP_RATES - 1);
        for (int column = 0; column <= 2 * MAP_REACH; column++) {
            const double change = rate_change(diagnosis, i, limit, column - MAP_REACH);
            diagnosis->map[bin][column] += isnan(change) ? 0 : change;
            counts[bin][column] += !isnan(change);
        }
    }
    for (int bin = 0; bin < MAP_RATES; bin++) {
        diagnosis->map_levels[bin] = counts[bin][MAP_REACH];
        for (int column = 0; column <= 2 * MAP_REACH; column++)
            diagnosis->map[bin][column] =
                stats_ratio(diagnosis->map[bin][column], counts[bin][column]);
    }
}

static void relate_attributes(Diagnosis *diagnosis)
{
    const FeatureBlock *traits = &diagnosis->model->traits;
    double *failed = NEW(double, traits->row_count), *errors = NEW(double, traits->row_count);
    for (uint32_t v = 0; v < traits->row_count; v++)
        failed[v] = errors[v] = NAN;
    for (size_t i = 0; i < diagnosis->level_count; i++) {
        const LevelDiagnosis *level = &diagnosis->levels[i];
        const Fit *fit = fit_of(diagnosis, i);
        failed[level->version] = fit->status != STATUS_GOOD;
        errors[level->version] = fit->converged ? fit->rate - level->observed : NAN;
    }
    Coefficient on_failure[FEATURES_LIMIT], on_error[FEATURES_LIMIT];
    regression_multiple(REGRESSION_LOGISTIC, traits, failed, on_failure);
    regression_multiple(REGRESSION_LINEAR, traits, errors, on_error);
    diagnosis->effect_count = traits->width;
    diagnosis->effects = NEW(AttributeEffect, traits->width);
    for (int trait = 0; trait < traits->width; trait++)
        diagnosis->effects[trait] =
            (AttributeEffect){traits->names.items[trait], on_failure[trait], on_error[trait]};
    free(failed);
    free(errors);
}

Diagnosis *diagnosis_build(const MoveModel *model, Progress *progress, Error *error)
{
    const Slice *slice = model->slice;
    Diagnosis *diagnosis = NEW(Diagnosis, 1);
    diagnosis->model = model;
    diagnosis->levels = NEW(LevelDiagnosis, slice->live_count);
    for (uint32_t i = 0; i < slice->live_count; i++) {
        const Fit *fit = &model->levels[slice->live[i]].fit;
        if (fit->exists && fit->status != STATUS_FEW)
            diagnosis->levels[diagnosis->level_count++] = diagnose_level(model, slice->live[i]);
    }
    progress_begin(progress, "Diagnosing", diagnosis->level_count);
    double *x = NEW(double, diagnosis->level_count), *y = NEW(double, diagnosis->level_count);
    find_early_failures(diagnosis, x);
    relate_parameters(diagnosis, x, y);
    relate_completion(diagnosis, x, y);
    choose_examples(diagnosis, x, y);
    relate_aid(diagnosis, x, y);
    relate_bots(diagnosis, x, y);
    free(x);
    free(y);
    map_changes(diagnosis, progress);
    relate_attributes(diagnosis);
    if (progress_check(progress, error))
        return diagnosis;
    diagnosis_free(diagnosis);
    return NULL;
}

void diagnosis_free(Diagnosis *diagnosis)
{
    if (!diagnosis)
        return;
    free(diagnosis->levels);
    free(diagnosis->effects);
    free(diagnosis);
}
