/* Columns that add attempts up. One that is overlooked leaves a row to count as a single attempt,
 * so their names are sought more widely than other roles', and their values are consulted. */
#ifndef INPUT_ROWS_COUNT_COLUMNS_H
#define INPUT_ROWS_COUNT_COLUMNS_H

#include "input/rows/rival_columns.h"

/* Amends the roles that the names gave. Fails with a question where a column may be such a one. */
MUST_CHECK bool count_columns_find(Rivals *file, int roles[ROLE_NONE], Error *error);

#endif
