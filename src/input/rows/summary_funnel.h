/* A dashboard's "retention" or "drop-off" may count from the first level, or be written on the
 * level that the players never reached. Read as those who left each level, either would blame the
 * wrong levels. The players column shows which it is. */
#ifndef INPUT_ROWS_SUMMARY_FUNNEL_H
#define INPUT_ROWS_SUMMARY_FUNNEL_H

#include "input/rows/summary_columns.h"

/* Whether the column of ROLE_PASSED, ROLE_RETAINED or ROLE_LEFT speaks of other levels than its
 * row's. */
bool funnel_is_of_other_levels(const SummaryColumns *summary, const Rivals *file, const int *roles,
                               Role role, Notation notation);

#endif
