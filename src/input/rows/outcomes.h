/* What the cells of the outcome column mean. */
#ifndef INPUT_ROWS_OUTCOMES_H
#define INPUT_ROWS_OUTCOMES_H

#include "base/list.h"
#include "data/rows/batch.h"
#include "input/text/cell.h"

typedef enum {
    MEANS_FAIL = OUTCOME_FAIL,
    MEANS_WIN = OUTCOME_WIN,
    MEANS_QUIT = OUTCOME_QUIT,
    MEANS_START, /* an event that opens an attempt, and is none itself */
    MEANS_UNKNOWN,
} OutcomeMeaning;

/* The user's own spellings, which come before the usual ones. Starts as {0}. */
typedef struct {
    TextList stated[MEANS_START];
} Outcomes;

/* From terms such as fail=restarted. */
MUST_CHECK bool outcomes_parse(Outcomes *outcomes, const TextList *terms, Error *error);
OutcomeMeaning outcomes_meaning(const Outcomes *outcomes, FileCell cell);

/* Adds the usual spellings of a meaning to a list, as keys. */
void outcomes_usual(OutcomeMeaning meaning, TextList *keys);

/* "fail", "win", "quit" or "start" */
const char *meaning_name(OutcomeMeaning meaning);
void outcomes_free(Outcomes *outcomes);

#endif
