#include "moves/bought.h"

#include "base/memory.h"
#include "base/stats.h"

/* Willingness to buy differs between levels by at least 10%, since a few players do the buying, and
 * by about 30% until the game says otherwise. These variances are judgements, not fitted. */
static const double LEAST_SCATTER = 0.01;
static const double USUAL_SCATTER = 0.1, USUAL_SCATTER_DOUBT = 0.1;

enum { ROUNDS = 5 };

typedef struct {
    double wins, expected;
    double variance; /* of the log of `expected`, from the tail */
} Purchases;

/* The attempts that would have won on each move past the limit. */
static void expect_wins(const Cumulative *level, const Tail *tail, double wins[BOUGHT_BINS])
{
    const double open = level->seen ? cumulative_open(level) * level->attempts : 0;
    double before = 0;
    for (int past = 1; open > 0 && past < BOUGHT_BINS; past++) {
        const double gain = tail_gain(tail->odds, tail_rise(tail, level->seen + past).size);
        wins[past] = open * (gain - before);
        before = gain;
    }
}

/* False if nobody won with bought moves. */
static bool count_purchases(const Slice *slice, const Cumulative *levels, const Tail *tails,
                            Purchases *purchases)
{
    double *waiting = NEW(double, (size_t)slice->version_count *BOUGHT_BINS);
    double bought[BOUGHT_BINS] = {0}, possible[BOUGHT_BINS] = {0}, all = 0, moves = 0;
    for (uint32_t v = 0; v < slice->version_count; v++) {
        double *wins = waiting + (size_t)v * BOUGHT_BINS;
        expect_wins(&levels[v], &tails[v], wins);
        for (int past = 1; past < BOUGHT_BINS && wins[past] > 0; past++) {
            const double count = (double)slice->versions[v].bought_wins[past];
            purchases[v].wins += count;
            bought[past] += count;
            possible[past] += wins[past];
            all += count;
            moves += count * past;
        }
    }
    for (uint32_t v = 0; all > 0 && v < slice->version_count; v++) {
        const double *wins = waiting + (size_t)v * BOUGHT_BINS;
        for (int past = 1; past < BOUGHT_BINS && wins[past] > 0; past++)
            purchases[v].expected += wins[past] * bought[past] / possible[past];
        const int span = (int)lround(2 * moves / all - 1);
        purchases[v].variance = tail_rise(&tails[v], tails[v].seen + span).log_variance;
    }
    free(waiting);
    return all > 0;
}

/* The variance of the willingness to buy: what chance and the tails leave unexplained. */
static double measure_scatter(const Purchases *purchases, size_t count)
{
    double scatter = USUAL_SCATTER;
    for (int round = 0; round < ROUNDS; round++) {
        double precision = 1 / (USUAL_SCATTER_DOUBT * USUAL_SCATTER_DOUBT),
               pull = precision * USUAL_SCATTER;
        for (const Purchases *level = purchases; level < purchases + count; level++) {
            if (level->expected <= 0)
                continue;
            const double gap = level->wins / level->expected - 1;
            const double explained = 1 / level->expected + level->variance;
            const double weight = 1 / (2 * (explained + scatter) * (explained + scatter));
            pull += weight * (gap * gap - explained);
            precision += weight;
        }
        scatter = fmax(pull / precision, LEAST_SCATTER);
    }
    return scatter;
}

void bought_adjust(const Slice *slice, const Cumulative *levels, Tail *tails)
{
    Purchases *purchases = NEW(Purchases, slice->version_count);
    if (count_purchases(slice, levels, tails, purchases)) {
        const double scatter = measure_scatter(purchases, slice->version_count);
        for (uint32_t v = 0; v < slice->version_count; v++) {
            const Purchases level = purchases[v];
            if (level.expected <= 0)
                continue;
            const double weight = level.variance / (level.variance + scatter + 1 / level.expected);
            tails[v].slope += log1p(weight * (level.wins / level.expected - 1));
            tails[v].variance_kept = 1 - weight;
        }
    }
    free(purchases);
}
