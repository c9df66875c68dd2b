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
    Side actual; /* NO_ID and NaN when not shipped */
} ChangeScore;

ChangeScore score_change(const Slice *slice, const Change *change);

#endif
