/* The Gibbs sampler. A sweep draws every player given the versions, then the noise, the players'
 * population, every version given the players, and the versions' population. */
#include <pthread.h>
#include <string.h>

#include "base/memory.h"
#include "players/models/fm.h"

enum {
    WARMING_SWEEPS = 5,
    FEWEST_DRAWS = 8,
    DRAW_BUDGET = 128, /* draws times factors: bounds the model's size and a fold-in's time */

    /* Players are cut into chunks by the data alone, so that rounding is the same on any number of
     * threads. A chunk is large enough to repay its collection, and small enough for sums in single
     * precision. */
    LEAST_CHUNK_WORK = 1 << 18, /* in pairs */
    MOST_CHUNK_WORK = 1 << 20,  /* the more players are sorted together, the more are alike */
    ENOUGH_CHUNKS = 16,         /* to keep the threads busy */
    CHUNK_WORK_PER_VERSION = 256,
    PLAYER_WORK = 128, /* what a player costs besides their pairs */
};

static const double FIRST_FACTOR_SIZE = 0.1; /* libFM's default */

typedef struct {
    const Training *training;
    const Likelihood *likelihood;
    const ParameterOrigin *origin;
    uint64_t seed;
    uint32_t sweep;
    VersionTotals *totals;
    uint32_t *sampled, sampled_count; /* the players with a pair to learn from */
    uint32_t *chunks;                 /* where each starts among those, and then the end */
    size_t chunk_count;
    Members players, versions;

    Draw draw;
    Columns states; /* the sampled players' parameters */
    Prior version_prior;
    double likeness; /* the precision of a change of version, over that of the population */

    double *evidence, *player_sums, loss; /* of this sweep */
} Sampler;

/* The players have the first stream of a sweep, then the versions, then everything else. */
static Random stream(const Sampler *sampler, uint64_t unit)
{
    return random_stream(sampler->seed, sampler->sweep, unit);
}

static Random version_stream(const Sampler *sampler, uint32_t version)
{
    return stream(sampler, (UINT64_C(1) << 32) + version);
}

static bool is_member(const Sampler *sampler, uint32_t player)
{
    const Pairs *pairs = sampler->training->pairs;
    const PairsStart *start = &pairs->starts[player], *end = start + 1;
    bool member = end->cell > start->cell;
    for (uint64_t i = start->odd; !member && i < end->odd; i++)
        member = sampler->likelihood->log_odds || pairs->odd[i].wins;
    return member;
}

typedef struct {
    Run run;
    uint32_t player;
} FirstRun;

static int compare_first_runs(const void *a, const void *b)
{
    const FirstRun *x = a, *y = b;
    if (x->run.first != y->run.first)
        return x->run.first < y->run.first ? -1 : 1;
    if (x->run.length != y->run.length)
        return x->run.length > y->run.length ? -1 : 1;
    return x->player < y->player ? -1 : 1;
}

/* The kernels are fastest where neighbours have played the same versions. */
static void sort_by_first_run(const Pairs *pairs, uint32_t *players, uint32_t count)
{
    FirstRun *sorted = NEW(FirstRun, count);
    for (uint32_t i = 0; i < count; i++) {
        const PairsStart *start = &pairs->starts[players[i]];
        sorted[i] =
            (FirstRun){start->run < start[1].run ? pairs->runs[start->run] : (Run){0}, players[i]};
    }
    qsort(sorted, count, sizeof *sorted, compare_first_runs);
    for (uint32_t i = 0; i < count; i++)
        players[i] = sorted[i].player;
    free(sorted);
}

static void chunk_players(Sampler *sampler)
{
    const Pairs *pairs = sampler->training->pairs;
    const size_t even_share = pairs->starts[pairs->player_count].cell / ENOUGH_CHUNKS;
    const size_t enough = MAX(CLAMP(even_share, LEAST_CHUNK_WORK, MOST_CHUNK_WORK),
                              (size_t)CHUNK_WORK_PER_VERSION * pairs->version_count);
    size_t capacity = 0, work = enough;
    sampler->sampled = NEW(uint32_t, pairs->player_count);
    for (uint32_t player = 0; player < pairs->player_count; player++) {
        if (!is_member(sampler, player))
            continue;
        if (work >= enough && sampler->sampled_count % MOST_LANES == 0) {
            RESERVE(sampler->chunks, capacity, sampler->chunk_count + 2);
            sampler->chunks[sampler->chunk_count++] = sampler->sampled_count;
            work = 0;
        }
        work += PLAYER_WORK + pairs_observed(pairs, player);
        sampler->sampled[sampler->sampled_count++] = player;
        sampler->chunks[sampler->chunk_count] = sampler->sampled_count;
        members_add(&sampler->players, player);
    }
    members_close(&sampler->players, 0);
    for (size_t chunk = 0; chunk < sampler->chunk_count; chunk++)
        sort_by_first_run(pairs, sampler->sampled + sampler->chunks[chunk],
                          sampler->chunks[chunk + 1] - sampler->chunks[chunk]);
}

/* From -1/2 at the first level to 1/2 at the last that was played. */
static void set_progress(const Sampler *sampler, float *progress)
{
    const Item *items = sampler->training->items;
    uint32_t last = 1;
    for (uint32_t v = 0; v < sampler->draw.count; v++)
        if (sampler->origin[v] == ORIGIN_PLAYED)
            last = MAX(last, items[v].position);
    for (uint32_t v = 0; v < sampler->draw.count; v++)
        progress[v] = (float)MIN(items[v].position, last) / (float)last - 0.5F;
}

static void start_versions(Sampler *sampler)
{
    for (uint32_t v = 0; v < sampler->draw.count; v++) {
        if (sampler->origin[v] != ORIGIN_PLAYED)
            continue;
        Random random = version_stream(sampler, v);
        double parameters[MAX_WIDTH] = {0};
        for (int f = 1; f <= sampler->draw.factors; f++)
            parameters[f] = FIRST_FACTOR_SIZE * random_normal(&random);
        draw_set_version(&sampler->draw, v, parameters);
        members_add(&sampler->versions, v);
    }
    /* The paper uses a level's mean attempts, though they count a thin level's luck twice. */
    members_close(&sampler->versions, sampler->likelihood->log_odds
                                          ? members_mean_bit(sampler->training->features)
                                          : 0);
    sampler->likelihood->start(&sampler->draw, sampler->totals);
    if (draw_progress(&sampler->draw))
        set_progress(sampler, draw_progress(&sampler->draw));
}

static void choose_features(Sampler *sampler, ModelKind kind)
{
    const Features *features = kind == MODEL_FM ? NULL : sampler->training->features;
    sampler->players =
        members_new(features && kind == MODEL_FM_FEATURES ? &features->players : NULL);
    sampler->versions = members_new(features ? &features->levels : NULL);
}

static Sampler sampler_new(const Fm *fm, const Training *training)
{
    const ModelOptions *options = &fm->model.options;
    const Pairs *pairs = training->pairs;
    Sampler sampler = {.training = training,
                       .likelihood = fm->likelihood,
                       .origin = fm->model.origin,
                       .seed = (uint64_t)options->seed,
                       .totals = training_totals(pairs),
                       .likeness = 1};
    choose_features(&sampler, options->kind);
    sampler.draw = draw_new(options->factors, sampler.likelihood->log_odds, pairs->version_count,
                            sampler.players.inputs);
    sampler.version_prior = prior_new(1 + options->factors, sampler.versions.inputs);
    sampler.states = columns_new(sampler.draw.width, pairs->player_count);
    sampler.evidence = NEW(double, (size_t)pairs->version_count *draw_evidence_size(&sampler.draw));
    sampler.player_sums = NEW(double, prior_sum_count(&sampler.draw.players));
    chunk_players(&sampler);
    start_versions(&sampler);
    return sampler;
}

static void sampler_free(Sampler *sampler)
{
    free(sampler->totals);
    free(sampler->chunks);
    free(sampler->sampled);
    free(sampler->states.values);
    free(sampler->evidence);
    free(sampler->player_sums);
    members_free(&sampler->players);
    members_free(&sampler->versions);
    prior_free(&sampler->version_prior);
    draw_free(&sampler->draw);
}

/* Each term is first rounded to a multiple of 2^-16. Sums of those are exact up to 2^37, so the
 * chunks may come in any order, and no thread waits for one that the system has put aside. */
static void add_exactly(double *sums, const double *terms, size_t count)
{
    const double rounder = 0x1.8p36;
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        sums[i] += (terms[i] + rounder) - rounder;
}

static void sample_players(Sampler *sampler)
{
    const Draw *draw = &sampler->draw;
    const size_t sum_count = prior_sum_count(&draw->players);
    const size_t evidence_count = (size_t)draw->count * draw_evidence_size(draw);
    memset(sampler->evidence, 0, evidence_count * sizeof(double));
    memset(sampler->player_sums, 0, sum_count * sizeof(double));
    sampler->loss = 0;
    const Kernels *kernels = kernels_best(sampler->likelihood->log_odds);
    pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
#pragma omp parallel if (sampler->chunk_count > 1)
    {
        Pass pass = {draw, sampler->training->pairs, members_row(&sampler->players, 0),
                     .random = stream(sampler, 0), .warming = sampler->sweep <= WARMING_SWEEPS};
        double *evidence = NEW(double, evidence_count);
#pragma omp for schedule(dynamic) nowait
        for (size_t chunk = 0; chunk < sampler->chunk_count; chunk++) {
            const uint32_t first = sampler->chunks[chunk];
            pass_begin(&pass);
            kernels->sample(&pass, sampler->sampled + first, sampler->chunks[chunk + 1] - first,
                            (Columns){sampler->states.values + first, sampler->states.stride});
            memset(evidence, 0, evidence_count * sizeof(double));
            sampler->likelihood->collect(&pass, evidence);
            pthread_mutex_lock(&lock);
            add_exactly(sampler->evidence, evidence, evidence_count);
            add_exactly(sampler->player_sums, pass.population, sum_count);
            add_exactly(&sampler->loss, &pass.loss, 1);
            pthread_mutex_unlock(&lock);
        }
        free(evidence);
        pass_free(&pass);
    }
}

/* The latest played version that this one descends from; NO_ID if there is none. */
static uint32_t played_before(const Sampler *sampler, uint32_t version)
{
    do
        version = sampler->training->items[version].previous;
    while (version != NO_ID && sampler->origin[version] != ORIGIN_PLAYED);
    return version;
}

/* A changed level is expected to be like the version before, which learns nothing in return. */
static void version_belief(const Sampler *sampler, uint32_t version, Belief *belief)
{
    const Prior *prior = &sampler->version_prior;
    const uint32_t before = played_before(sampler, version);
    if (before == NO_ID) {
        prior_belief(prior, members_row(&sampler->versions, version), belief);
        return;
    }
    double mean[MAX_WIDTH];
    draw_get_version(&sampler->draw, before, mean);
    *belief = (Belief){0};
    vector_add(belief->matrix, sampler->likeness, prior->precision, TRIANGLE(prior->width));
    triangle_add_product(belief->vector, belief->matrix, mean, prior->width);
}

static void sample_versions(Sampler *sampler)
{
    Draw *draw = &sampler->draw;
    for (uint32_t v = 0; v < draw->count; v++) {
        if (sampler->origin[v] != ORIGIN_PLAYED)
            continue;
        Random random = version_stream(sampler, v);
        Belief belief;
        double parameters[MAX_WIDTH];
        version_belief(sampler, v, &belief);
        draw_get_version(draw, v, parameters);
        sampler->likelihood->sample_version(
            draw, v, sampler->evidence + (size_t)v * draw_evidence_size(draw), &belief, &random,
            parameters);
        draw_set_version(draw, v, parameters);
    }
}

/* The likeness has a gamma prior with mean 2: a change is about half as varied as the levels. */
static void sample_version_prior(Sampler *sampler, Random *random)
{
    Prior *prior = &sampler->version_prior;
    double *sums = NEW(double, prior_sum_count(prior));
    double shape = 2, rate = 1;
    for (uint32_t v = 0; v < sampler->draw.count; v++) {
        if (sampler->origin[v] != ORIGIN_PLAYED)
            continue;
        double parameters[MAX_WIDTH], earlier[MAX_WIDTH];
        draw_get_version(&sampler->draw, v, parameters);
        prior_observe(prior, members_row(&sampler->versions, v), parameters, sums);
        const uint32_t before = played_before(sampler, v);
        if (before == NO_ID)
            continue;
        draw_get_version(&sampler->draw, before, earlier);
        vector_add(parameters, -1, earlier, prior->width);
        shape += prior->width / 2.0;
        rate += triangle_quadratic(prior->precision, parameters, prior->width) / 2;
    }
    sampler->likeness = random_gamma(random, shape) / rate;
    prior_update(prior, &sampler->versions, sums, random);
    free(sums);
}

static double sweep(Sampler *sampler)
{
    sampler->sweep++;
    Random random = stream(sampler, UINT64_MAX);
    sampler->likelihood->prepare(&sampler->draw);
    sample_players(sampler);
    const double fit =
        sampler->likelihood->finish(&sampler->draw, sampler->totals, sampler->loss, &random);
    prior_update(&sampler->draw.players, &sampler->players, sampler->player_sums, &random);
    sample_version_prior(sampler, &random);
    sample_versions(sampler);
    return fit;
}

bool fm_sample(Fm *fm, const Training *training, Progress *progress, Error *error)
{
    const ModelOptions *options = &fm->model.options;
    const uint32_t sweeps = (uint32_t)options->sweeps, used = sweeps - sweeps / 2;
    const uint32_t affordable =
        CLAMP(DRAW_BUDGET / (1 + options->factors), FEWEST_DRAWS, MAX_DRAWS);
    const uint32_t kept = MIN(used, affordable);
    Trace *trace = &fm->model.trace;
    trace->values = NEW(double, sweeps);
    trace->burn_in = sweeps - used;

    progress_begin(progress, "Training", sweeps);
    Sampler sampler = sampler_new(fm, training);
    do {
        trace->values[trace->count++] = sweep(&sampler);
        if (trace->count == trace->burn_in + (fm->draw_count + 1) * used / kept)
            fm->draws[fm->draw_count++] = draw_copy(&sampler.draw);
    } while (progress_advance(progress, 1) && trace->count < sweeps);
    sampler_free(&sampler);
    return progress_check(progress, error);
}
