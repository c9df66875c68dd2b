/* The distribution of the attempts that a player will need on a level. Each attempt fails with the
 * same chance, whose log odds are known only as a normal distribution. */
#ifndef PLAYERS_MODELS_PREDICTION_H
#define PLAYERS_MODELS_PREDICTION_H

#include "base/stats.h"
#include "data/counts/pairs.h"

/* Where a model's parameters for a version come from. */
typedef enum {
    ORIGIN_PLAYED,   /* learned from its own pairs */
    ORIGIN_PREVIOUS, /* unplayed: carried over from the version before */
    ORIGIN_NEW,      /* unplayed: guessed from its attributes and bots, or from the other levels */
    ORIGIN_UNWON,    /* tried ATTEMPTS_CAP times with no win, which only fm-logit can learn from */
} ParameterOrigin;

typedef struct {
    double attempts;           /* expected, up to and including the win, counting at most the cap */
    double log_odds, variance; /* of failing an attempt */
    ParameterOrigin origin;
} Prediction;

Prediction prediction_from_odds(double log_odds, double variance);

/* For a model that gives only the expected attempts. They are held within 1 and the cap. */
Prediction prediction_from_mean(double attempts, double variance);

/* The median chance of winning an attempt. That of the first attempt alone is 1 minus the
 * chance of being stuck beyond 1. */
double prediction_win_chance(Prediction prediction);

/* The chance of needing more than `attempts`. */
double prediction_stuck(Prediction prediction, int attempts);

/* Whole numbers that hold the attempts needed at least 90% of the time. They are not capped, and
 * stretch to the expected attempts where a long tail puts those outside. */
Interval prediction_interval(Prediction prediction);

/* Minus the log of the chance of a pair's wins and failures, summed over its attempts. */
double prediction_log_loss(Prediction prediction, Pair pair);

#endif
