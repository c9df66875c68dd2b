/* The row filter: a row is read if it meets every condition. */
#ifndef INPUT_ROWS_WHERE_H
#define INPUT_ROWS_WHERE_H

#include "base/list.h"
#include "input/text/cell.h"

/* The cell is one of the values, or with `negated` none of them. "" stands for a missing value. */
typedef struct {
    char *column;
    bool negated;
    TextList values;
} Condition;

/* Starts as {0}. */
typedef struct {
    Condition *conditions;
    size_t count, capacity;
} Where;

/* From COLUMN=VALUE[,VALUE...] and COLUMN!=VALUE. Like terms on one column pool their values. */
MUST_CHECK bool where_parse(Where *where, const TextList *terms, Error *error);

bool condition_holds(const Condition *condition, FileCell cell);

/* `columns` says which of the row's cells each condition is on. */
bool where_holds(const Where *where, const int *columns, const FileCell *cells);
void where_free(Where *where);

#endif
