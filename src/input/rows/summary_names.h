/* The names that per-level summaries give to their counts and rates. */
#ifndef INPUT_ROWS_SUMMARY_NAMES_H
#define INPUT_ROWS_SUMMARY_NAMES_H

#include "input/columns/roles.h"
#include "input/text/cell.h"

/* Whether a summary reads the role as a count or a rate. */
bool role_is_measure(Role role);

/* A column's name without its dressing, and what the dressing said. */
typedef struct {
    Key key;
    bool share, percent;
} Stem;

Stem stem_of(const char *column);

/* Gives the measures their columns, among those that have no role yet. It fails on two equal
 * candidates, but finds the rest even then. */
bool measures_find(const Mapping *mapping, const TextList *columns, int roles[ROLE_NONE],
                   Error *error);

/* Gives one role the best of the columns that have none, unless two are equally good. */
void measure_find(Role role, const TextList *columns, int roles[ROLE_NONE]);

#endif
