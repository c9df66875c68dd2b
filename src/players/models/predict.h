/* Predictions for players and levels that are asked for by id, known or not. */
#ifndef PLAYERS_MODELS_PREDICT_H
#define PLAYERS_MODELS_PREDICT_H

#include "players/models/model.h"

/* Borrows everything. */
typedef struct {
    const Slice *slice;
    const Model *model;
    const Training *training;

    /* Newer telemetry, folded in without retraining; may be NULL. Where both have a player on a
     * level, this one counts. */
    const Slice *history;
} Predictor;

typedef struct {
    Prediction prediction;
    uint32_t observed; /* the player's pairs; with none, this is a prediction for anybody */
    bool level_known;  /* if not, this is a prediction for any of the game's levels */
} PairPrediction;

/* An answer for each row of the two lists, for the caller to free. NULL if cancelled. */
MUST_CHECK PairPrediction *predict_pairs(const Predictor *predictor, const TextList *players,
                                         const TextList *levels, Progress *progress, Error *error);

/* How many of the history's levels the game lacks. They tell nothing of a player. */
uint32_t predict_unknown_levels(const Predictor *predictor);

#endif
