#include "moves/cumulative.h"

#include "base/memory.h"
#include "base/stats.h"

static void add_step(Cumulative *cumulative, CumulativeStep step)
{
    cumulative->steps[cumulative->step_count++] = step;
}

/* Wins with no move count are spread like the others. */
static void count_limited(Cumulative *cumulative, const Histogram *moves, int64_t binned)
{
    const double rate = histogram_rate(moves), attempts = cumulative->attempts;
    int64_t wins = 0, fails = 0;
    add_step(cumulative, (CumulativeStep){-1, .trials = attempts});
    for (int i = 0; i < moves->bin_count && moves->bins[i].move <= cumulative->seen; i++) {
        wins += moves->bins[i].wins;
        fails += moves->bins[i].fails;
        add_step(cumulative, (CumulativeStep){moves->bins[i].move,
                                              wins ? rate * ((double)wins / (double)binned) : 0,
                                              (double)fails / attempts, attempts});
    }
}

/* The trials are those of a binomial with Greenwood's variance, where it has one. */
static void count_unlimited(Cumulative *cumulative, const Histogram *moves)
{
    double playing = 0;
    for (int i = 0; i < moves->bin_count; i++)
        playing += (double)(moves->bins[i].wins + moves->bins[i].fails);
    double unfinished = 1, greenwood = 0, trials = playing;
    add_step(cumulative, (CumulativeStep){-1, .trials = trials});
    for (int i = 0; i < moves->bin_count && moves->bins[i].move <= cumulative->seen; i++) {
        const double wins = (double)moves->bins[i].wins;
        unfinished *= 1 - wins / playing;
        if (wins > 0 && wins < playing) {
            greenwood += wins / (playing * (playing - wins));
            trials = (1 - unfinished) / (unfinished * greenwood);
        }
        add_step(cumulative, (CumulativeStep){moves->bins[i].move, 1 - unfinished, 0, trials});
        playing -= wins + (double)moves->bins[i].fails;
    }
}

Cumulative cumulative_build(const Histogram *moves, int limit, double design_effect)
{
    const int64_t binned = histogram_wins(moves, 0, moves->size);
    Cumulative cumulative = {.attempts = (double)moves->attempt_count,
                             .design_effect = fmax(design_effect, 1)};
    if (!moves->size || !moves->attempt_count || (!binned && moves->win_count))
        return cumulative;
    cumulative.seen = limit ? limit : MAX(histogram_reach(moves, (double)binned), 0);
    cumulative.steps = NEW(CumulativeStep, moves->bin_count + 1);
    if (limit)
        count_limited(&cumulative, moves, binned);
    else if (cumulative.seen)
        count_unlimited(&cumulative, moves);
    return cumulative;
}

void cumulative_free(Cumulative *cumulative)
{
    free(cumulative->steps);
    *cumulative = (Cumulative){0};
}

static CumulativeStep step_at(const Cumulative *cumulative, int move)
{
    const CumulativeStep *step = cumulative->steps;
    if (move + 1 < cumulative->step_count && step[move + 1].move == move)
        return step[move + 1];
    for (int span = cumulative->step_count; span > 1; span -= span / 2)
        step += step[span / 2].move <= move ? span / 2 : 0;
    return step ? *step : (CumulativeStep){0};
}

double cumulative_won(const Cumulative *cumulative, int move)
{
    return step_at(cumulative, move).won;
}

double cumulative_lost(const Cumulative *cumulative, int move)
{
    return step_at(cumulative, move - 1).lost;
}

double cumulative_trials(const Cumulative *cumulative, int move)
{
    return step_at(cumulative, move).trials;
}

Cumulative cumulative_cut(const Cumulative *cumulative, int seen)
{
    Cumulative cut = *cumulative;
    cut.seen = CLAMP(seen, 0, cumulative->seen);
    cut.late_moves = MAX(cut.late_moves - (cumulative->seen - cut.seen), 0);
    return cut;
}

int cumulative_reach(const Cumulative *cumulative, double share)
{
    for (int i = 1; i < cumulative->step_count; i++)
        if (cumulative->steps[i].won > share)
            return MIN(cumulative->steps[i].move, cumulative->seen);
    return cumulative->seen;
}

double cumulative_contenders(const Cumulative *cumulative)
{
    return cumulative->attempts * (1 - cumulative_lost(cumulative, cumulative->seen));
}

double cumulative_odds(const Cumulative *cumulative, int move)
{
    const double wins = cumulative->attempts * cumulative_won(cumulative, move);
    return stats_log_odds(wins, cumulative_contenders(cumulative));
}

double cumulative_open(const Cumulative *cumulative)
{
    const double open = 1 - cumulative_won(cumulative, cumulative->seen) -
                        cumulative_lost(cumulative, cumulative->seen);
    return open * cumulative->attempts > 1e-6 ? open : 0; /* less is rounding error */
}
