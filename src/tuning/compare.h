/* Two versions, A/B groups or date ranges of each level, side by side. */
#ifndef TUNING_COMPARE_H
#define TUNING_COMPARE_H

#include "tuning/comparison.h"

typedef enum { BY_VERSION, BY_GROUP, BY_DATE } CompareBy;

/* Versions: two names; a NULL `after` is the live one, and a NULL `before` the one it replaced.
 * Groups: two names, or NULL where the game has just two. Dates: FIRST..LAST, ends optional. */
typedef struct {
    CompareBy by;
    const char *before, *after;
} Contrast;

/* From --by, --before, --after and --split; without --by, the sides say what they are. The
 * contrast points into the request and into `dates`. */
MUST_CHECK bool contrast_read(Contrast *contrast, Label dates[2], const Request *request,
                              const Game *game, Error *error);

typedef struct {
    CompareBy by;
    char *names[2];   /* of the groups or date ranges; NULL for versions */
    Slice *slices[2]; /* the same */

    /* The levels with attempts on both sides, in level order. Of two groups, those that clearly
     * differ come first, and then those whose versions do. */
    Comparison *items;
    size_t count;
} Comparisons;

/* The slice must outlive the result. */
MUST_CHECK Comparisons *compare_build(const Slice *slice, Contrast contrast, Progress *progress,
                                      Error *error);
void compare_free(Comparisons *comparisons);

/* Whether completion or any behaviour clearly differs. */
bool comparison_stands_out(const Comparison *comparison);

/* NULL if the level was not played on both sides. */
const Comparison *compare_find(const Comparisons *comparisons, uint32_t level);

#endif
