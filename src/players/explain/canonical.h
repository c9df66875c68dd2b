/* Puts factors into the form that factors.h describes, changing no prediction. */
#ifndef PLAYERS_EXPLAIN_CANONICAL_H
#define PLAYERS_EXPLAIN_CANONICAL_H

#include "players/explain/factors.h"

/* Also fills in `explained`. Rows with nothing observed are converted, but carry no weight. */
void factors_make_canonical(Factors *factors);

#endif
