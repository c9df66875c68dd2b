/* What a run of bad luck does to leaving. Of two equally strong players on one level, one has just
 * failed five times and the other has not, and chance chose between them. So this is an experiment
 * on failing that no level's own appeal can blur. */
#ifndef JOURNEY_LOSING_STREAKS_H
#define JOURNEY_LOSING_STREAKS_H

#include "journey/events.h"

typedef struct {
    /* By version, after a failure and after a win: how likely players are to leave, for the runs of
     * failures that they have behind them there, on an arbitrary scale. 0 if it is not known. */
    double (*strain)[2];
    double leavers[2]; /* whom that rests on */
} Luck;

/* The caller frees `strain`. */
Luck luck_measure(const Slice *slice, const Events *events);

#endif
