/* A dashboard's "retention" or "drop-off" may count from the first level, or be written on the
 * level that the players never reached. Read as those who left each level, either would blame the
 * wrong levels. The players column shows which it is. */
#ifndef INPUT_ROWS_SUMMARY_FUNNEL_H
#define INPUT_ROWS_SUMMARY_FUNNEL_H

#include "input/rows/rival_columns.h"
#include "input/rows/summary_cell.h"

/* Whether the column of ROLE_PASSED, ROLE_RETAINED or ROLE_LEFT speaks of other levels than its
 * row's. */
bool funnel_is_of_other_levels(const Rivals *file, const int *roles, Role role, MeasureUnit unit,
                               Notation notation);

#endif
