/* What the parameters of the levels and of the players stand for, in words. */
#ifndef REPORT_PLAYERS_MEANINGS_H
#define REPORT_PLAYERS_MEANINGS_H

#include "report/players/findings.h"

/* For the caller to free: a sentence, and the same in a few words, such as "v2: ice". */
char *meaning_sentence(const Insights *insights, Subject subject, int parameter);
char *meaning_brief(const Insights *insights, Subject subject, int parameter);

#endif
