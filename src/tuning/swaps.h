/* Two levels trade places. Each then meets the players, and the target, of the other's place. */
#ifndef TUNING_SWAPS_H
#define TUNING_SWAPS_H

#include "tuning/propose.h"

/* Each is one step to undo, in which the planned changes of the levels that move are forecast again
 * for their new places. The findings' own plan is not used. */
MUST_CHECK bool swaps_make(Plan *plan, Findings findings, const char *level, const char *with,
                           const char *note, Error *error);

/* Takes a level's change and its swap out of the plan; false if it has neither. */
bool swaps_drop_level(Plan *plan, Findings findings, const char *level);

/* A level's forecast in the place where it will stand, at its planned limit or else today's. */
Forecast swaps_forecast(Findings findings, uint32_t version);

#endif
