/* The share of a version's attempts that had won by each move, as far as the data reaches. */
#ifndef MOVES_CUMULATIVE_H
#define MOVES_CUMULATIVE_H

#include "data/versions/histogram.h"

/* How things stood after a move, and until the next on which anything ended. */
typedef struct {
    int move;
    double won, lost, trials;
} CumulativeStep;

typedef struct {
    int seen;              /* the limit, or else the longest win; 0 when no moves are known */
    CumulativeStep *steps; /* the first is before any move */
    int step_count;
    int late_moves; /* at the end, whose wins the limit itself drew there: see moves/late_wins.h */
    double attempts;
    double design_effect;
} Cumulative;

/* A `limit` of 0 means an unlimited source: its failures are censored, by Kaplan and Meier. */
Cumulative cumulative_build(const Histogram *moves, int limit, double design_effect);
void cumulative_free(Cumulative *cumulative);

/* The share that had won by a move, up to `seen`. */
double cumulative_won(const Cumulative *cumulative, int move);

/* The share that had failed for good before a move: no limit gains them. */
double cumulative_lost(const Cumulative *cumulative, int move);

/* The attempts that the share won is worth at a move: censoring makes them fewer. */
double cumulative_trials(const Cumulative *cumulative, int move);

/* What would have been seen under a lower limit. It borrows the steps. */
Cumulative cumulative_cut(const Cumulative *cumulative, int seen);

/* The first move by which more than `share` of the attempts had won; `seen` if there is none. */
int cumulative_reach(const Cumulative *cumulative, double share);

/* The attempts that did not fail for good: the wins and those that ran out of moves. */
double cumulative_contenders(const Cumulative *cumulative);

/* The log odds that a contender had won by a move, kept finite by half a win and half a failure. */
double cumulative_odds(const Cumulative *cumulative, int move);

/* The share of all attempts that ran out of moves. */
double cumulative_open(const Cumulative *cumulative);

#endif
