/* fm: the capped attempts are normal around the score. Freudenthaler, Schmidt-Thieme and Rendle,
 * "Bayesian Factorization Machines", but drawing all of a player's parameters at once.
 *
 * Unlike theirs, each version's pairs are weighted by its own variance. That of a hard level is a
 * hundred times an easy one's, and with equal weights the factors learn the hard levels' luck. */
#include "base/memory.h"
#include "players/models/likelihood.h"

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
    const int size = draw_evidence_size(draw);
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

static void collect(const Pass *pass, double *evidence)
{
    const Draw *draw = pass->draw;
    const int size = draw_evidence_size(draw);
    double running[MAX_EVIDENCE] = {0};
    for (uint32_t v = 0; v < draw->count; v++, evidence += size) {
        const double *steps = pass->steps + (size_t)v * size;
#pragma omp simd
        for (int i = 0; i < size; i++)
            evidence[i] += running[i] += steps[i];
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
    const double weight = draw_weights(draw)[version] * draw->noise;
    vector_add(prior->matrix, weight, evidence, TRIANGLE(draw->width));
    vector_add(prior->vector, weight, evidence + TRIANGLE(draw->width), draw->width);
    belief_draw(prior, draw->width, random, parameters);
}

const Likelihood likelihood_normal = {
    .start = first_guess,
    .prepare = prepare,
    .collect = collect,
    .finish = finish,
    .sample_version = sample_version,
};
