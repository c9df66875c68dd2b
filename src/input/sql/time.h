/* The reader's rules for a time (input/text/timestamp.c), in SQL. It is all arithmetic on the
 * digits, since a warehouse stops at a date that it cannot cast, and casts by its own settings. */
#ifndef INPUT_SQL_TIME_H
#define INPUT_SQL_TIME_H

#include "input/sql/text.h"

/* Whether the queries can follow a --time-format, which may be NULL. */
bool sql_knows_time_format(const char *format);

/* The text of a time, with a date of that format turned to ISO's order. */
const char *sql_iso_time(Sql *sql, const char *text, const char *format);

/* Adds steps to a WITH clause that take the column `time` of the open step apart. */
void sql_add_time_parts(Sql *sql);

/* The cases of a CASE that gives seconds since 1970 from those parts; -1 for no time. */
const char *sql_time_cases(Sql *sql, const char *format);

#endif
