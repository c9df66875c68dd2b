/* What the journey forecast for a plan's changes, against what players did once they shipped.
 *
 * A plan file holds only the forecast of completion. The journey's is made again from that, and
 * from the data as it was before the first of the changes shipped, so it has not seen the outcome.
 */
#ifndef TUNING_SCORE_JOURNEY_H
#define TUNING_SCORE_JOURNEY_H

#include "journey/scenario.h"
#include "tuning/score.h"
#include "tuning/targets.h"

enum { SCORED_MEASURES = 3 };

/* MEASURE_LEFT, MEASURE_PURCHASES and MEASURE_BOOSTERS */
extern const Measure SCORED[SCORED_MEASURES];

/* For each player who reaches the level. */
typedef struct {
    Result result; /* RESULT_EASIER stands for more than forecast, and RESULT_HARDER for less */
    double before, forecast, actual;
    Interval interval; /* 90%, of the forecast */
    double variance;   /* that chance adds to `actual` less `forecast` */
    double players;
} MeasureScore;

typedef struct {
    MeasureScore (*changes)[SCORED_MEASURES]; /* by the plan's changes; the caller frees them */
    MeasureScore together[SCORED_MEASURES];   /* of all that were scored */
    Time known_until; /* TIME_NONE if none has shipped, or there are no times */
} JourneyScores;

/* Only the changes within the range count. */
MUST_CHECK bool score_journey(JourneyScores *scores, const Plan *plan, const Journey *journey,
                              Range range, Progress *progress, Error *error);

#endif
