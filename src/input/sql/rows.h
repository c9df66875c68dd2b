/* The reader's rules for one row (input/rows/parser.c), in SQL. */
#ifndef INPUT_SQL_ROWS_H
#define INPUT_SQL_ROWS_H

#include "input/sql/table.h"

/* Starts a WITH clause that ends in `judged`: the rows that --where lets through, but for starts.
 * It has a column for each of the table's roles, and `fault`, which is NULL unless the row is
 * impossible. Times are in seconds. With players, `logged` is the row's place in the table. */
void sql_add_judged_rows(Sql *sql, const RawTable *table);

/* A role's column in `judged`. */
const char *sql_role(Sql *sql, Role role);

#endif
