/* How well forecasts do on this game: hide the last moves of every live level and forecast them;
 * and where a limit really changed, forecast the new version from the old one. */
#ifndef MOVES_BACKTEST_H
#define MOVES_BACKTEST_H

#include "moves/model.h"

typedef enum { METHOD_FORECAST, METHOD_PAPER, METHOD_RULE, METHOD_COUNT } Method;

enum { BACKTEST_MOST_DISTANCES = 32 };

/* Rates and errors are fractions; NaN with no levels. */
typedef struct {
    int levels;
    double error, bias; /* the mean of |forecast - actual|, and of forecast - actual */
    double coverage;    /* of the 90% intervals; NaN for a method that has none */
} Score;

typedef struct {
    int hidden; /* moves */
    Score scores[METHOD_COUNT];
} Distance;

/* A real change of limit. */
typedef struct {
    uint32_t before, after; /* versions */
    double actual;
    Forecast forecast;
    double rates[METHOD_COUNT]; /* NaN where a method has no answer */
    bool covered;               /* allowing for the sampling error of the new version's rate */
} LimitChange;

typedef struct {
    Distance distances[BACKTEST_MOST_DISTANCES]; /* nearest first */
    int distance_count;
    LimitChange *changes;
    size_t change_count;
    Score change_scores[METHOD_COUNT];
} Backtest;

/* Hides each of `hide_count` numbers of moves, or with none, a range that suits the game's limits.
 * NULL only when cancelled. */
MUST_CHECK Backtest *backtest_build(const MoveModel *model, const int *hide, size_t hide_count,
                                    Progress *progress, Error *error);
void backtest_free(Backtest *backtest);

/* The forecast's mean absolute error when `delta` moves are added, for the slider. NaN for a delta
 * that is not positive or lies beyond the distances that were tested. */
double backtest_error(const Backtest *backtest, int delta);

/* The share of the forecast's intervals that held, at the first distance that reaches `delta`, if
 * it is so low that they are too narrow for this game; otherwise NaN. */
double backtest_poor_coverage(const Backtest *backtest, int delta);

/* The same for one distance, with no Backtest: it skips the paper's fits, which take the time. */
double backtest_spot_check(const MoveModel *model, int hidden);

#endif
