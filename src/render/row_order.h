/* A table's rows in the ascending order of one column. The sorting goes in steps of a few
 * milliseconds, so that a long table can be sorted between keys. */
#ifndef RENDER_ROW_ORDER_H
#define RENDER_ROW_ORDER_H

#include "render/table.h"

/* Set on a row whose value equals that of the row before. */
#define ROW_TIED (UINT32_C(1) << 31)

typedef struct {
    uint32_t *rows; /* ties keep the table's order; missing values come last, as one tie */
    size_t present; /* rows that have a value */
    size_t distinct;
    struct Sorting *sorting; /* NULL once the rest is ready */
} RowOrder;

RowOrder *row_order_new(const Table *table, size_t column);
void row_order_free(RowOrder *order);

/* Takes a step. False if there was none left to take. */
bool row_order_advance(RowOrder *order);

#endif
