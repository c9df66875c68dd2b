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
    BLOCK = 4,                 /* players who share one reading of the columns */
};

/* Neighbours in a batch. The sampler sorts players by their first run, so that most blocks have
 * nearly all their pairs on the same versions. */
typedef struct {
    OwnPairs own[BLOCK];
    uint32_t count;
    uint32_t first, shared; /* all of a full block begin with so many cells, from that version */
    bool alike;             /* as its batch is */
    const uint8_t *later[BLOCK]; /* the cells of the next batch's players in the same lanes */
} PlayerBlock;

typedef struct {
    PlayerBlock blocks[LANES / BLOCK];

    /* The batch is full, and each player has won the same one run and nothing else, as have all who
     * finish a game. That run's prefix sums and steps are then taken once. */
    bool alike;
} BlockedBatch;

INLINE bool has_only(OwnPairs own, Run run)
{
    return own.runs + 1 == own.runs_end && own.runs->first == run.first &&
           own.runs->length == run.length && own.odd == own.odd_end;
}

INLINE void open_block(PlayerBlock *block, const Pairs *pairs, const PlayerBatch *batch,
                       uint32_t lane)
{
    block->count = MIN(batch->count - lane, BLOCK);
    block->first = 0;
    block->shared = block->count == BLOCK ? UINT32_MAX : 0;
    for (uint32_t p = 0; p < block->count; p++) {
        const OwnPairs own = block->own[p] = own_pairs(pairs, batch->players[lane + p]);
        const Run run = own.runs < own.runs_end ? *own.runs : (Run){0};
        block->first = p ? block->first : run.first;
        block->shared = MIN(block->shared, run.first == block->first ? run.length : 0);
        block->later[p] = batch_later_cells(batch, pairs, lane + p);
    }
}

KERNEL void open_blocks(BlockedBatch *blocked, const Pairs *pairs, const PlayerBatch *batch)
{
    const PlayerBlock *first = blocked->blocks;
    for (uint32_t lane = 0; lane < batch->count; lane += BLOCK)
        open_block(&blocked->blocks[lane / BLOCK], pairs, batch, lane);
    blocked->alike = batch->count == LANES;
    for (uint32_t lane = 0; blocked->alike && lane < LANES; lane++)
        blocked->alike = has_only(blocked->blocks[lane / BLOCK].own[lane % BLOCK],
                                  (Run){first->first, first->shared});
    for (uint32_t lane = 0; lane < batch->count; lane += BLOCK)
        blocked->blocks[lane / BLOCK].alike = blocked->alike;
}

INLINE Floats targets_at(const uint8_t *cells)
{
    return lanes_of_bytes(cells, ATTEMPTS_CAP);
}

/* Zero past the `left` cells that remain. */
INLINE Floats last_targets_at(const uint8_t *cells, size_t left)
{
    return lanes_keep(lanes_first((uint32_t)left), targets_at(cells));
}

/* One vector of the cells that a block shares, for two of its players from `p` on. The sums of
 * more would not all stay in the 16 registers of AVX2. */
INLINE void gather_shared(const PlayerBlock *block, int p, Columns columns, int width, size_t i,
                          Ints kept, Floats sums[BLOCK][GROUP])
{
    const Floats one = targets_at(block->own[p].cells + i);
    const Floats other = targets_at(block->own[p + 1].cells + i);
    __builtin_prefetch(block->later[p / 2] + i);
    UNROLL
    for (int j = 0; j < width; j++) {
        const Floats x = lanes_keep(kept, READ(columns_at(columns, j) + block->first + i));
        sums[p][j] += one * x;
        sums[p + 1][j] += other * x;
    }
}

/* Column j times the targets, into partial[j * LANES + p] for each of the block's players p. */
INLINE void gather(const PlayerBlock *given, Columns columns, int width, Floats *partial)
{
    const PlayerBlock copy = *given, *block = &copy;
    Floats sums[BLOCK][GROUP] = {{{0}}};
    const size_t whole = block->shared - block->shared % LANES;
    UNROLL
    for (int p = 0; p < BLOCK; p += 2) {
        for (size_t i = 0; i < whole; i += LANES)
            gather_shared(block, p, columns, width, i, ~(Ints){0}, sums);
        if (whole < block->shared)
            gather_shared(block, p, columns, width, whole, lanes_first(block->shared % LANES),
                          sums);
    }
    UNROLL
    for (uint32_t p = 0; p < BLOCK; p++) {
        OwnPairs own = block->own[MIN(p, block->count - 1)];
        for (size_t i = block->shared; !block->alike && p < block->count && own.runs < own.runs_end;
             i = 0) {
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

/* Between them, this and gather_shared ask for the later players' cells at an even pace. */
INLINE void scatter_shared(const PlayerBlock *block, Columns columns, int width, size_t i,
                           Ints kept, const float *restrict z)
{
    Floats sums[GROUP];
    __builtin_prefetch(block->later[2 + i / LANES % 2] + i);
    UNROLL
    for (int j = 0; j < width; j++)
        sums[j] = READ(columns_at(columns, j) + block->first + i);
    UNROLL
    for (int p = 0; p < BLOCK; p++) {
        const Floats targets = lanes_keep(kept, targets_at(block->own[p].cells + i));
        UNROLL
        for (int j = 0; j < width; j++)
            sums[j] += targets * z[j * LANES + p];
    }
    UNROLL
    for (int j = 0; j < width; j++)
        WRITE(columns_at(columns, j) + block->first + i) = sums[j];
}

/* Column j gets the targets times z[j * LANES + p], for each of the block's players p. The block is
 * copied, so that the compiler need not fear that the sums overwrite it. */
INLINE void scatter(const PlayerBlock *given, Columns columns, int width, const float *restrict z)
{
    const PlayerBlock copy = *given, *block = &copy;
    const size_t whole = block->shared - block->shared % LANES;
    for (size_t i = 0; i < whole; i += LANES)
        scatter_shared(block, columns, width, i, ~(Ints){0}, z);
    if (whole < block->shared)
        scatter_shared(block, columns, width, whole, lanes_first(block->shared % LANES), z);
    for (uint32_t p = 0; !block->alike && p < block->count; p++) {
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
    for (uint32_t p = 0; !block->alike && p < block->count; p++)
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
    for (uint32_t p = 0; !block->alike && p < block->count; p++)
        write_player(pass, block->own[p], width, terms + p);
    int j = 0;
    for (; j + GROUP <= width; j += GROUP)
        scatter(block, columns_from(pass->sums, j), GROUP, z + j * LANES);
    for (; j < width; j++)
        scatter(block, columns_from(pass->sums, j), 1, z + j * LANES);
}

KERNEL void read_batch(Pass *pass, const PlayerBatch *batch, BlockedBatch *blocked,
                       Floats *evidence)
{
    const int width = pass->draw->width, size = draw_evidence_size(pass->draw);
    Floats *partial = batch_partial_sums(pass, width);
    open_blocks(blocked, pass->pairs, batch);
    if (batch->count < LANES)
        memset(evidence, 0, size * sizeof(Floats));
    if (blocked->alike) {
        read_player(pass->draw, blocked->blocks->own[0], width, (float *)evidence);
        for (int i = 0; i < size; i++)
            evidence[i] = lanes_all(evidence[i][0]);
    }
    for (uint32_t lane = 0; lane < batch->count; lane += BLOCK) {
        const PlayerBlock *block = &blocked->blocks[lane / BLOCK];
        if (width == GROUP)
            read_block(pass->draw, block, GROUP, (float *)evidence + lane, partial + lane);
        else
            read_block(pass->draw, block, width, (float *)evidence + lane, partial + lane);
    }
    for (int j = 0; j < width; j++)
        evidence[TRIANGLE(width) + j] += lanes_totals(partial + j * LANES);
}

KERNEL void write_batch(Pass *pass, const PlayerBatch *batch, const BlockedBatch *blocked,
                        const Floats *parameters)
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
    if (blocked->alike) {
        double totals[MAX_EVIDENCE];
        for (int i = 0; i < TRIANGLE(width) + width; i++)
            totals[i] = lanes_total(terms[i]);
        add_steps(pass->steps, *blocked->blocks->own->runs, TRIANGLE(width) + width, totals);
    }
    for (uint32_t lane = 0; lane < batch->count; lane += BLOCK) {
        const PlayerBlock *block = &blocked->blocks[lane / BLOCK];
        if (width == GROUP)
            write_block(pass, block, GROUP, (float *)terms + lane, (float *)z + lane);
        else
            write_block(pass, block, width, (float *)terms + lane, (float *)z + lane);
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
    BlockedBatch blocked;
    for (uint32_t first = 0; first < count; first += LANES) {
        batch_open(&batch, pass, players + first, count - first);
        read_batch(pass, &batch, &blocked, evidence);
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
    BlockedBatch blocked;
    read_batch(pass, batch, &blocked, evidence);
    weigh_evidence(pass->draw, batch, evidence, factor, parameters);
    for (int i = 0; i < width; i++)
        parameters[i] += lanes_normal(&random, batch->numbers);
    batch_backward(factor, parameters, width);
    write_batch(pass, batch, &blocked, parameters);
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
