/* What one cell may hold, by its column's role. */
#ifndef INPUT_ROWS_VALUES_H
#define INPUT_ROWS_VALUES_H

#include "data/rows/batch.h"
#include "input/columns/roles.h"
#include "input/text/number.h"

/* With what a file may say that a Row has no place for. */
typedef struct {
    Row row;
    int32_t fails, quits;
} ReadRow;

/* What a role's number may be. `most` is 0 for a role that is no number. */
typedef struct {
    size_t offset; /* in a ReadRow */
    int most;
    int scale; /* of a number that may have a fraction; 0 for a whole one */
} RoleRange;

extern const RoleRange ROLE_RANGES[ROLE_NONE];

/* The number that a cell gives in other ways than digits: "true", "70%", "magnet:2". Else NaN. */
double value_of_words(Role role, FileCell cell);

bool value_is_percent(FileCell cell);

/* The one spelling of a player's, level's, version's or group's id, which may lie in `room`. No
 * NUL need follow it. */
FileCell value_spell_id(Role role, FileCell cell, Notation notation, Label *room);

/* Fails on an id that is too long or not UTF-8. */
MUST_CHECK bool value_check_id(FileCell id, Error *error);

#endif
