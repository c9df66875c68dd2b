#include "moves/late_wins.h"

#include <gsl/gsl_cdf.h>

#include "base/memory.h"
#include "base/stats.h"

enum { LAST_MOVES = 2, MOVES_BEFORE = 2 * LAST_MOVES, LUMPY_MOVES = 6 };

/* The least ratios that count: a judgement, above the 1.1 or so that a smooth tail can give. */
static const double LEVEL_RATIO = 1.3, GAME_RATIO = 1.2;

/* Standard errors. The chance of four is 1 in 30,000, so thousands of levels raise no false alarm.
 */
static const double SURE = 4;

/* With no spare moves used, the probit's slope just before the last moves was 0.95 to 1.1 times
 * that further back. Beyond that, the true effect of a change fell with about this power of the
 * ratio. Both come from three simulated games, in which 20 to 90% of the winners used spare moves
 * up. */
static const double USUAL_STEEPENING = 1.05, SWELLING_POWER = 1.6, MOST_SWELLING = 0.6;

typedef struct {
    double last, before; /* wins */
    double nearer;       /* those of `before` in its later half */
    double expected;     /* on the last moves, had the odds gone on rising as before */
    double lumps; /* the variance that a lumpy histogram adds to a count as large as `last` */
} Ending;

static double slope(const Cumulative *level, int from, int to)
{
    return (cumulative_odds(level, to) - cumulative_odds(level, from)) /
           log((to + 0.5) / (from + 0.5));
}

static double wins_between(const Cumulative *level, int from, int to)
{
    return level->attempts * (cumulative_won(level, to) - cumulative_won(level, from));
}

/* The relative variance of one move's wins about its neighbours' mean, beyond Poisson's. */
static double measure_lumpiness(const Cumulative *level, int end)
{
    double excess = 0, squares = 1;
    for (int move = MAX(end - LUMPY_MOVES, 2); move < end; move++) {
        const double mean = wins_between(level, move - 2, move + 1) / 3;
        const double gap = wins_between(level, move - 1, move) - mean;
        excess += 1.5 * gap * gap - mean;
        squares += mean * mean;
    }
    return fmax(excess / squares, 0);
}

/* All zero for a level with too few moves past its first win. */
static Ending measure_ending(const Cumulative *level)
{
    const int seen = level->seen, split = seen - LAST_MOVES, first = split - MOVES_BEFORE;
    if (first <= 0 || cumulative_won(level, first - 1) <= 0)
        return (Ending){0};
    Ending ending = {wins_between(level, split, seen), wins_between(level, first, split),
                     .nearer = wins_between(level, split - LAST_MOVES, split)};
    ending.lumps = measure_lumpiness(level, split) / LAST_MOVES * ending.last * ending.last;
    const double p = stats_logistic(cumulative_odds(level, split));
    const double exposure = ending.last > 0
                                ? ending.last / slope(level, split, seen)
                                : cumulative_contenders(level) * p * (1 - p) * LAST_MOVES / split;
    ending.expected = exposure * slope(level, first, split);
    return ending;
}

/* Where nearly all win, the odds soar even over a flat histogram. That is no pile, so the wins must
 * also stand above where their own counts were heading. */
static LateWins judge(Ending ending, double least)
{
    const double farther = ending.before - ending.nearer, trend = fmin(ending.nearer / farther, 1);
    const double ratio =
        ending.expected > 0 ? ending.last / fmax(ending.expected, trend * ending.nearer) : NAN;
    /* Of log(last farther / nearer^2). */
    const double variance = 1 / ending.last + 4 / ending.nearer + 1 / farther +
                            6 * ending.lumps / (ending.last * ending.last);
    return (LateWins){ratio, ratio > least && log(ratio) > SURE * sqrt(variance)};
}

LateWins late_wins_measure(const Cumulative *level)
{
    return judge(measure_ending(level), LEVEL_RATIO);
}

void late_wins_mark_all(Cumulative *levels, size_t count)
{
    Ending game = {0};
    for (size_t level = 0; level < count; level++) {
        const Ending ending = measure_ending(&levels[level]);
        game = (Ending){game.last + ending.last, game.before + ending.before,
                        game.nearer + ending.nearer, game.expected + ending.expected,
                        game.lumps + ending.lumps};
    }
    const bool everywhere = judge(game, GAME_RATIO).sure;
    for (Cumulative *level = levels; level < levels + count; level++) {
        const LateWins late = late_wins_measure(level);
        level->late_moves = late.sure || (everywhere && !isnan(late.ratio)) ? LAST_MOVES : 0;
    }
}

/* Per unit of log moves, which a log-normal curve keeps constant. */
static double probit_slope(const Cumulative *level, int from, int to)
{
    return (gsl_cdf_ugaussian_Pinv(cumulative_won(level, to)) -
            gsl_cdf_ugaussian_Pinv(cumulative_won(level, from))) /
           log((to + 0.5) / (from + 0.5));
}

/* The log of the slope just before the late moves, over that about a third below the limit. At a
 * limit of 28 those are moves 25 and 26, and 19 to 21. NaN if either has too few wins. */
static double measure_steepening(const Cumulative *level)
{
    enum { NEAR_PART = 14, LEAST_WINS = 20 };
    const int split = level->seen - level->late_moves,
              near = split - MAX(level->seen / NEAR_PART, 1);
    const int far_end = MIN(level->seen * 3 / 4, near - 1),
              far = MIN(level->seen * 2 / 3, far_end - 1);
    if (!level->late_moves || far <= 0 || cumulative_won(level, far) <= 0 ||
        fmin(wins_between(level, far, far_end), wins_between(level, near, split)) < LEAST_WINS)
        return NAN;
    const double ratio = probit_slope(level, near, split) / probit_slope(level, far, far_end);
    return isfinite(ratio) ? log(ratio) : NAN;
}

double late_wins_swelling(const Cumulative *levels, size_t count)
{
    enum { LEAST_LEVELS = 5 };
    double *steepening = NEW(double, count);
    int measured = 0;
    for (size_t level = 0; level < count; level++) {
        steepening[level] = measure_steepening(&levels[level]);
        measured += !isnan(steepening[level]);
    }
    const double excess = stats_mean(steepening, count) - log(USUAL_STEEPENING);
    const double variance = stats_variance(steepening, count);
    free(steepening);
    if (measured < LEAST_LEVELS || !(excess > Z_95 * sqrt(variance / measured)))
        return 0;
    return fmin(-expm1(-SWELLING_POWER * excess), MOST_SWELLING);
}
