/* From the regressions to the model: each level's rates, how they respond, and the doubts. */
#ifndef JOURNEY_LINKS_H
#define JOURNEY_LINKS_H

#include "journey/losing_streaks.h"
#include "journey/player_kinds.h"

/* Fills in the model's levels, places, response and doubts, the counts of the journey's levels,
 * and, if leaving can be seen, what its link rests on. Without `luck` it is quicker and rougher. */
void links_learn(Journey *journey, const Events *events, const Luck *luck,
                 PlayerMix (*mixes)[EVENT_COUNT]);

#endif
