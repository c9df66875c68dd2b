/* The lines under the Factors view that say what its parameters stand for. */
#ifndef TUI_VIEWS_MEANINGS_H
#define TUI_VIEWS_MEANINGS_H

#include "players/explain/insights.h"
#include "render/grid.h"

/* Takes the foot of the grid for whole sentences, or where those would crowd it, for a line each:
 * the first clause, with the evidence in columns. */
void meanings_cut_foot(Grid *grid, const Insights *insights, Subject subject, int first, int count);

/* The length of a sentence's first clause. */
int meanings_clause(const char *sentence);

#endif
