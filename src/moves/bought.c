#include "moves/bought.h"

#include "base/memory.h"
#include "base/stats.h"

/* Willingness to buy differs between levels by at least 10%, since a few players do the buying, and
 * by about 30% until the game says otherwise. These variances are judgements, not fitted. */
static const double LEAST_SCATTER = 0.01;
static const double USUAL_SCATTER = 0.1, USUAL_SCATTER_DOUBT = 0.1;

typedef struct {
    double wins, expected;
    int limit; /* up to which most of them are bought */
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
        purchases[v].limit = tails[v].seen + (int)lround(2 * moves / all - 1);
    }
    free(waiting);
    return all > 0;
}

/* The scatter is that of the willingness to buy: what chance and the tails leave unexplained. */
static void hear_purchases(const Purchases *purchases, uint32_t count, Tail *tails)
{
    Gap *gaps = NEW(Gap, count);
    for (uint32_t v = 0; v < count; v++)
        gaps[v] = (Gap){stats_ratio(purchases[v].wins, purchases[v].expected) - 1,
                        1 / purchases[v].expected +
                            tail_rise(&tails[v], purchases[v].limit).log_variance};
    const double scatter =
        scatter_measure(gaps, count, USUAL_SCATTER, USUAL_SCATTER_DOUBT, LEAST_SCATTER);
    for (uint32_t v = 0; v < count; v++)
        if (purchases[v].expected > 0)
            tail_hear(&tails[v], purchases[v].limit,
                      (Gap){gaps[v].size, scatter + 1 / purchases[v].expected});
    free(gaps);
}

void bought_adjust(const Slice *slice, const Cumulative *levels, Tail *tails)
{
    Purchases *purchases = NEW(Purchases, slice->version_count);
    if (count_purchases(slice, levels, tails, purchases))
        hear_purchases(purchases, slice->version_count, tails);
    free(purchases);
}
