/* The players' side of likelihood_logit.c: Newton's method for a player's mode, and a
 * Metropolis-Hastings draw from the normal distribution that one Newton step suggests. */
#ifndef PLAYERS_MODELS_LANES_LOGIT_H
#define PLAYERS_MODELS_LANES_LOGIT_H

#include "players/models/lanes_batch.h"

enum { NEWTON_STEPS = 50, USUAL_WIDTH = 2 + USUAL_FACTORS, SPREAD_BLOCK = 4 };

/* Of the squared length of a Newton step, in standard deviations: the next would be negligible. */
static const float CLOSE_ENOUGH = 0.01F;

/* A window is one player's pairs on the LANES versions from a multiple of LANES on; a lane with no
 * attempts holds no pair. These are the columns of Pass.unpacked, with a vector for each window.
 * The slope and the curvature are the derivatives of its log likelihood in the log odds, the second
 * negated. There is room for those of two points. */
enum { WINDOW_ATTEMPTS, WINDOW_WINS, WINDOW_SLOPE, WINDOW_CURVATURE, WINDOW_FIRSTS = 6 };

typedef struct {
    Columns columns;
    uint32_t *firsts; /* by window: its first version */
    size_t starts[LANES + 1];
} Windows;

/* The players' posteriors, as seen from one value of their parameters. */
typedef struct {
    Floats parameters[MAX_WIDTH];
    Floats loss, log_posterior;
    Floats factor[TRIANGLE(MAX_WIDTH)]; /* L, where L L' is the negated Hessian */
    Floats pull[MAX_WIDTH];             /* inverse(L) times the gradient */
    Ints second;                        /* the lanes whose derivatives are in the second room */
} Point;

/* Where a version's pair goes, in the last window if that is the player's and covers it, or else in
 * a new one. */
INLINE size_t open_window(Windows *windows, size_t start, size_t *end, uint32_t version)
{
    const uint32_t first = version - version % LANES;
    if (*end == start || windows->firsts[*end - 1] != first) {
        WRITE(columns_at(windows->columns, WINDOW_ATTEMPTS) + *end * LANES) = (Floats){0};
        WRITE(columns_at(windows->columns, WINDOW_WINS) + *end * LANES) = (Floats){0};
        windows->firsts[(*end)++] = first;
    }
    return (*end - 1) * LANES + version % LANES;
}

/* In version order, since a run's last vector writes zeros after it. Returns the windows' end. */
INLINE size_t unpack_player(Windows *windows, OwnPairs own, size_t start)
{
    float *attempts = columns_at(windows->columns, WINDOW_ATTEMPTS);
    float *wins = columns_at(windows->columns, WINDOW_WINS);
    size_t end = start;
    while (own.runs < own.runs_end || own.odd < own.odd_end) {
        if (own.odd < own.odd_end &&
            (own.runs == own.runs_end || own.odd->version < own.runs->first)) {
            const size_t at = open_window(windows, start, &end, own.odd->version);
            attempts[at] = (float)own.odd->attempts;
            wins[at] = (float)own.odd++->wins;
            continue;
        }
        const Run run = *own.runs++;
        const size_t at = open_window(windows, start, &end, run.first);
        const size_t reach = run.length + at % LANES;
        size_t i = 0;
        for (; i + LANES <= run.length; i += LANES) {
            WRITE(attempts + at + i) = lanes_of_bytes(own.cells + i, UINT8_MAX);
            WRITE(wins + at + i) = lanes_all(1);
        }
        for (; i < reach; i += LANES) {
            const Ints held = lanes_first(run.length - MIN(i, run.length));
            WRITE(attempts + at + i) = lanes_keep(held, lanes_of_bytes(own.cells + i, UINT8_MAX));
            WRITE(wins + at + i) = lanes_keep(held, lanes_all(1));
        }
        for (i = LANES; i < reach; i += LANES)
            windows->firsts[end++] = run.first - run.first % LANES + i;
        own.cells += run.length;
    }
    return end;
}

KERNEL Windows unpack_batch(Pass *pass, const PlayerBatch *batch)
{
    size_t most = 1;
    for (uint32_t lane = 0; lane < batch->count; lane++) {
        const PairsStart *start = &pass->pairs->starts[batch->players[lane]], *end = start + 1;
        most += MIN((end->cell - start->cell) / LANES + 2 * (end->run - start->run) + end->odd -
                        start->odd,
                    pass->draw->count / LANES + 1);
    }
    if (most * LANES > pass->unpacked.stride) {
        free(pass->unpacked.values);
        pass->unpacked = columns_new(WINDOW_FIRSTS + 1, (uint32_t)(most + most / 4) * LANES);
    }
    Windows windows = {pass->unpacked, (uint32_t *)columns_at(pass->unpacked, WINDOW_FIRSTS), {0}};
    for (uint32_t lane = 0; lane < batch->count; lane++)
        windows.starts[lane + 1] = unpack_player(
            &windows, own_pairs(pass->pairs, batch->players[lane]), windows.starts[lane]);
    return windows;
}

/* One lane's windows, with the room for one point's derivatives. */
typedef struct {
    const Floats *attempts, *wins;
    Floats *slopes, *curvatures;
    const uint32_t *firsts;
    size_t count;
} OwnWindows;

INLINE OwnWindows own_windows(const Windows *windows, const Point *point, uint32_t lane)
{
    const size_t start = windows->starts[lane];
    const Columns own = {windows->columns.values + start * LANES, windows->columns.stride};
    const int room = point->second[lane] ? 2 : 0;
    return (OwnWindows){(Floats *)columns_at(own, WINDOW_ATTEMPTS),
                        (Floats *)columns_at(own, WINDOW_WINS),
                        (Floats *)columns_at(own, WINDOW_SLOPE + room),
                        (Floats *)columns_at(own, WINDOW_CURVATURE + room),
                        windows->firsts + start,
                        windows->starts[lane + 1] - start};
}

/* With e = exp(-|score|), the likelier outcome has chance 1 / (1 + e), and the other, a surprise,
 * has e / (1 + e). Three short loops: in one long one the processor waits on each chain of results.
 */
INLINE Floats fit_windows(OwnWindows own, Columns design, int width, const float *parameters)
{
    for (size_t b = 0; b < own.count; b++)
        own.slopes[b] = scores_at(design, own.firsts[b], width, parameters);
    for (size_t b = 0; b < own.count; b++)
        own.curvatures[b] = lanes_decay(own.slopes[b]);
    Floats loss = {0};
    for (size_t b = 0; b < own.count; b++) {
        const Floats attempts = own.attempts[b], scores = own.slopes[b], e = own.curvatures[b];
        const Floats surprises =
            lanes_choose((Ints)scores >> 31, attempts - own.wins[b], own.wins[b]);
        const Floats likelier = 1 / (1 + e), expected = attempts * e * likelier;
        own.slopes[b] = (Floats)((Ints)(expected - surprises) ^ ((Ints)scores & INT32_MIN));
        own.curvatures[b] = expected * likelier;
        loss += attempts * lanes_rough_log_one_plus(e) + surprises * lanes_abs(scores);
    }
    return loss;
}

/* Rows `from` up to `to` of the negated Hessian, and those elements of the gradient. */
INLINE void sum_rows(OwnWindows own, Columns design, int width, int from, int to, Floats *partial)
{
    Floats hessian[TRIANGLE(MAX_WIDTH)], gradient[MAX_WIDTH], x[MAX_WIDTH];
    UNROLL
    for (int i = from; i < to; i++) {
        gradient[i] = (Floats){0};
        UNROLL
        for (int j = 0; j <= i; j++)
            hessian[TRIANGLE(i) + j] = (Floats){0};
    }
    for (size_t b = 0; b < own.count; b++) {
        x[0] = lanes_all(1);
        UNROLL
        for (int i = 1; i < to; i++)
            x[i] = READ(columns_at(design, 1 + i) + own.firsts[b]);
        UNROLL
        for (int i = from; i < to; i++) {
            gradient[i] += own.slopes[b] * x[i];
            UNROLL
            for (int j = 0; j <= i; j++)
                hessian[TRIANGLE(i) + j] += own.curvatures[b] * x[i] * x[j];
        }
    }
    UNROLL
    for (int i = from; i < to; i++) {
        partial[(TRIANGLE(width) + i) * LANES] = gradient[i];
        UNROLL
        for (int j = 0; j <= i; j++)
            partial[(TRIANGLE(i) + j) * LANES] = hessian[TRIANGLE(i) + j];
    }
}

/* The partial sums get the negated Hessian as a triangle, the gradient, and the loss. Sixteen
 * registers do not hold all the usual rows at once. */
INLINE void fit_player(OwnWindows own, Columns design, int width, const float *lane,
                       Floats *partial)
{
    float parameters[MAX_WIDTH];
    UNROLL
    for (int j = 0; j < width; j++)
        parameters[j] = lane[j * LANES];
    partial[(TRIANGLE(width) + width) * LANES] = fit_windows(own, design, width, parameters);
    sum_rows(own, design, width, 0, LANES < MOST_LANES ? width - 1 : width, partial);
    if (LANES < MOST_LANES)
        sum_rows(own, design, width, width - 1, width, partial);
}

/* Apart, so that the compiler sees only constant places in the sums, and keeps them in registers.
 */
KERNEL __attribute__((noinline)) void fit_usual_player(const OwnWindows *own, Columns design,
                                                       const float *lane, Floats *partial)
{
    fit_player(*own, design, USUAL_WIDTH, lane, partial);
}

/* Fills in the rest of a point from its parameters, in the lanes that are wanted. */
KERNEL void evaluate(Pass *pass, const PlayerBatch *batch, const Windows *windows, Ints wanted,
                     Point *point)
{
    const Draw *draw = pass->draw;
    const int width = draw->width, size = TRIANGLE(width) + width;
    Floats *partial = batch_partial_sums(pass, size + 1), back[MAX_WIDTH];
    for (uint32_t lane = 0; lane < batch->count; lane++) {
        const OwnWindows own = own_windows(windows, point, lane);
        const float *parameters = (const float *)point->parameters + lane;
        if (wanted[lane] && width == USUAL_WIDTH)
            fit_usual_player(&own, draw->design, parameters, partial + lane);
        else if (wanted[lane])
            fit_player(own, draw->design, width, parameters, partial + lane);
    }
    for (int i = 0; i < width; i++)
        back[i] = batch->prior_mean[i] - point->parameters[i];
    batch_prior_precision(&draw->players, point->factor);
    batch_product(point->pull, point->factor, back, width);
    point->loss = lanes_totals(partial + size * LANES);
    point->log_posterior = -point->loss - batch_dot(point->pull, back, width) / 2;
    for (int i = 0; i < TRIANGLE(width); i++)
        point->factor[i] += lanes_totals(partial + i * LANES);
    for (int i = 0; i < width; i++)
        point->pull[i] += lanes_totals(partial + (TRIANGLE(width) + i) * LANES);
    batch_factor(point->factor, width);
    batch_forward(point->factor, point->pull, width);
}

/* `there` comes in holding a way, and moves from `here` by inverse(L') times that. */
INLINE void step_from(const Point *here, int width, Point *there)
{
    batch_backward(here->factor, there->parameters, width);
    for (int i = 0; i < width; i++)
        there->parameters[i] += here->parameters[i];
    there->second = ~here->second;
}

KERNEL void move_to(Point *here, const Point *there, Ints moving, int width)
{
    for (int i = 0; i < width; i++) {
        here->parameters[i] = lanes_choose(moving, there->parameters[i], here->parameters[i]);
        here->pull[i] = lanes_choose(moving, there->pull[i], here->pull[i]);
    }
    for (int i = 0; i < TRIANGLE(width); i++)
        here->factor[i] = lanes_choose(moving, there->factor[i], here->factor[i]);
    here->loss = lanes_choose(moving, there->loss, here->loss);
    here->log_posterior = lanes_choose(moving, there->log_posterior, here->log_posterior);
    here->second ^= moving;
}

/* Newton's method, halving any step that does not climb. `there` is room to work in. */
KERNEL void climb(Pass *pass, const PlayerBatch *batch, const Windows *windows, Point *here,
                  Point *there)
{
    const int width = pass->draw->width;
    for (int step = 0; step < NEWTON_STEPS; step++) {
        const Ints far = batch->used & (batch_dot(here->pull, here->pull, width) >= CLOSE_ENOUGH);
        if (!lanes_any(far))
            return;
        memcpy(there->parameters, here->pull, width * sizeof(Floats));
        step_from(here, width, there);
        evaluate(pass, batch, windows, far, there);
        for (int i = 0; i < width; i++)
            here->pull[i] = lanes_choose(far, here->pull[i] / 2, here->pull[i]);
        move_to(here, there, far & (there->log_posterior > here->log_posterior), width);
    }
}

/* Laplace's approximation. */
KERNEL void logit_infer(Pass *pass, const uint32_t *players, uint32_t count, Columns parameters,
                        Columns factors)
{
    const int width = pass->draw->width;
    Point here, there;
    PlayerBatch batch;
    for (uint32_t first = 0; first < count; first += LANES) {
        batch_open(&batch, pass, players + first, count - first);
        const Windows windows = unpack_batch(pass, &batch);
        batch_read(here.parameters, parameters, first, width);
        here.second = (Ints){0};
        evaluate(pass, &batch, &windows, batch.used, &here);
        climb(pass, &batch, &windows, &here, &there);
        memcpy(there.parameters, here.pull, width * sizeof(Floats));
        step_from(&here, width, &there);
        batch_write(there.parameters, parameters, first, width);
        batch_write(here.factor, factors, first, TRIANGLE(width));
    }
}

/* The log of the ratio of the densities with which each point proposes the other. `noise` is what
 * took `here` to `there`. */
INLINE Floats log_proposal_ratio(const Point *here, const Point *there, const Floats *noise,
                                 int width)
{
    Floats back[MAX_WIDTH], determinants = lanes_all(1);
    for (int i = 0; i < width; i++) {
        const Floats *row = there->factor + TRIANGLE(i);
        const Floats move = here->parameters[i] - there->parameters[i];
        for (int j = 0; j < i; j++)
            back[j] += move * row[j];
        back[i] = move / row[i] - there->pull[i];
        determinants *= here->factor[TRIANGLE(i) + i] / row[i];
    }
    return lanes_log(determinants) +
           (batch_dot(noise, noise, width) - batch_dot(back, back, width)) / 2;
}

/* Adds curvature times z z' to the first triangle of columns, and slope times z to the next, for
 * z = (1, v1, v2, ...): the windows from `from` up to `to`, which all these players share. */
INLINE void spread(const OwnWindows *own, int players, size_t from, size_t to, Columns sums,
                   int width, const float *restrict terms)
{
    const int size = TRIANGLE(width) + width;
    for (size_t b = from; b < to; b++) {
        const uint32_t first = own->firsts[b];
        Floats slopes[SPREAD_BLOCK], curvatures[SPREAD_BLOCK];
        UNROLL
        for (int p = 0; p < players; p++) {
            slopes[p] = own[p].slopes[b];
            curvatures[p] = own[p].curvatures[b];
        }
#pragma GCC unroll 9
        for (int i = 0; i < size; i++) {
            Floats sum = READ(columns_at(sums, i) + first);
            UNROLL
            for (int p = 0; p < players; p++)
                sum += (i < TRIANGLE(width) ? curvatures[p] : slopes[p]) * terms[i * LANES + p];
            WRITE(columns_at(sums, i) + first) = sum;
        }
    }
}

/* Neighbours mostly have their windows on the same versions, and then share each sum's reading. */
INLINE void spread_block(const OwnWindows *own, int count, Columns sums, int width,
                         const float *terms)
{
    size_t shared = count == SPREAD_BLOCK ? own->count : 0;
    for (int p = 1; p < count; p++) {
        shared = MIN(shared, own[p].count);
        if (memcmp(own->firsts, own[p].firsts, shared * sizeof *own->firsts) != 0)
            shared = 0;
    }
    spread(own, SPREAD_BLOCK, 0, shared, sums, width, terms);
    for (int p = 0; p < count; p++)
        spread(own + p, 1, shared, own[p].count, sums, width, terms + p);
}

KERNEL void spread_batch(Pass *pass, const PlayerBatch *batch, const Windows *windows,
                         const Point *point)
{
    const int width = 1 + pass->draw->factors;
    Floats terms[MAX_EVIDENCE], *z = terms + TRIANGLE(width);
    for (int i = 0; i < width; i++) {
        z[i] = i ? point->parameters[i] : lanes_all(1);
        for (int j = 0; j <= i; j++)
            terms[TRIANGLE(i) + j] = z[i] * z[j];
    }
    for (uint32_t lane = 0; lane < batch->count; lane += SPREAD_BLOCK) {
        const int count = (int)MIN(batch->count - lane, SPREAD_BLOCK);
        OwnWindows own[SPREAD_BLOCK];
        for (int p = 0; p < count; p++) {
            batch_prefetch(batch, pass->pairs, lane + p);
            own[p] = own_windows(windows, point, lane + p);
        }
        if (width == 1 + USUAL_FACTORS)
            spread_block(own, count, pass->sums, 1 + USUAL_FACTORS, (float *)terms + lane);
        else
            spread_block(own, count, pass->sums, width, (float *)terms + lane);
    }
}

/* From far out in a tail the rule refuses nearly every move, so a warming pass starts at the mode.
 */
KERNEL Floats logit_sample_batch(Pass *pass, const PlayerBatch *batch, Floats *parameters)
{
    const int width = pass->draw->width;
    const Windows windows = unpack_batch(pass, batch);
    Point here, there;
    memcpy(here.parameters, parameters, width * sizeof(Floats));
    here.second = (Ints){0};
    evaluate(pass, batch, &windows, batch->used, &here);
    if (pass->warming)
        climb(pass, batch, &windows, &here, &there);

    Random random = pass->random;
    Floats noise[MAX_WIDTH];
    for (int i = 0; i < width; i++) {
        noise[i] = lanes_normal(&random, batch->numbers);
        there.parameters[i] = here.pull[i] + noise[i];
    }
    step_from(&here, width, &there);
    evaluate(pass, batch, &windows, batch->used, &there);
    const Floats log_odds =
        there.log_posterior - here.log_posterior + log_proposal_ratio(&here, &there, noise, width);
    move_to(&here, &there, lanes_log(lanes_uniform(&random, batch->numbers)) < log_odds, width);

    spread_batch(pass, batch, &windows, &here);
    memcpy(parameters, here.parameters, width * sizeof(Floats));
    return here.loss;
}

KERNEL void logit_sample(Pass *pass, const uint32_t *players, uint32_t count, Columns parameters)
{
    batches_sample(pass, players, count, parameters, logit_sample_batch);
}

/* 1 + q + ... + q^(cap - 1), where q is the chance of failing, as a product. */
KERNEL double logit_sum_attempts(const Draw *draw, const float *parameters, const float *weights)
{
    _Static_assert(ATTEMPTS_CAP == 30, "the sum below has 2 * 3 * 5 terms");
    Floats sum = {0};
    for (uint32_t v = 0; v < draw->count; v += LANES) {
        const Floats scores = scores_at(draw->design, v, draw->width, parameters);
        const Floats e = lanes_decay(scores);
        const Floats q = lanes_choose((Ints)scores >> 31, e, lanes_all(1)) / (1 + e);
        const Floats q2 = q * q, q6 = q2 * q2 * q2;
        sum += READ(weights + v) * (1 + q) * (1 + q2 * (1 + q2)) *
               (1 + q6 * (1 + q6 * (1 + q6 * (1 + q6))));
    }
    return lanes_total(sum);
}

#endif
