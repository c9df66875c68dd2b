/* A version's rate at a limit and its interval, from its wins and its tail. */
#ifndef MOVES_RATE_H
#define MOVES_RATE_H

#include "base/stats.h"
#include "moves/forecast.h"
#include "moves/mix.h"
#include "moves/reaction.h"
#include "moves/tail.h"

/* The share of today's attempts that would win within a limit, with its 90% interval. */
Forecast rate_pooled(const Cumulative *level, const Tail *tail, int limit);

/* The same for the very attempts that were seen, as a back-test needs: today's rate is then exact,
 * and the luck lies in the moves to come. */
Forecast rate_hidden(const Cumulative *level, const Tail *tail, int limit);

/* Re-weights a pooled forecast for the attempts that each skill band would make. */
Forecast rate_mixed(Forecast pooled, const Mix *mix);

/* The change in log odds from today's rate to a forecast, and the variance of that change. NaN if
 * either rate is 0 or 1. */
Gap rate_shift(Forecast today, Forecast then);

/* The same by a tail alone, at a higher limit or a lower. */
Gap rate_tail_shift(const Cumulative *level, const Tail *tail, const Mix *mix, int limit);

/* Corrects a forecast for how players respond, given the plain tail's shift to the same limit. */
Forecast rate_reacting(Forecast today, Forecast then, Gap plain, const Correction *correction);

/* Raises the top of the interval at a higher limit, for players who may have resigned. */
Forecast rate_resigning(Forecast forecast, const Cumulative *level);

#endif
