/* What one change does to a scenario's totals, at a cost that does not grow with its length. */
#ifndef JOURNEY_MARGINAL_EFFECTS_H
#define JOURNEY_MARGINAL_EFFECTS_H

#include "journey/scenario.h"

/* Changes in the logs of two totals, which nearly add up over several changes. */
typedef struct {
    double kept, purchases; /* purchases are 0 in a game that has none */
} Margin;

typedef struct Margins Margins;

/* The journey must see leaving, and both must outlive the result. */
Margins *margins_new(const Journey *journey, const Scenario *scenario);
void margins_free(Margins *margins);

/* With `step` in place of the scenario's at `index`. */
Margin margins_of(const Margins *margins, uint32_t index, Step step);

#endif
