/* The move model of a whole game: each version's fit, and its forecast at any limit. A model does
 * not change once built, and any number of threads may read it. */
#ifndef MOVES_MODEL_H
#define MOVES_MODEL_H

#include "data/slice.h"
#include "moves/fit.h"
#include "moves/forecast.h"

/* One version of a level. */
typedef struct {
    Fit fit;
    double randomness;     /* the rank of its scale among the live levels, from 0 to 1; else NaN */
    const Histogram *bots; /* its playtests; NULL if there are none */
    Fit bot_fit;
} LevelFit;

/* logit(completion rate) = intercept + slope x log(limit / the bots' 5th percentile of moves),
 * over the live levels that have playtests. */
typedef struct {
    int levels; /* 0 when there are too few to calibrate */
    double intercept, slope, r2;
    double spread; /* the residuals' standard deviation, in logits */
} BotCalibration;

typedef struct Outlook Outlook; /* what a version's forecasts are computed from */

typedef struct {
    const Slice *slice; /* borrowed, as is the bots' slice */
    FitKind kind;       /* of the fits; the forecast does not depend on it */
    LevelFit *levels;   /* one for each of the slice's versions */
    BotCalibration bots;
    Outlook *outlooks;
} MoveModel;

/* `bots` may be NULL. NULL only when cancelled. */
MUST_CHECK MoveModel *moves_build(const Slice *slice, const Slice *bots, FitKind kind,
                                  Progress *progress, Error *error);
void moves_free(MoveModel *model);

/* Where a version's slider starts: its limit, or, if it has none, the most moves that a win took.
 * 0 when it has neither. */
int moves_limit(const MoveModel *model, uint32_t version);

/* The rate at a limit from 1 to MAX_MOVES. It equals the observed rate at today's limit, and never
 * falls as the limit rises. Without moves there is a forecast at moves_limit() only, and without
 * players for SKILL_ALL only. It takes about a microsecond. */
Forecast moves_forecast(const MoveModel *model, uint32_t version, int limit, Skill skill);

/* The share of today's attempts that would win on exactly this move if there were no limit: the
 * histogram's bars, and past the limit the forecast's own tail. */
double moves_share(const MoveModel *model, uint32_t version, int move, Skill skill);

/* "mostly luck", "some luck" or "mostly skill", from LevelFit.randomness; "" for NaN. */
const char *moves_randomness_name(double randomness);

#endif
