#include "data/counts/cheats.h"

#include "base/memory.h"

/* An impossible win takes under half the median's moves, and in log moves lies five times as far
 * below the median as the lower quartile does: 3.4 deviations, were those normal. Quartiles hold
 * while the cheats have under a quarter of a level's wins. */
static int least_moves(const Histogram *ends)
{
    const double wins = (double)histogram_wins(ends, 0, MAX_MOVES);
    if (wins < CHEAT_LEAST_WINS)
        return NO_VALUE;
    const double low = histogram_reach(ends, wins / 4), median = histogram_reach(ends, wins / 2);
    const double scale = pow(median, 4), bound = pow(low, 5);
    int moves = 0;
    while (2 * moves < median && moves * scale < bound)
        moves++;
    return moves;
}

int *cheats_least_moves(const Setups *setups)
{
    int *least = NEW(int, setups->count);
    for (uint32_t i = 0; i < setups->count; i++)
        least[i] = least_moves(&setups->items[i].ends);
    return least;
}

void suspicion_add(Suspicion *suspicion, const Row *row, int least_moves)
{
    const Ending ending = ending_of(row, false);
    if (row->moves_used < 0 || least_moves == NO_VALUE)
        return;
    const bool judged = ending.won & ending_is_unaided(ending);
    suspicion->judged += judged * (int64_t)row->count;
    if (row->moves_used >= least_moves || !judged)
        return;
    suspicion->impossible += row->count;
    for (size_t i = 0; i < suspicion->level_count; i++)
        if (suspicion->levels[i] == row->level)
            return;
    if (suspicion->level_count < COUNT_OF(suspicion->levels))
        suspicion->levels[suspicion->level_count++] = row->level;
}

bool suspicion_is_cheat(const Suspicion *suspicion)
{
    return suspicion->level_count == COUNT_OF(suspicion->levels) &&
           CHEAT_ONE_WIN_IN * suspicion->impossible >= suspicion->judged;
}
