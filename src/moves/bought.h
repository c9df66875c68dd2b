/* What bought moves reveal of the tail. Players buy when they are close, so their wins are no fair
 * sample of it; but a level that gets more of them than its tail and the game's habit of buying
 * would give has more wins waiting past the limit. The game's mean is never moved. */
#ifndef MOVES_BOUGHT_H
#define MOVES_BOUGHT_H

#include "data/counts/slice.h"
#include "moves/tail.h"

/* `levels` and `tails` have one element for each of the slice's versions. */
void bought_adjust(const Slice *slice, const Cumulative *levels, Tail *tails);

#endif
