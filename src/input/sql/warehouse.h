/* Queries that reduce a table of attempts, inside a warehouse, to counted rows and totals. */
#ifndef INPUT_SQL_WAREHOUSE_H
#define INPUT_SQL_WAREHOUSE_H

#include "input/sql/plays.h"

typedef struct {
    Dialect dialect;
    const char *table;
    const char *section; /* counted, totals or set_aside; NULL for the first two */
    SqlCounting counting;
} WarehouseRequest;

/* The table has the columns of the config's first file, or else of its header, or else the usual
 * ones. Returns the SQL for the caller to free, or NULL. */
MUST_CHECK char *warehouse_queries(const InputConfig *config, WarehouseRequest request,
                                   TextList *warnings, Error *error);

#endif
