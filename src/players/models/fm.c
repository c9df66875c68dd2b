#include "players/models/fm.h"

#include "base/memory.h"
#include "players/models/cold_start.h"

static Fm *fm_new(const Model *head)
{
    Fm *fm = NEW(Fm, 1);
    fm->model = *head;
    fm->likelihood = head->options.kind == MODEL_FM_LOGIT ? &likelihood_logit : &likelihood_normal;
    fm->doubt = NEW(double, head->version_count);
    return fm;
}

static void fm_free(Model *model)
{
    Fm *fm = (Fm *)model;
    for (int d = 0; d < fm->draw_count; d++)
        draw_free(&fm->draws[d]);
    free(fm->doubt);
    free(fm);
}

static void start_cold_versions(Fm *fm, Draw *draw, const Training *training)
{
    double loadings[MAX_WIDTH];
    draw_player_loadings(draw, draw->players.coefficients, loadings);
    const int width = 1 + draw->factors;
    const ColdStart start = {.training = training,
                             .origin = fm->model.origin,
                             .width = width,
                             .parameters = NEW(double, (size_t)draw->count *width),
                             .loadings = loadings,
                             .doubt = NEW(double, draw->count)};
    for (uint32_t v = 0; v < draw->count; v++)
        draw_get_version(draw, v, start.parameters + (size_t)v * width);
    cold_start(&start);
    for (uint32_t v = 0; v < draw->count; v++) {
        draw_set_version(draw, v, start.parameters + (size_t)v * width);
        fm->doubt[v] += start.doubt[v] / fm->draw_count;
    }
    free(start.parameters);
    free(start.doubt);
}

static Model *complete(Fm *fm, const Training *training)
{
    bool cold = false;
    for (uint32_t v = 0; v < fm->model.version_count; v++)
        cold |= fm->model.origin[v] != ORIGIN_PLAYED;
    for (int d = 0; d < fm->draw_count; d++) {
        if (cold)
            start_cold_versions(fm, &fm->draws[d], training);
        fm->likelihood->prepare(&fm->draws[d]);
    }
    return &fm->model;
}

static Model *train(const Model *head, const Training *training, Progress *progress, Error *error)
{
    Fm *fm = fm_new(head);
    if (fm_sample(fm, training, progress, error))
        return complete(fm, training);
    free(fm->model.trace.values);
    fm_free(&fm->model);
    return NULL;
}

static Model *decode(const Model *head, Cursor *in, const Renumbering *versions)
{
    Fm *fm = fm_new(head);
    if (fm_read(fm, in, versions))
        return complete(fm, versions->training);
    fm_free(&fm->model);
    return NULL;
}

/* For each draw, a profile holds the mean of the player's parameters and their factored precision.
 */
static size_t posterior_size(const Draw *draw)
{
    return draw->width + TRIANGLE(draw->width);
}

/* A guessed version would pass its own error on to the player, so its pairs are left out. */
static Pairs usable_pairs(const Model *model, const Pair *history, size_t count)
{
    Pair *usable = NEW(Pair, count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (model->origin[history[i].version] == ORIGIN_PLAYED)
            usable[kept++] = history[i];
    Pairs pairs;
    pairs_init(&pairs, model->version_count);
    pairs_add_player(&pairs, usable, kept);
    free(usable);
    return pairs;
}

static Profile *fold_in(const Model *model, const Pair *history, size_t count,
                        const float *features)
{
    const Fm *fm = (const Fm *)model;
    const int width = fm->draws[0].width;
    const size_t size = posterior_size(&fm->draws[0]);
    Profile *profile = profile_new(size * fm->draw_count);
    Pairs pairs = usable_pairs(model, history, count);
    Pass pass = {.pairs = &pairs, .features = features};
    const Kernels *kernels = kernels_best(fm->likelihood->log_odds);
    const Columns posterior = columns_new((int)size, 1);
    double guess[MAX_WIDTH];
    prior_mean(&fm->draws[0].players, features, guess);
    for (int i = 0; i < width; i++)
        *columns_at(posterior, i) = (float)guess[i];
    for (int d = 0; d < fm->draw_count; d++) {
        pass.draw = &fm->draws[d];
        kernels->infer(&pass, &(uint32_t){0}, 1, posterior, columns_from(posterior, width));
        for (size_t i = 0; i < size; i++)
            profile->values[d * size + i] = *columns_at(posterior, (int)i);
    }
    free(posterior.values);
    pass_free(&pass);
    pairs_free(&pairs);
    return profile;
}

/* A variance in attempts as one in log odds, for log-normal failures. The normal model is as unsure
 * of a tutorial as of any level, which would be an endless ratio: hence the floor. */
static double odds_variance(double attempts, double variance)
{
    const double failures = fmax(attempts - 1, 0.5);
    return log1p(variance / (failures * failures));
}

/* Returns the sum over the draws of the score, and sets that of its expected square. Inlined, so
 * that the usual widths are compiled apart, which is three times as fast. */
static inline __attribute__((always_inline)) double
sum_scores(const Fm *fm, const Profile *profile, uint32_t version, int width, double *squares)
{
    double sum = 0, square_sum = 0;
    for (int d = 0; d < fm->draw_count; d++) {
        const Draw *draw = &fm->draws[d];
        const double *mean = profile->values + (size_t)d * (width + TRIANGLE(width));
        double x[MAX_WIDTH], score = draw_column(draw, 0)[version], variance = 0;
#pragma GCC unroll 4
        for (int i = 0; i < width; i++) {
            const double *row = mean + width + TRIANGLE(i); /* as in triangle_forward */
            const double loading = draw_column(draw, 1 + i)[version];
            score += loading * mean[i];
            x[i] = (loading - vector_dot(row, x, i)) * row[i];
            variance += x[i] * x[i];
        }
        sum += score;
        square_sum += score * score + variance;
    }
    *squares = square_sum;
    return sum;
}

static Prediction predict(const Model *model, const Profile *profile, uint32_t version)
{
    const Fm *fm = (const Fm *)model;
    const int width = fm->draws[0].width;
    double squares;
    const double sum = width == 3   ? sum_scores(fm, profile, version, 3, &squares)
                       : width == 4 ? sum_scores(fm, profile, version, 4, &squares)
                                    : sum_scores(fm, profile, version, width, &squares);
    const double mean = sum / fm->draw_count;
    const double variance = fmax(squares / fm->draw_count - mean * mean, 0) + fm->doubt[version];
    return fm->likelihood->log_odds ? prediction_from_odds(mean, variance)
                                    : prediction_from_mean(mean, odds_variance(mean, variance));
}

#define FM_OPS                                                                                     \
    .factors = true, .train = train, .fold_in = fold_in, .predict = predict, .free = fm_free,      \
    .encode = fm_write, .decode = decode

const ModelOps model_fm = {.name = "fm", FM_OPS};

const ModelOps model_fm_features = {.name = "fm-features", .player_features = true, FM_OPS};

const ModelOps model_fm_logit = {.name = "fm-logit", .censors = true, FM_OPS};
