/* The levels table or the players table: a row for each id, and a column for each attribute. */
#ifndef DATA_ROWS_ATTRIBUTES_H
#define DATA_ROWS_ATTRIBUTES_H

#include "data/rows/names.h"

/* In the levels table, the columns with a role go by its name: move_limit, order, target, label. */
typedef struct {
    char *name;
    bool numeric;    /* every cell that is there is a number */
    Names values;    /* the distinct cells, as text */
    uint32_t *cells; /* a value for each row; NO_ID if absent */
    size_t capacity;
} Attribute;

/* Starts as {0}. */
typedef struct {
    Names ids;
    Attribute *columns;
    size_t column_count;
} Attributes;

/* The column's index, adding it if it is new. */
size_t attributes_add_column(Attributes *table, const char *name);

/* The row's index, adding it if it is new. */
uint32_t attributes_add_row(Attributes *table, const char *id);

/* Sets a cell, adding the row if it is new. Numbers come with a decimal point. NULL or "" leaves
 * the cell absent. */
void attributes_set(Attributes *table, const char *id, size_t column, const char *value);

/* Sets every cell that `newer` has a row and a column for. */
void attributes_merge(Attributes *table, const Attributes *newer);

/* A row whose id differs from one of these only in leading zeros takes its spelling: a file
 * Level_07.asset is level 7, which the log may call 07. */
void attributes_respell(Attributes *table, const Names *ids);

/* NULL if there is no such column. */
const Attribute *attributes_find(const Attributes *table, const char *name);

/* NULL or NaN for an absent cell, a NULL column or the row NO_ID. */
const char *attribute_text(const Attribute *column, uint32_t row);
double attribute_number(const Attribute *column, uint32_t row);

void attributes_free(Attributes *table);

#endif
