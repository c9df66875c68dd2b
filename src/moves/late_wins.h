/* Wins bunched on the last moves before the limit, as when players save their best moves for the
 * end. They would follow the limit, so they say nothing of the tail. */
#ifndef MOVES_LATE_WINS_H
#define MOVES_LATE_WINS_H

#include <stdbool.h>
#include <stddef.h>

#include "moves/cumulative.h"

typedef struct {
    double ratio; /* the odds' rise over the last two moves, against the four before; or NaN */
    bool sure;    /* it is large, and beyond chance */
} LateWins;

LateWins late_wins_measure(const Cumulative *level);

/* Sets `late_moves` on each level with late wins, or on all if the game as a whole has them. */
void late_wins_mark_all(Cumulative *levels, size_t count);

/* Winners who use up many spare moves also swell the wins well before the last two. Returns the
 * share of the marked levels' slope that is put down to that: 0 unless it is clear. */
double late_wins_swelling(const Cumulative *levels, size_t count);

#endif
