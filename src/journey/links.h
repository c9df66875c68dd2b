/* How each event follows a level's difficulty and place, learnt from the differences between levels
 * and between the versions of one level. */
#ifndef JOURNEY_LINKS_H
#define JOURNEY_LINKS_H

#include "journey/kinds.h"

/* Fills in the model's levels, places, response and doubts, the counts of the journey's levels,
 * and, if leaving can be seen, what its link rests on. */
void links_learn(Journey *journey, const Events *events, PlayerMix (*mixes)[EVENT_COUNT]);

#endif
