/* fm: the capped attempts are normal around the score. Freudenthaler, Schmidt-Thieme and Rendle,
 * "Bayesian Factorization Machines", but drawing all of a player's parameters at once.
 *
 * Unlike theirs, each version's pairs are weighted by its own variance. That of a hard level is a
 * hundred times an easy one's, and with equal weights the factors learn the hard levels' luck.
 *
 * Given the versions, a player's evidence is the sum over their pairs of x x' and of (y - w) x, for
 * loadings x and target y. Over a run of versions, all but the sum of y x is a difference of prefix
 * sums. The versions' evidence is the mirror image: a player adds a step where a run starts and
 * takes it away where it ends. So only y x reads the pairs. */
#include <string.h>

#include "base/memory.h"
#include "players/models/likelihood.h"

enum { MAX_TERMS = TRIANGLE(MAX_WIDTH) + MAX_WIDTH };

/* A guess at a level's mean or variance counts as this many pairs. */
static const double GUESS_PAIRS = 5;

/* Added to each level's variance, so that a tutorial that few fail does not outweigh the rest. */
static const double LEAST_VARIANCE = 0.1;

/* x x', then -w x. */
static void write_terms(double *terms, const double *x, double w, int width)
{
    for (int i = 0; i < width; i++)
        for (int j = 0; j <= i; j++)
            *terms++ = x[i] * x[j];
    for (int i = 0; i < width; i++)
        *terms++ = -w * x[i];
}

/* A weight is the inverse of the version's variance, drawn towards that of a geometric count with
 * its mean; and that mean is drawn towards the game's. */
static void first_guess(Draw *draw, const VersionTotals *totals)
{
    double sum = 0, won = 0;
    for (uint32_t v = 0; v < draw->count; v++) {
        sum += totals[v].sum;
        won += totals[v].won;
    }
    for (uint32_t v = 0; v < draw->count; v++) {
        const double n = totals[v].won, own = totals[v].sum / fmax(n, 1);
        const double mean = (totals[v].sum + GUESS_PAIRS * sum / won) / (n + GUESS_PAIRS);
        const double scatter = totals[v].squares - n * own * own + GUESS_PAIRS * mean * (mean - 1);
        draw_column(draw, 0)[v] = (float)own;
        draw_weights(draw)[v] =
            (float)(1 / (LEAST_VARIANCE + scatter / (fmax(n - 1, 0) + GUESS_PAIRS)));
    }
}

static void prepare(Draw *draw)
{
    const int size = evidence_size(draw);
    if (!draw->prefix) {
        draw->prefix = NEW(double, ((size_t)draw->count + 1) * size);
        draw->weighted = columns_new(draw->width, draw->count);
    }
    for (uint32_t v = 0; v < draw->count; v++) {
        double x[MAX_WIDTH], *next = draw->prefix + ((size_t)v + 1) * size;
        const double w = draw_loadings(draw, v, x), weight = draw_weights(draw)[v];
        write_terms(next, x, w, draw->width);
        for (int i = 0; i < size; i++)
            next[i] = next[i - size] + weight * next[i];
        for (int j = 0; j < draw->width; j++)
            draw->weighted.values[j * draw->weighted.stride + v] = (float)(weight * x[j]);
    }
}

static void add_range(const Draw *draw, Run run, double *evidence)
{
    const int size = evidence_size(draw);
    const double *from = draw->prefix + (size_t)run.first * size;
    const double *to = from + (size_t)run.length * size;
#pragma omp simd
    for (int i = 0; i < size; i++)
        evidence[i] += to[i] - from[i];
}

static void read_player(const Pass *pass, uint32_t player, double *evidence)
{
    const Draw *draw = pass->draw;
    const Pairs *pairs = pass->pairs;
    const PairsStart *start = &pairs->starts[player], *end = start + 1;
    const uint8_t *cells = pairs->cells + start->cell;
    double *vector = evidence + TRIANGLE(draw->width);
    memset(evidence, 0, evidence_size(draw) * sizeof(double));
    for (uint64_t r = start->run; r < end->run; r++) {
        const Run run = pairs->runs[r];
        const Columns loadings = {draw->weighted.values + run.first, draw->weighted.stride};
        add_range(draw, run, evidence);
        pass->kernels->gather(cells, run.length, loadings, draw->width, vector);
        cells += run.length;
    }
    for (uint64_t i = start->odd; i < end->odd; i++) {
        const Pair pair = pairs->odd[i];
        if (!pair.wins)
            continue;
        double x[MAX_WIDTH];
        draw_loadings(draw, pair.version, x);
        add_range(draw, (Run){pair.version, 1}, evidence);
        vector_add(vector, draw_weights(draw)[pair.version] * pair_target(pair), x, draw->width);
    }
}

static void add_steps(Pass *pass, Run run, const double *terms)
{
    const int size = evidence_size(pass->draw);
    double *from = pass->steps + (size_t)run.first * size, *to = from + (size_t)run.length * size;
#pragma omp simd
    for (int i = 0; i < size; i++) {
        from[i] += terms[i];
        to[i] -= terms[i];
    }
}

static void write_player(Pass *pass, uint32_t player, const double *parameters)
{
    const int width = pass->draw->width;
    const Pairs *pairs = pass->pairs;
    const PairsStart *start = &pairs->starts[player], *end = start + 1;
    const uint8_t *cells = pairs->cells + start->cell;
    double z[MAX_WIDTH], terms[MAX_TERMS];
    float weights[MAX_WIDTH];
    draw_player_loadings(pass->draw, parameters, z);
    write_terms(terms, z, parameters[0], width);
    for (int j = 0; j < width; j++)
        weights[j] = (float)z[j];
    for (uint64_t r = start->run; r < end->run; r++) {
        const Run run = pairs->runs[r];
        const Columns sums = {pass->sums.values + run.first, pass->sums.stride};
        add_steps(pass, run, terms);
        pass->kernels->scatter(cells, run.length, sums, width, weights);
        cells += run.length;
    }
    for (uint64_t i = start->odd; i < end->odd; i++) {
        const Pair pair = pairs->odd[i];
        if (!pair.wins)
            continue;
        const float target = (float)pair_target(pair);
        add_steps(pass, (Run){pair.version, 1}, terms);
        for (int j = 0; j < width; j++)
            pass->sums.values[j * pass->sums.stride + pair.version] += target * weights[j];
    }
}

static void add_evidence(const Draw *draw, double weight, const double *evidence, Belief *belief)
{
    vector_add(belief->matrix, weight * draw->noise, evidence, TRIANGLE(draw->width));
    vector_add(belief->vector, weight * draw->noise, evidence + TRIANGLE(draw->width), draw->width);
}

static void infer(Pass *pass, uint32_t player, Belief *belief, double *parameters)
{
    const int width = pass->draw->width;
    double evidence[MAX_TERMS];
    read_player(pass, player, evidence);
    add_evidence(pass->draw, 1, evidence, belief);
    triangle_factor(belief->matrix, width);
    memcpy(parameters, belief->vector, width * sizeof(double));
    triangle_solve(belief->matrix, parameters, width);
}

/* The loss is the weighted squared error, less the sum of (y - w)^2, which `finish` adds. */
static void sample(Pass *pass, uint32_t player, Belief *prior, Random *random, double *parameters)
{
    const int width = pass->draw->width;
    double evidence[MAX_TERMS];
    read_player(pass, player, evidence);
    add_evidence(pass->draw, 1, evidence, prior);
    belief_draw(prior, width, random, parameters);
    pass->loss += triangle_quadratic(evidence, parameters, width) -
                  2 * vector_dot(evidence + TRIANGLE(width), parameters, width);
    write_player(pass, player, parameters);
}

static void begin(Pass *pass)
{
    const Draw *draw = pass->draw;
    pass->sums = columns_new(draw->width, draw->count);
    pass->steps = NEW(double, ((size_t)draw->count + 1) * evidence_size(draw));
}

static void collect(const Pass *pass, double *evidence)
{
    const Draw *draw = pass->draw;
    const int size = evidence_size(draw);
    double running[MAX_TERMS] = {0};
    for (uint32_t v = 0; v < draw->count; v++, evidence += size) {
        vector_add(running, 1, pass->steps + (size_t)v * size, size);
        vector_add(evidence, 1, running, size);
        for (int j = 0; j < draw->width; j++)
            evidence[TRIANGLE(draw->width) + j] += pass->sums.values[j * pass->sums.stride + v];
    }
}

/* The noise's prior is worth one pair with an error of 1, as in libFM. */
static double finish(Draw *draw, const VersionTotals *totals, double loss, Random *random)
{
    double count = 0;
    for (uint32_t v = 0; v < draw->count; v++) {
        const double w = draw_column(draw, 0)[v];
        loss += draw_weights(draw)[v] *
                (totals[v].squares - 2 * w * totals[v].sum + w * w * totals[v].won);
        count += totals[v].won;
    }
    loss = fmax(loss, 0);
    draw->noise = random_gamma(random, (count + 1) / 2) / ((loss + 1) / 2);
    return sqrt(loss / count);
}

static void sample_version(const Draw *draw, uint32_t version, const double *evidence,
                           Belief *prior, Random *random, double *parameters)
{
    add_evidence(draw, draw_weights(draw)[version], evidence, prior);
    belief_draw(prior, draw->width, random, parameters);
}

const Likelihood likelihood_normal = {
    .start = first_guess,
    .prepare = prepare,
    .infer = infer,
    .sample = sample,
    .begin = begin,
    .collect = collect,
    .finish = finish,
    .sample_version = sample_version,
};
