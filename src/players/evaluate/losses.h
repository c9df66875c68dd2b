/* A model's losses on the test pairs of a split, with intervals that resample the
 * held-out players, since one player's errors go together. */
#ifndef PLAYERS_EVALUATE_LOSSES_H
#define PLAYERS_EVALUATE_LOSSES_H

#include "players/evaluate/split.h"
#include "players/models/model.h"

/* With fewer tested players than this, there are no intervals, and no model is called better. */
enum { LOSSES_LEAST_PLAYERS = 5 };

/* Log loss is per attempt, over every test pair. The others are over the pairs with a win. */
typedef enum { METRIC_RMSE, METRIC_MAE, METRIC_DEVIANCE, METRIC_LOG_LOSS, METRIC_COUNT } Metric;

typedef struct {
    double value, low, high; /* a 95% interval */
} Estimate;

/* A sum of losses, and what it is divided by. */
typedef struct {
    double sum, count;
} Loss;

typedef struct {
    uint32_t player_count; /* with a test pair; past a few thousand, several share an entry */
    Loss (*players)[METRIC_COUNT];
    Loss *levels; /* absolute error by place in the game, over all that was not observed */
} Losses;

/* The split's training pairs stand in `training`. False if cancelled. */
MUST_CHECK bool losses_measure(Losses *losses, const Model *model, const Training *training,
                               const Split *split, Progress *progress, Error *error);
void losses_free(Losses *losses);

double losses_mean(const Losses *losses, Metric metric);

/* With a `rival` scored on the same split, this model's score minus the rival's. */
Estimate losses_score(const Losses *losses, const Losses *rival, Metric metric, uint64_t seed);

/* Whether such a difference is clearly below zero, and by more than rounding. */
bool estimate_is_gain(Estimate change);

#endif
