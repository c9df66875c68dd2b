/* The reader's rules for one row (input/rows/parser.c), in SQL. */
#ifndef INPUT_SQL_ROWS_H
#define INPUT_SQL_ROWS_H

#include "input/rows/layout.h"
#include "input/sql/text.h"

/* A warehouse's table of attempts. */
typedef struct {
    const ReadingRules *rules;
    const char *name;
    TextList columns;
    Join join;
    int roles[ROLE_NONE];
} RawTable;

static inline bool raw_has(const RawTable *table, Role role)
{
    return table->roles[role] != NO_COLUMN;
}

/* Starts a WITH clause that ends in `judged`: the rows that --where lets through, but for starts.
 * It has a column for each of the table's roles, and `fault`, which is NULL unless the row is
 * impossible. Times are in seconds. */
void sql_add_judged_rows(Sql *sql, const RawTable *table);

/* A role's column in `judged`. */
const char *sql_role(Sql *sql, Role role);

#endif
