/* The paper's naive baseline: every player needs the level's mean attempts. */
#include "base/codec.h"
#include "base/memory.h"
#include "players/models/cold_start.h"
#include "players/models/model_ops.h"

/* A level's own spread counts for half once it has this many pairs; the game's is the rest. */
static const double SPREAD_PAIRS = 50;
static const double WIDEST_VARIANCE = 4;

typedef struct {
    Model model;
    double *attempts, *variance; /* by version; the variance is of the log odds */
} Baseline;

static Baseline *baseline_new(const Model *head)
{
    Baseline *baseline = NEW(Baseline, 1);
    *baseline =
        (Baseline){*head, NEW(double, head->version_count), NEW(double, head->version_count)};
    return baseline;
}

static void baseline_free(Model *model)
{
    Baseline *baseline = (Baseline *)model;
    free(baseline->attempts);
    free(baseline->variance);
    free(baseline);
}

/* Geometric failures F, with log-normal odds of variance s, have E F(F - 1) = 2 exp(s) (E F)^2. */
static double odds_variance(const VersionTotals *totals)
{
    const double failures = totals->sum / totals->won - 1;
    const double falling = (totals->squares - 3 * totals->sum) / totals->won + 2;
    if (failures <= 0 || falling <= 2 * failures * failures)
        return 0;
    return fmin(log(falling / (2 * failures * failures)), WIDEST_VARIANCE);
}

/* Guesses in log attempts, which keeps them positive. */
static Model *complete(Baseline *baseline, const Training *training)
{
    const uint32_t count = baseline->model.version_count;
    const ColdStart start = {.training = training,
                             .origin = baseline->model.origin,
                             .width = 1,
                             .parameters = NEW(double, count),
                             .loadings = &(double){1},
                             .doubt = NEW(double, count)};
    double variances = 0, played = 0;
    for (uint32_t v = 0; v < count; v++)
        if (start.origin[v] == ORIGIN_PLAYED) {
            start.parameters[v] = log(baseline->attempts[v]);
            variances += baseline->variance[v];
            played++;
        }
    cold_start(&start);
    for (uint32_t v = 0; v < count; v++)
        if (start.origin[v] != ORIGIN_PLAYED) {
            const double attempts = exp(fmin(start.parameters[v], log(ATTEMPTS_CAP)));
            const double stretch = attempts / fmax(attempts - 1, 0.5); /* to log odds */
            baseline->attempts[v] = fmax(attempts, 1);
            baseline->variance[v] = variances / played + stretch * stretch * start.doubt[v];
        }
    free(start.parameters);
    free(start.doubt);
    return &baseline->model;
}

static Model *train(const Model *head, const Training *training, Progress *progress, Error *error)
{
    if (!progress_check(progress, error))
        return NULL;
    Baseline *baseline = baseline_new(head);
    VersionTotals *totals = training_totals(training->pairs);
    double pooled = 0, won = 0;
    for (uint32_t v = 0; v < head->version_count; v++)
        if (totals[v].won > 0) {
            pooled += totals[v].won * odds_variance(&totals[v]);
            won += totals[v].won;
        }
    for (uint32_t v = 0; v < head->version_count; v++) {
        const double pairs = totals[v].won;
        if (pairs == 0)
            continue;
        const double own = pairs / (pairs + SPREAD_PAIRS);
        baseline->attempts[v] = totals[v].sum / pairs;
        baseline->variance[v] =
            own * odds_variance(&totals[v]) + (1 - own) * pooled / won + 1 / pairs;
    }
    free(totals);
    return complete(baseline, training);
}

static Profile *fold_in(const Model *model, const Pair *history, size_t count,
                        const float *features)
{
    (void)model, (void)history, (void)count, (void)features;
    return profile_new(0);
}

static Prediction predict(const Model *model, const Profile *profile, uint32_t version)
{
    (void)profile;
    const Baseline *baseline = (const Baseline *)model;
    return prediction_from_mean(baseline->attempts[version], baseline->variance[version]);
}

/* Every version's attempts, then every version's variance, as doubles. */
static void encode(const Model *model, const Training *training, Buffer *out)
{
    (void)training;
    const Baseline *baseline = (const Baseline *)model;
    buffer_add(out, baseline->attempts, model->version_count * sizeof(double));
    buffer_add(out, baseline->variance, model->version_count * sizeof(double));
}

static void read_column(Cursor *in, const Renumbering *versions, double least, double *column)
{
    double *stored = NEW(double, versions->stored_count);
    codec_get_doubles(in, stored, versions->stored_count);
    for (uint32_t v = 0; v < versions->training->pairs->version_count; v++)
        if (versions->stored[v] != NO_ID) {
            column[v] = stored[versions->stored[v]];
            in->failed |= column[v] < least;
        }
    free(stored);
}

static Model *decode(const Model *head, Cursor *in, const Renumbering *versions)
{
    Baseline *baseline = baseline_new(head);
    read_column(in, versions, 1, baseline->attempts);
    read_column(in, versions, 0, baseline->variance);
    if (!in->failed)
        return complete(baseline, versions->training);
    baseline_free(&baseline->model);
    return NULL;
}

const ModelOps model_baseline = {
    .name = "baseline",
    .train = train,
    .fold_in = fold_in,
    .predict = predict,
    .free = baseline_free,
    .encode = encode,
    .decode = decode,
};
