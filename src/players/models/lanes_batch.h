/* A batch of players, one to a lane: their prior, and the algebra of triangle.h on all at once. */
#ifndef PLAYERS_MODELS_LANES_BATCH_H
#define PLAYERS_MODELS_LANES_BATCH_H

#include "players/models/lanes.h"

#include "base/memory.h"

/* A pivot below this share of its element is what rounding in single precision has left. */
static const float LEAST_PIVOT = 1e-6F;

/* Lanes past `count` hold numbers that mean nothing. */
typedef struct {
    const uint32_t *players;
    uint32_t count, left; /* the second counts the later batches' players too */
    Bits numbers;
    Ints used;
    Floats inputs[FEATURES_LIMIT];
    Floats prior_mean[MAX_WIDTH];
} PlayerBatch;

/* What a player has in the pairs. */
typedef struct {
    const Run *runs, *runs_end;
    const uint8_t *cells;
    const Pair *odd, *odd_end;
} OwnPairs;

INLINE OwnPairs own_pairs(const Pairs *pairs, uint32_t player)
{
    const PairsStart *start = &pairs->starts[player], *end = start + 1;
    return (OwnPairs){pairs->runs + start->run, pairs->runs + end->run, pairs->cells + start->cell,
                      pairs->odd + start->odd, pairs->odd + end->odd};
}

/* Of the next batch's player in this lane, or of the last player. */
INLINE const uint8_t *batch_later_cells(const PlayerBatch *batch, const Pairs *pairs, uint32_t lane)
{
    return pairs->cells + pairs->starts[batch->players[MIN(lane + LANES, batch->left - 1)]].cell;
}

/* Asks for the cells of the next batch's player in this lane, wherever those lie. */
INLINE void batch_prefetch(const PlayerBatch *batch, const Pairs *pairs, uint32_t lane)
{
    enum { CACHE_LINE = 64 };
    if (lane + LANES >= batch->left)
        return;
    const PairsStart *start = &pairs->starts[batch->players[lane + LANES]];
    for (uint64_t cell = start->cell; cell < start[1].cell + CACHE_LINE; cell += CACHE_LINE)
        __builtin_prefetch(pairs->cells + cell);
}

INLINE Floats batch_dot(const Floats *x, const Floats *y, int n)
{
    Floats sum = {0};
    for (int i = 0; i < n; i++)
        sum += x[i] * y[i];
    return sum;
}

/* y = A x */
INLINE void batch_product(Floats *y, const Floats *a, const Floats *x, int n)
{
    for (int i = 0; i < n; a += ++i) {
        y[i] = batch_dot(a, x, i + 1);
        for (int j = 0; j < i; j++)
            y[j] += x[i] * a[j];
    }
}

INLINE void batch_forward(const Floats *l, Floats *x, int n)
{
    for (int i = 0; i < n; l += ++i)
        x[i] = (x[i] - batch_dot(l, x, i)) * l[i];
}

INLINE void batch_backward(const Floats *l, Floats *x, int n)
{
    for (int i = n - 1; i >= 0; i--) {
        const Floats *row = l + TRIANGLE(i);
        x[i] *= row[i];
        for (int j = 0; j < i; j++)
            x[j] -= x[i] * row[j];
    }
}

INLINE void batch_factor(Floats *a, int n)
{
    for (int i = 0; i < n; i++) {
        Floats *row = a + TRIANGLE(i);
        batch_forward(a, row, i);
        const Floats pivot = row[i] - batch_dot(row, row, i);
        const Floats least = LEAST_PIVOT * lanes_abs(row[i]);
        row[i] = 1 / lanes_sqrt(lanes_choose(pivot > least, pivot, least));
    }
}

INLINE void batch_read(Floats *x, Columns columns, uint32_t first, int n)
{
    for (int i = 0; i < n; i++)
        x[i] = READ(columns_at(columns, i) + first);
}

INLINE void batch_write(const Floats *x, Columns columns, uint32_t first, int n)
{
    for (int i = 0; columns.values && i < n; i++)
        WRITE(columns_at(columns, i) + first) = x[i];
}

KERNEL void batch_open(PlayerBatch *batch, const Pass *pass, const uint32_t *players, uint32_t left)
{
    const Prior *prior = &pass->draw->players;
    uint32_t numbers[LANES] = {0};
    batch->players = players;
    batch->left = left;
    batch->count = MIN(left, LANES);
    batch->used = lanes_first(batch->count);
    if (left < LANES)
        players = memcpy(numbers, players, left * sizeof *players);
    batch->numbers = *(const Bits *)players;

    memset(batch->inputs, 0, prior->inputs * sizeof(Floats));
    for (uint32_t lane = 0; pass->features && lane < batch->count; lane++)
        for (int j = 0; j < prior->inputs; j++)
            batch->inputs[j][lane] = pass->features[(size_t)players[lane] * prior->inputs + j];
    for (int i = 0; i < prior->width; i++) {
        Floats mean = lanes_all((float)prior->coefficients[i]);
        for (int j = 0; j < prior->inputs; j++)
            mean += batch->inputs[j] * (float)prior->coefficients[(1 + j) * prior->width + i];
        batch->prior_mean[i] = mean;
    }
}

KERNEL void batch_prior_precision(const Prior *prior, Floats *matrix)
{
    for (int i = 0; i < TRIANGLE(prior->width); i++)
        matrix[i] = lanes_all((float)prior->precision[i]);
}

/* A vector for each term of each player, whose total is that term. */
KERNEL Floats *batch_partial_sums(Pass *pass, int terms)
{
    if (!pass->partial_sums.values)
        pass->partial_sums = columns_new(1, (uint32_t)terms * LANES * LANES);
    return (Floats *)pass->partial_sums.values;
}

/* As prior_observe does for each player. */
KERNEL void batch_observe(const PlayerBatch *batch, const Prior *prior, const Floats *parameters,
                          Floats *sums)
{
    const int width = prior->width;
    Floats kept[MAX_WIDTH];
    for (int i = 0; i < width; i++) {
        kept[i] = lanes_keep(batch->used, parameters[i]);
        for (int j = 0; j <= i; j++)
            *sums++ += kept[i] * kept[j];
    }
    for (int i = 0; i < width; i++) {
        sums[i] += kept[i];
        for (int j = 0; j < prior->inputs; j++)
            sums[(1 + j) * width + i] += kept[i] * batch->inputs[j];
    }
}

/* Draws one batch's parameters, adds them to the versions' sums, and returns their losses. */
typedef Floats BatchSampler(Pass *pass, const PlayerBatch *batch, Floats *parameters);

KERNEL void batches_sample(Pass *pass, const uint32_t *players, uint32_t count, Columns states,
                           BatchSampler *sample)
{
    const Prior *prior = &pass->draw->players;
    Floats *population = (Floats *)columns_new(1, prior_sum_count(prior) * LANES).values;
    Floats parameters[MAX_WIDTH];
    PlayerBatch batch;
    for (uint32_t first = 0; first < count; first += LANES) {
        batch_open(&batch, pass, players + first, count - first);
        batch_read(parameters, states, first, prior->width);
        pass->loss += lanes_total(lanes_keep(batch.used, sample(pass, &batch, parameters)));
        batch_write(parameters, states, first, prior->width);
        batch_observe(&batch, prior, parameters, population);
    }
    for (int i = 0; i < prior_sum_count(prior); i++)
        pass->population[i] += lanes_total(population[i]);
    free(population);
}

/* One player's scores on the versions from `first` on. The first parameter's loading is 1. */
INLINE Floats scores_at(Columns design, uint32_t first, int width, const float *parameters)
{
    Floats sum = READ(design.values + first) + parameters[0];
    UNROLL
    for (int j = 1; j < width; j++)
        sum += parameters[j] * READ(columns_at(design, 1 + j) + first);
    return sum;
}

#endif
