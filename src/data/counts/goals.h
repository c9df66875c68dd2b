/* How much of the goal was left when a version's attempts ran out of moves. It is a share in some
 * games and a count or a score in others, so the bins are logarithmic: four to each doubling. */
#ifndef DATA_COUNTS_GOALS_H
#define DATA_COUNTS_GOALS_H

#include <stdint.h>

enum { GOAL_BINS = 1 + 4 * 31 }; /* nothing left has a bin of its own */

typedef struct {
    int64_t at_limit[GOAL_BINS];     /* failures that bought no moves */
    int64_t after_buying[GOAL_BINS]; /* those that ran out of their bought moves too */
} Goals;

/* Of a Row's goal_left, which must not be negative. */
int goals_bin(int32_t goal_left);

/* The middle of a bin, in the same unit. */
double goals_middle(int bin);

/* `*sum` and `part` may be NULL, for nothing counted. */
void goals_add(Goals **sum, const Goals *part);

#endif
