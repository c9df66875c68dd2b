/* Minimises a smooth function of two parameters within a box, which GSL's minimisers lack. */
#ifndef MOVES_NEWTON_H
#define MOVES_NEWTON_H

#include <stdbool.h>

typedef struct {
    double at[2];
    double value, gradient[2];
} Probe;

/* Embed it as the first member of the problem's own data. */
typedef struct Objective {
    /* Fills in the value and the gradient. It is also called a hair above the box. */
    void (*evaluate)(const struct Objective *self, Probe *probe);
    double low[2], high[2];
    double tolerance; /* the search ends when a step promises less than this */
} Objective;

/* Moves the probe from its starting point to a local minimum, which may lie exactly on the box.
 * False if it ran out of steps. */
bool newton_minimise(const Objective *objective, Probe *probe);

#endif
