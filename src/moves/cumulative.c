#include "moves/cumulative.h"

#include "base/memory.h"
#include "base/stats.h"

/* Wins with no move count are spread like the others. */
static void count_limited(Cumulative *cumulative, const Histogram *moves, int64_t binned)
{
    const double rate = histogram_rate(moves);
    int64_t wins = 0, fails = 0;
    for (int move = 0; move <= cumulative->seen; move++) {
        cumulative->trials[move] = cumulative->attempts;
        cumulative->lost[move] = (double)fails / cumulative->attempts;
        if (move < moves->size) {
            wins += moves->wins[move];
            fails += moves->fails[move];
        }
        cumulative->won[move] = wins ? rate * ((double)wins / (double)binned) : 0;
    }
}

/* The trials are those of a binomial with Greenwood's variance, where it has one. */
static void count_unlimited(Cumulative *cumulative, const Histogram *moves)
{
    double playing = 0;
    for (int move = 0; move < moves->size; move++)
        playing += (double)(moves->wins[move] + moves->fails[move]);
    double unfinished = 1, greenwood = 0, trials = playing;
    for (int move = 0; move <= cumulative->seen; move++) {
        const double wins = (double)moves->wins[move];
        unfinished *= 1 - wins / playing;
        if (wins > 0 && wins < playing) {
            greenwood += wins / (playing * (playing - wins));
            trials = (1 - unfinished) / (unfinished * greenwood);
        }
        cumulative->won[move] = 1 - unfinished;
        cumulative->trials[move] = trials;
        playing -= wins + (double)moves->fails[move];
    }
}

Cumulative cumulative_build(const Histogram *moves, int limit, double design_effect)
{
    int64_t binned = 0;
    int longest = 0;
    for (int move = 0; move < moves->size; move++) {
        binned += moves->wins[move];
        longest = moves->wins[move] ? move : longest;
    }
    Cumulative cumulative = {.attempts = (double)moves->attempt_count,
                             .design_effect = fmax(design_effect, 1)};
    if (!moves->size || !moves->attempt_count || (!binned && moves->win_count))
        return cumulative;
    cumulative.seen = limit ? limit : longest;
    cumulative.won = NEW(double, cumulative.seen + 1);
    cumulative.lost = NEW(double, cumulative.seen + 1);
    cumulative.trials = NEW(double, cumulative.seen + 1);
    if (limit)
        count_limited(&cumulative, moves, binned);
    else if (longest)
        count_unlimited(&cumulative, moves);
    return cumulative;
}

void cumulative_free(Cumulative *cumulative)
{
    free(cumulative->won);
    free(cumulative->lost);
    free(cumulative->trials);
    *cumulative = (Cumulative){0};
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
    int move = 0;
    while (move < cumulative->seen && cumulative->won[move] <= share)
        move++;
    return move;
}

double cumulative_contenders(const Cumulative *cumulative)
{
    return cumulative->attempts * (1 - cumulative->lost[cumulative->seen]);
}

double cumulative_odds(const Cumulative *cumulative, int move)
{
    const double wins = cumulative->attempts * cumulative->won[move];
    return log((wins + 0.5) / (cumulative_contenders(cumulative) - wins + 0.5));
}

double cumulative_open(const Cumulative *cumulative)
{
    const double open = 1 - cumulative->won[cumulative->seen] - cumulative->lost[cumulative->seen];
    return open * cumulative->attempts > 1e-6 ? open : 0; /* less is rounding error */
}
