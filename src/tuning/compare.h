/* Two versions, A/B groups or date ranges of each level, side by side. */
#ifndef TUNING_COMPARE_H
#define TUNING_COMPARE_H

#include "base/stats.h"
#include "data/counts/slice.h"
#include "tuning/plan.h"

typedef enum { BY_VERSION, BY_GROUP, BY_DATE } CompareBy;

/* Versions: two names; a NULL `after` is the live one, and a NULL `before` the one it replaced.
 * Groups: two names, or NULL where the game has just two. Dates: FIRST..LAST, ends optional. */
typedef struct {
    CompareBy by;
    const char *before, *after;
} Contrast;

typedef struct {
    const Slice *slice;
    uint32_t version;
    double rate;
    Interval interval; /* 90%, as are the others here */
} Side;

typedef struct {
    uint32_t level; /* in the slice's levels */
    Side before, after;
    double difference; /* of the completion rate: after less before */
    Interval interval;
    double mix;      /* the part of it that a different mix of players explains; NaN if not known */
    bool clear;      /* not noise, even allowing for the number of levels compared */
    bool concurrent; /* two groups, or two versions that are both live */
} Comparison;

/* Any two versions, also of different levels, with no word on the mix. */
Comparison compare_versions(const Slice *slice, uint32_t before, uint32_t after);

typedef struct {
    CompareBy by;
    char *names[2];    /* of the groups or date ranges; NULL for versions */
    Slice *slices[2];  /* the same */
    Comparison *items; /* the levels with attempts on both sides, in level order */
    size_t count;
} Comparisons;

/* The slice must outlive the result. */
MUST_CHECK Comparisons *compare_build(const Slice *slice, Contrast contrast, Progress *progress,
                                      Error *error);
void compare_free(Comparisons *comparisons);

/* NULL if the level was not played on both sides. */
const Comparison *compare_find(const Comparisons *comparisons, uint32_t level);

typedef enum {
    RESULT_NOT_SHIPPED,
    RESULT_TOO_EARLY,
    RESULT_NO_FORECAST,
    RESULT_OTHER_FILTER,
    RESULT_AS_FORECAST, /* from here on it is scored, allowing for the error of both */
    RESULT_EASIER,
    RESULT_HARDER,
} Result;

/* A planned change against what happened. */
typedef struct {
    Result result;
    Side actual; /* NO_ID and NaN when not shipped */
} Hindsight;

Hindsight compare_forecast(const Slice *slice, const Change *change);
const char *compare_result_name(Result result);

#endif
