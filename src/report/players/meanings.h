/* What the parameters of the levels and of the players stand for, in words. */
#ifndef REPORT_PLAYERS_MEANINGS_H
#define REPORT_PLAYERS_MEANINGS_H

#include "players/explain/insights.h"

typedef struct {
    char text[256];
} MeaningSentence;

/* "w", "v1", "v2", ... */
Label parameter_name(int parameter);

MeaningSentence meaning_sentence(const Insights *insights, Subject subject, int parameter);

#endif
