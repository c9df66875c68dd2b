/* Wins piled on the last moves before the limit, as when players save their best moves for the end.
 * The pile would follow the limit, so it says nothing of the tail. */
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

/* Sets `piled` on each level that has a pile, or on all of them if the game as a whole has one. */
void late_wins_mark_all(Cumulative *levels, size_t count);

#endif
