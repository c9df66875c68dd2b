/* The players' side of likelihood_normal.c.
 *
 * Given the versions, a player's evidence is the sum over their pairs of x x' and of (y - w) x, for
 * loadings x and target y. Over a run of versions, all but the sum of y x is a difference of prefix
 * sums. The versions' evidence is the mirror image: a player adds a step where a run starts and
 * takes it away where it ends. So only y x reads the pairs. */
#ifndef PLAYERS_MODELS_LANES_NORMAL_H
#define PLAYERS_MODELS_LANES_NORMAL_H

#include "players/models/lanes_batch.h"

enum {
    GROUP = 1 + USUAL_FACTORS, /* columns that share one reading of the cells */
    BLOCK = 4,                 /* players who share one reading of the columns: 12 sums */
};

/* Neighbours in a batch. The sampler sorts players by their first run, so that most blocks have
 * nearly all their pairs on the same versions. */
typedef struct {
    OwnPairs own[BLOCK];
    uint32_t count;
    uint32_t first, shared; /* all of a full block begin with so many cells, from that version */
} PlayerBlock;

INLINE PlayerBlock block_at(const Pass *pass, const PlayerBatch *batch, uint32_t lane)
{
    PlayerBlock block;
    block.count = MIN(batch->count - lane, BLOCK);
    block.first = 0;
    block.shared = block.count == BLOCK ? UINT32_MAX : 0;
    for (uint32_t p = 0; p < block.count; p++) {
        const OwnPairs own = block.own[p] = own_pairs(pass->pairs, batch->players[lane + p]);
        const Run run = own.runs < own.runs_end ? *own.runs : (Run){0};
        block.first = p ? block.first : run.first;
        block.shared = MIN(block.shared, run.first == block.first ? run.length : 0);
    }
    return block;
}

INLINE Floats targets_at(const uint8_t *cells)
{
    return lanes_min(lanes_of_bytes(cells), lanes_all(ATTEMPTS_CAP));
}

/* Zero past the `left` cells that remain. */
INLINE Floats last_targets_at(const uint8_t *cells, size_t left)
{
    return lanes_keep(lanes_first((uint32_t)left), targets_at(cells));
}

/* Column j times the targets, into partial[j * LANES + p] for each of the block's players p. */
INLINE void gather(const PlayerBlock *block, Columns columns, int width, Floats *partial)
{
    Floats sums[BLOCK][GROUP] = {{{0}}};
    for (size_t i = 0; i < block->shared; i += LANES) {
        Floats x[GROUP];
        UNROLL
        for (int j = 0; j < width; j++)
            x[j] = lanes_keep(lanes_first(block->shared - i),
                              READ(columns_at(columns, j) + block->first + i));
        UNROLL
        for (int p = 0; p < BLOCK; p++) {
            const Floats targets = targets_at(block->own[p].cells + i);
            UNROLL
            for (int j = 0; j < width; j++)
                sums[p][j] += targets * x[j];
        }
    }
    UNROLL
    for (uint32_t p = 0; p < BLOCK; p++) {
        OwnPairs own = block->own[MIN(p, block->count - 1)];
        for (size_t i = block->shared; p < block->count && own.runs < own.runs_end; i = 0) {
            for (; i < own.runs->length; i += LANES) {
                const Floats targets = last_targets_at(own.cells + i, own.runs->length - i);
                UNROLL
                for (int j = 0; j < width; j++)
                    sums[p][j] += targets * READ(columns_at(columns, j) + own.runs->first + i);
            }
            own.cells += own.runs++->length;
        }
        UNROLL
        for (int j = 0; j < width; j++)
            partial[j * LANES + p] = sums[p][j];
    }
}

/* Column j gets the targets times z[j * LANES + p], for each of the block's players p. */
INLINE void scatter(const PlayerBlock *block, Columns columns, int width, const float *restrict z)
{
    for (size_t i = 0; i < block->shared; i += LANES) {
        Floats sums[GROUP] = {{0}};
        UNROLL
        for (int p = 0; p < BLOCK; p++) {
            const Floats targets = targets_at(block->own[p].cells + i);
            UNROLL
            for (int j = 0; j < width; j++)
                sums[j] += targets * z[j * LANES + p];
        }
        UNROLL
        for (int j = 0; j < width; j++)
            WRITE(columns_at(columns, j) + block->first + i) +=
                lanes_keep(lanes_first(block->shared - i), sums[j]);
    }
    for (uint32_t p = 0; p < block->count; p++) {
        OwnPairs own = block->own[p];
        for (size_t i = block->shared; own.runs < own.runs_end; i = 0) {
            const Run run = *own.runs++;
            for (; i < run.length; i += LANES) {
                const Floats targets = last_targets_at(own.cells + i, run.length - i);
                UNROLL
                for (int j = 0; j < width; j++)
                    WRITE(columns_at(columns, j) + run.first + i) += targets * z[j * LANES + p];
            }
            own.cells += run.length;
        }
    }
}

INLINE void add_range(const double *prefix, Run run, int size, double *evidence)
{
    const double *from = prefix + (size_t)run.first * size, *to = from + (size_t)run.length * size;
#pragma omp simd
    for (int i = 0; i < size; i++)
        evidence[i] += to[i] - from[i];
}

/* Writes one lane of the evidence, all but the cells' y x. */
INLINE void read_player(const Draw *draw, OwnPairs own, int width, float *lane)
{
    const int size = TRIANGLE(width) + width;
    double evidence[MAX_EVIDENCE];
    memset(evidence, 0, size * sizeof(double));
    for (const Run *run = own.runs; run < own.runs_end; run++)
        add_range(draw->prefix, *run, size, evidence);
    for (const Pair *pair = own.odd; pair < own.odd_end; pair++) {
        if (!pair->wins)
            continue;
        const double target = pair_target(*pair);
        add_range(draw->prefix, (Run){pair->version, 1}, size, evidence);
        UNROLL
        for (int j = 0; j < width; j++)
            evidence[TRIANGLE(width) + j] += target * columns_at(draw->weighted, j)[pair->version];
    }
#pragma GCC unroll 9
    for (int i = 0; i < size; i++)
        lane[i * LANES] = (float)evidence[i];
}

INLINE void read_block(const Draw *draw, const PlayerBlock *block, int width, float *lanes,
                       Floats *partial)
{
    for (uint32_t p = 0; p < block->count; p++)
        read_player(draw, block->own[p], width, lanes + p);
    int j = 0;
    for (; j + GROUP <= width; j += GROUP)
        gather(block, columns_from(draw->weighted, j), GROUP, partial + j * LANES);
    for (; j < width; j++)
        gather(block, columns_from(draw->weighted, j), 1, partial + j * LANES);
}

INLINE void add_steps(double *steps, Run run, int size, const double *terms)
{
    double *from = steps + (size_t)run.first * size, *to = from + (size_t)run.length * size;
#pragma omp simd
    for (int i = 0; i < size; i++) {
        from[i] += terms[i];
        to[i] -= terms[i];
    }
}

/* Adds all but the cells' y z. The lane holds z z' and then -w z, for z = (1, v1, v2, ...). */
INLINE void write_player(Pass *pass, OwnPairs own, int width, const float *lane)
{
    const int size = TRIANGLE(width) + width;
    double terms[MAX_EVIDENCE];
#pragma GCC unroll 9
    for (int i = 0; i < size; i++)
        terms[i] = lane[i * LANES];
    for (const Run *run = own.runs; run < own.runs_end; run++)
        add_steps(pass->steps, *run, size, terms);
    for (const Pair *pair = own.odd; pair < own.odd_end; pair++) {
        if (!pair->wins)
            continue;
        const double target = pair_target(*pair);
        add_steps(pass->steps, (Run){pair->version, 1}, size, terms);
        UNROLL
        for (int i = 0; i < width; i++)
            columns_at(pass->sums, i)[pair->version] += (float)(target * terms[TRIANGLE(i)]);
    }
}

INLINE void write_block(Pass *pass, const PlayerBlock *block, int width, const float *terms,
                        const float *z)
{
    for (uint32_t p = 0; p < block->count; p++)
        write_player(pass, block->own[p], width, terms + p);
    int j = 0;
    for (; j + GROUP <= width; j += GROUP)
        scatter(block, columns_from(pass->sums, j), GROUP, z + j * LANES);
    for (; j < width; j++)
        scatter(block, columns_from(pass->sums, j), 1, z + j * LANES);
}

KERNEL void read_batch(Pass *pass, const PlayerBatch *batch, Floats *evidence)
{
    const int width = pass->draw->width;
    Floats *partial = batch_partial_sums(pass, width);
    if (batch->count < LANES)
        memset(evidence, 0, draw_evidence_size(pass->draw) * sizeof(Floats));
    for (uint32_t lane = 0; lane < batch->count; lane += BLOCK) {
        const PlayerBlock block = block_at(pass, batch, lane);
        for (uint32_t p = 0; p < BLOCK; p++)
            batch_prefetch(batch, pass->pairs, lane + p);
        if (width == GROUP)
            read_block(pass->draw, &block, GROUP, (float *)evidence + lane, partial + lane);
        else
            read_block(pass->draw, &block, width, (float *)evidence + lane, partial + lane);
    }
    for (int j = 0; j < width; j++)
        evidence[TRIANGLE(width) + j] += lanes_totals(partial + j * LANES);
}

KERNEL void write_batch(Pass *pass, const PlayerBatch *batch, const Floats *parameters)
{
    const int width = pass->draw->width;
    Floats terms[MAX_EVIDENCE], z[MAX_WIDTH];
    z[0] = lanes_all(1);
    for (int i = 1; i < width; i++)
        z[i] = parameters[i];
    for (int i = 0; i < width; i++) {
        for (int j = 0; j <= i; j++)
            terms[TRIANGLE(i) + j] = z[i] * z[j];
        terms[TRIANGLE(width) + i] = -parameters[0] * z[i];
    }
    for (uint32_t lane = 0; lane < batch->count; lane += BLOCK) {
        const PlayerBlock block = block_at(pass, batch, lane);
        if (width == GROUP)
            write_block(pass, &block, GROUP, (float *)terms + lane, (float *)z + lane);
        else
            write_block(pass, &block, width, (float *)terms + lane, (float *)z + lane);
    }
}

/* The posterior's precision as L L', and inverse(L) times the precision times its mean. */
KERNEL void weigh_evidence(const Draw *draw, const PlayerBatch *batch, const Floats *evidence,
                           Floats *factor, Floats *pull)
{
    const int width = draw->width;
    const float noise = (float)draw->noise;
    batch_prior_precision(&draw->players, factor);
    batch_product(pull, factor, batch->prior_mean, width);
    for (int i = 0; i < TRIANGLE(width); i++)
        factor[i] += noise * evidence[i];
    for (int i = 0; i < width; i++)
        pull[i] += noise * evidence[TRIANGLE(width) + i];
    batch_factor(factor, width);
    batch_forward(factor, pull, width);
}

KERNEL void normal_infer(Pass *pass, const uint32_t *players, uint32_t count, Columns parameters,
                         Columns factors)
{
    const int width = pass->draw->width;
    Floats evidence[MAX_EVIDENCE], factor[TRIANGLE(MAX_WIDTH)], mean[MAX_WIDTH];
    PlayerBatch batch;
    for (uint32_t first = 0; first < count; first += LANES) {
        batch_open(&batch, pass, players + first, count - first);
        read_batch(pass, &batch, evidence);
        weigh_evidence(pass->draw, &batch, evidence, factor, mean);
        batch_backward(factor, mean, width);
        batch_write(mean, parameters, first, width);
        batch_write(factor, factors, first, TRIANGLE(width));
    }
}

/* The loss is the weighted squared error, less the sum of (y - w)^2, which `finish` adds. */
KERNEL Floats normal_sample_batch(Pass *pass, const PlayerBatch *batch, Floats *parameters)
{
    const int width = pass->draw->width;
    Floats evidence[MAX_EVIDENCE], factor[TRIANGLE(MAX_WIDTH)], product[MAX_WIDTH];
    Random random = pass->random;
    read_batch(pass, batch, evidence);
    weigh_evidence(pass->draw, batch, evidence, factor, parameters);
    for (int i = 0; i < width; i++)
        parameters[i] += lanes_normal(&random, batch->numbers);
    batch_backward(factor, parameters, width);
    write_batch(pass, batch, parameters);
    batch_product(product, evidence, parameters, width);
    return batch_dot(product, parameters, width) -
           2 * batch_dot(evidence + TRIANGLE(width), parameters, width);
}

KERNEL void normal_sample(Pass *pass, const uint32_t *players, uint32_t count, Columns parameters)
{
    batches_sample(pass, players, count, parameters, normal_sample_batch);
}

/* No level takes less than one attempt. */
KERNEL double normal_sum_attempts(const Draw *draw, const float *parameters, const float *weights)
{
    Floats sum = {0};
    for (uint32_t v = 0; v < draw->count; v += LANES)
        sum -= READ(weights + v) *
               lanes_min(-scores_at(draw->design, v, draw->width, parameters), lanes_all(-1));
    return lanes_total(sum);
}

#endif
