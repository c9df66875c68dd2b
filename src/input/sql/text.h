/* SQL text in a warehouse's dialect. Names and values from users are only ever written quoted. */
#ifndef INPUT_SQL_TEXT_H
#define INPUT_SQL_TEXT_H

#include "base/buffer.h"
#include "config/config.h"

/* Starts as {.dialect = ...}. The pieces that these functions return last until sql_free. */
typedef struct {
    Dialect dialect;
    Buffer text;
    TextList pieces;
    const char *unsafe; /* the first name or value that quoting could not make safe */
} Sql;

void sql_add(Sql *sql, const char *format, ...) PRINTF_LIKE(2, 3);
const char *sql_piece(Sql *sql, const char *format, ...) PRINTF_LIKE(2, 3);

const char *sql_name(Sql *sql, const char *name);
const char *sql_table(Sql *sql, const char *dotted_name);
const char *sql_string(Sql *sql, const char *value);

/* ('a', 'b'), of a list that is not empty. */
const char *sql_strings(Sql *sql, const TextList *values);

/* A column of any type as trimmed text, and '' for NULL. */
const char *sql_as_text(Sql *sql, const char *column);
const char *sql_as_number(Sql *sql, const char *text);

/* Seconds since 1970, from ISO text that has a zone. */
const char *sql_as_epoch(Sql *sql, const char *text);

/* Patterns keep to what POSIX, RE2 and Java agree on. */
const char *sql_matches(Sql *sql, const char *text, const char *pattern);
const char *sql_without(Sql *sql, const char *text, const char *pattern);
void sql_free(Sql *sql);

#endif
