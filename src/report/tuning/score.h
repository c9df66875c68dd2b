/* A plan's forecasts against what happened. */
#ifndef REPORT_TUNING_SCORE_H
#define REPORT_TUNING_SCORE_H

#include "render/page.h"
#include "tuning/score_journey.h"

/* "as forecast", "too early to say", ... */
const char *result_name(Result result);

/* Of the changes within the range. */
Page *plan_score_page(const Plan *plan, const Slice *slice, Range range,
                      const JourneyScores *journey);

#endif
