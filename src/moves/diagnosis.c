#include "moves/diagnosis.h"

#include "base/memory.h"
#include "base/stats.h"
#include "moves/late_wins.h"

static const double NARROW_N = 200; /* the paper's bounds on its clusters */
static const double BOUND_P = 0.0011;

/* Early failures stand out when they pass the game's median by this share of the attempts, and by
 * this many standard errors. */
static const double EARLY_EXCESS = 0.1, SURE = 4;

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
        .early = cumulative->seen ? cumulative->lost[cumulative->seen] : NAN,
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

/* This and the next two take scratch arrays with room for every level. */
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
