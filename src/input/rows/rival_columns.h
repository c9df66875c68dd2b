/* Several columns whose names fit one role. Their first rows settle it where they can: an empty
 * column gives way to a full one, and of two that say the same, either will do. The rest of the
 * file is then held to that. */
#ifndef INPUT_ROWS_RIVAL_COLUMNS_H
#define INPUT_ROWS_RIVAL_COLUMNS_H

#include "data/rows/names.h"
#include "input/columns/reader.h"
#include "input/rows/outcomes.h"
#include "input/rows/where.h"

enum { MAX_RIVALS = 8 };

typedef struct {
    Role role;
    int chosen, other; /* columns; with none chosen, the other must be empty */
} Rival;

/* Starts with the members up to `conditions` set. A table needs only the first two. */
typedef struct {
    const Reader *reader;
    const Mapping *mapping;
    const Outcomes *outcomes;
    const char *time_format;
    const Where *where;
    const int *conditions;

    Rival items[MAX_RIVALS];
    size_t count;
} Rivals;

/* As mapping_assign, which fails on the rivals that the first rows leave open. */
MUST_CHECK bool rivals_assign(Rivals *rivals, int roles[ROLE_NONE], Error *error);

/* Holds a column that was passed over to staying empty. False if there is no room for that. */
bool rivals_expect_empty(Rivals *rivals, Role role, int column);

/* The ids seen in each pair of columns. They match one to one for as long as each has the number of
 * its partner. Starts as {0}. */
typedef struct {
    Names chosen[MAX_RIVALS], other[MAX_RIVALS];
} RivalIds;

/* Both fail, asking which column is meant, when two turn out to differ: in a row, or between the
 * ids of a chunk and those before it. The chunk's are then emptied. */
MUST_CHECK bool rivals_check(const Rivals *rivals, const FileCell *cells, RivalIds *ids,
                             Error *error);
MUST_CHECK bool rivals_absorb(const Rivals *rivals, RivalIds *all, RivalIds *chunk, Error *error);
void rival_ids_free(RivalIds *ids);

#endif
