/* SQL text in a warehouse's dialect. Names and values from users are only ever written quoted. */
#ifndef INPUT_SQL_TEXT_H
#define INPUT_SQL_TEXT_H

#include "base/buffer.h"
#include "config/config.h"

#define NEXT_LINE "\n      "
#define NUMBER_PATTERN "^[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9][0-9]?)?$"

/* Starts as {.dialect = ...}. The pieces that these functions return last until sql_free. */
typedef struct {
    Dialect dialect;
    Buffer text;
    TextList pieces;
    const char *from, *step; /* what the open step of a WITH clause selects from, and its name */
    const char *unsafe;      /* the first name or value that quoting could not make safe */
} Sql;

void sql_add(Sql *sql, const char *format, ...) PRINTF_LIKE(2, 3);
const char *sql_piece(Sql *sql, const char *format, ...) PRINTF_LIKE(2, 3);

const char *sql_name(Sql *sql, const char *name);
const char *sql_table(Sql *sql, const char *dotted_name);
const char *sql_string(Sql *sql, const char *value);

/* ('a', 'b'), of a list that is not empty. */
const char *sql_strings(Sql *sql, const TextList *values);

/* A value of any type as trimmed text, and '' for NULL. */
const char *sql_as_text(Sql *sql, const char *value);

/* Only for text that is known to be a number: PostgreSQL, DuckDB and Spark in ANSI mode all stop
 * at a cast that fails. */
const char *sql_as_number(Sql *sql, const char *text);

/* A number that rises with the order in which the table gives its rows. */
const char *sql_row_place(const Sql *sql);

/* With ASCII letters in lower case, whatever the database's locale. */
const char *sql_lower(Sql *sql, const char *text);

/* Patterns keep to what POSIX, RE2 and Java agree on. In `with`, \1 is the first group. */
const char *sql_matches(Sql *sql, const char *text, const char *pattern);
const char *sql_replace(Sql *sql, const char *text, const char *pattern, const char *with);
const char *sql_without(Sql *sql, const char *text, const char *pattern);

/* Ends the open step of a WITH clause, and opens one that selects from it. PostgreSQL is kept from
 * merging the two, which would work out a column afresh wherever it is named. */
void sql_next_step(Sql *sql, const char *name);
void sql_free(Sql *sql);

#endif
