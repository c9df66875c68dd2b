/* A plan as changes to the game's own level files. Only the digits of a limit ever change. */
#ifndef STORE_LEVEL_EDITS_H
#define STORE_LEVEL_EDITS_H

#include "base/buffer.h"
#include "config/config.h"
#include "tuning/plan.h"

typedef enum {
    LEVEL_TO_CHANGE,
    LEVEL_CHANGED, /* it is at its new limit already */

    /* Each of these stops the whole plan. */
    LEVEL_MISSING,
    LEVEL_WITHOUT_LIMIT,
    LEVEL_TWICE,
    LEVEL_AT_OTHER_LIMIT,
    LEVEL_SHARES_LIMIT, /* with other levels, by a YAML anchor */
} LevelState;

typedef struct {
    const char *path; /* that of one of the files; NULL for none */
    size_t line;
} LevelPlace;

typedef struct {
    const Change *change; /* borrowed from the plan */
    LevelState state;
    LevelPlace place, second; /* the second is of a level that was found twice */
    Label written;            /* the limit, as the file has it */
} LevelEdit;

typedef struct {
    char *path;
    Buffer before, after; /* both empty if nothing in it is to change */
} EditedFile;

/* Starts as {0}. */
typedef struct {
    LevelEdit *edits; /* one for each of the plan's changes */
    size_t count;
    EditedFile *files; /* those that have a level of the plan */
    size_t file_count, file_capacity;
    TextList warnings;
} LevelEdits;

/* Reads the files, and writes nothing. The edits are to be freed even after a failure. */
MUST_CHECK bool level_edits_find(LevelEdits *edits, const Plan *plan, const TextList *paths,
                                 const InputConfig *config, Error *error);

/* How many levels stop the plan. */
size_t level_edits_faults(const LevelEdits *edits);

/* For edits without faults. It first makes sure that every file can be written, and then replaces
 * each whole, unless it has changed since it was read. */
MUST_CHECK bool level_edits_write(const LevelEdits *edits, Error *error);
void level_edits_free(LevelEdits *edits);

#endif
