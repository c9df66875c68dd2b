/* Predictions for pairs that were asked for, as a table. */
#ifndef REPORT_PLAYERS_PREDICTIONS_H
#define REPORT_PLAYERS_PREDICTIONS_H

#include "players/models/predict.h"
#include "render/table.h"

/* A row for each answer. It borrows all three arrays. `stuck` is as --stuck. */
Table *predictions_table(const TextList *players, const TextList *levels,
                         const PairPrediction *answers, int stuck);

/* "played", "previous version", "new level" or "never won" */
const char *origin_name(ParameterOrigin origin);

#endif
