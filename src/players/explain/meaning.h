/* Reads a game's factors as the paper reads its own: by what they go with. */
#ifndef PLAYERS_EXPLAIN_MEANING_H
#define PLAYERS_EXPLAIN_MEANING_H

#include "players/explain/insights.h"

/* Fills in the meanings, once the rest of the insights stands. False if cancelled. */
MUST_CHECK bool meanings_find(Insights *insights, const Model *model, const Training *training,
                              Progress *progress, Error *error);

#endif
