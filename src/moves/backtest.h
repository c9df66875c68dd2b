/* How well forecasts do on this game. Where a limit really changed, the new version is forecast
 * from the old one; and the last moves of every live level are hidden, and forecast. Each
 * released level is also forecast from the others, as an unreleased one would be. */
#ifndef MOVES_BACKTEST_H
#define MOVES_BACKTEST_H

#include "moves/model.h"

typedef enum {
    METHOD_FORECAST,
    METHOD_PAPER,
    METHOD_RULE,
    METHOD_NO_REACTION, /* the forecast without what the shipped changes teach; for those only */
    METHOD_COUNT
} Method;

/* Ways to forecast a released level as if nobody had played it. */
typedef enum {
    GUESS_BOTS,
    GUESS_ATTRIBUTES,
    GUESS_AVERAGE, /* the other levels' mean rate, to beat */
    GUESS_METHODS
} GuessMethod;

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

/* A shipped change, forecast without its own help. */
typedef struct {
    uint32_t before, after; /* versions */
    double
        real; /* the new version's rate, had the old one's players met it on the old one's days */
    Forecast forecast;
    double rates[METHOD_COUNT]; /* NaN where a method has no answer */
    bool covered;               /* allowing for chance in the real rate */
} ScoredChange;

typedef struct {
    Distance distances[BACKTEST_MOST_DISTANCES]; /* nearest first */
    int distance_count;
    ScoredChange *changes;
    size_t change_count;
    Score change_scores[METHOD_COUNT];
    Score unreleased[GUESS_METHODS];
} Backtest;

/* Hides each of `hide_count` numbers of moves, or with none, a range that suits the game's limits.
 * NULL only when cancelled. */
MUST_CHECK Backtest *backtest_build(const MoveModel *model, const int *hide, size_t hide_count,
                                    Progress *progress, Error *error);
void backtest_free(Backtest *backtest);

/* The forecast's mean absolute error when `delta` moves are added, for the slider. NaN for a delta
 * that is not positive or lies beyond the distances that were tested. */
double backtest_error(const Backtest *backtest, int delta);

#endif
