/* A table of results. Its columns are declared once, and serve the screen, the commands and the
 * exports. Rows are either stored, or read on demand from the caller's own data. */
#ifndef RENDER_TABLE_H
#define RENDER_TABLE_H

#include <math.h>
#include <stddef.h>

#include "base/memory.h"
#include "base/text.h"
#include "render/grid.h"

/* Beside each kind: how people see it, then how CSV and JSON hold it. */
typedef enum {
    KIND_TEXT,   /* words, set to the left */
    KIND_ID,     /* text, set to the right */
    KIND_COUNT,  /* 15,831      15831 */
    KIND_CHANGE, /* +3          3 */
    KIND_NUMBER, /* 3.21        3.214287 */
    KIND_RATE,   /* 31.2%       0.312045 */
    KIND_POINTS, /* +14.8       0.148113    a change of rate, given as a fraction */
    KIND_ERROR,  /* 1.4         0.014027    the same without a sign */
    KIND_DATE,   /* 2026-01-31              given as a Time */
    KIND_FLAG,   /* yes, no     1, 0 and true, false */
} ColumnKind;

typedef struct {
    const char *name;  /* for scripts, filters and --select: never changes once released */
    const char *title; /* the short heading for people */
    const char *help;  /* one line */
    ColumnKind kind;
    bool optional;     /* shown only when chosen */
    int decimals;      /* for people; 0 takes the kind's own: 2 for a number, 1 for a rate */
    Style style;       /* of its values, on the screen */
    bool for_programs; /* a fact that a page of text leaves out, since it says the same in words */
} Column;

/* Text and ids use `text`, the other kinds `number`. NULL, "" and NaN are missing. */
typedef struct {
    double number;
    const char *text;
} Value;

#define VALUE_NONE ((Value){NAN, NULL})

static inline Value value_number(double number)
{
    return (Value){number, NULL};
}

static inline Value value_text(const char *text)
{
    return (Value){NAN, text};
}

static inline bool kind_is_text(ColumnKind kind)
{
    return kind == KIND_TEXT || kind == KIND_ID;
}

static inline const char *column_title(const Column *column)
{
    return column->title ? column->title : column->name;
}

bool value_is_missing(Value value, ColumnKind kind);

/* A value as people see it, "-" if it is missing: either its own text or `room`'s. */
const char *value_format(Value value, const Column *column, Label *room);

/* Any text that it returns must last as long as the table. */
typedef Value TableReader(const void *source, size_t row, size_t column);

typedef struct {
    Column *columns;
    size_t column_count, row_count;

    /* The rest is private. */
    TableReader *read;
    const void *source;
    Value *values;
    void **owned;
    size_t column_capacity, value_capacity, owned_count, owned_capacity;
} Table;

/* An empty table that stores its rows. The array is copied; the strings in it are not. */
Table *table_new(const Column *columns, size_t column_count);

/* A table whose rows are read when they are needed. `source` must outlive it. */
Table *table_over(const Column *columns, size_t column_count, size_t row_count, TableReader *read,
                  const void *source);
void table_free(Table *table);

/* Has the table free() this memory, such as its source, when it goes. Returns the memory. */
void *table_own(Table *table, void *memory);

/* Appends a column that depends on the data (v3, an attribute), before any row is stored. Its
 * strings are copied. */
void table_add_column(Table *table, Column column);

/* Stores a row, copying its text; values left off the end are missing.
 *     TABLE_ADD(table, value_text(id), value_number(rate)); */
#define TABLE_ADD(table, ...)                                                                      \
    table_add_row(table, (Value[]){__VA_ARGS__}, COUNT_OF(((Value[]){__VA_ARGS__})))
void table_add_row(Table *table, const Value *values, size_t count);

/* Extends a table of one row by a column and its value. */
void table_add_fact(Table *table, Column column, Value value);

/* Moves a column of a stored table to just before an earlier one, both by name. Scripts find newer
 * columns at the end, where people may not want them. */
void table_move_column(Table *table, const char *name, const char *before);

Value table_get(const Table *table, size_t row, size_t column);

/* Finds a column by its name or else its title. The error suggests the nearest. */
MUST_CHECK bool table_find(const Table *table, const char *name, size_t *column, Error *error);

#endif
