/* A level whose id is spread over several columns, such as a world and a stage in it. They become
 * one more column, named "world+stage", with values such as "3:12". */
#ifndef INPUT_COLUMNS_JOIN_H
#define INPUT_COLUMNS_JOIN_H

#include "base/buffer.h"
#include "input/columns/roles.h"
#include "input/text/cell.h"

enum { MAX_JOINED = 4 };

/* Starts as {0}, which joins nothing. */
typedef struct {
    int parts[MAX_JOINED];
    size_t count;
    int column; /* the joined one */
} Join;

/* Adds the column if the mapping asks for one, or if the columns are GameAnalytics' three steps
 * of a progression, whose first alone would pool the levels of a world. */
Join join_find(TextList *columns, const Mapping *mapping);

/* The parts that are not missing, in `room`. */
FileCell join_cells(const Join *join, const FileCell *cells, Buffer *room);

#endif
