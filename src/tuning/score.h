/* A planned change against what happened. */
#ifndef TUNING_SCORE_H
#define TUNING_SCORE_H

#include "tuning/comparison.h"
#include "tuning/plan.h"

typedef enum {
    RESULT_NOT_SHIPPED,
    RESULT_TOO_EARLY,
    RESULT_NO_FORECAST,
    RESULT_OTHER_FILTER,
    RESULT_AS_FORECAST, /* from here on it is scored, allowing for the error of both */
    RESULT_EASIER,
    RESULT_HARDER,
} Result;

typedef struct {
    Result result;
    Side actual;       /* NO_ID and NaN when not shipped */
    uint32_t replaced; /* the version that had the old limit; NO_ID if the data has none */

    /* The part of `actual` that is due to who played since, or to a change in the whole game. The
     * result allows for it. NaN if it is not known. */
    double mix;
} ChangeScore;

ChangeScore score_change(const Slice *slice, const Change *change);

#endif
