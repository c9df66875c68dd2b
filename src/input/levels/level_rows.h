/* The game's level files as the rows of a levels table. */
#ifndef INPUT_LEVELS_LEVEL_ROWS_H
#define INPUT_LEVELS_LEVEL_ROWS_H

#include "data/rows/names.h"
#include "input/columns/roles.h"
#include "input/text/number.h"

typedef struct {
    uint32_t column;
    char *text;
} LevelCell;

typedef struct {
    char *path;
    size_t line;
    Notation notation;
    bool nameless; /* its only id is a file's name that has no number */
    LevelCell *cells;
    size_t count, capacity;
} LevelRow;

/* Starts as {0}. The columns are `level`, the limit by its role's name, and each other value by its
 * path within the level; a list gives its length. */
typedef struct {
    Names columns;
    LevelRow *rows;
    size_t count, capacity;
} LevelRows;

/* Whether --levels names level files, rather than one table with a row on each line. */
bool level_rows_wanted(const char *path);

/* The rows are to be freed even after a failure. */
MUST_CHECK bool level_rows_read(LevelRows *rows, const char *path, const InputConfig *config,
                                TextList *warnings, Error *error);
void level_rows_free(LevelRows *rows);

#endif
