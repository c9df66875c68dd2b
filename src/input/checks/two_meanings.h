/* Columns whose names have two meanings, and whose values suggest the less usual one: `version`
 * may be the app's, `moves` the moves left or allowed, and `time` the time played. */
#ifndef INPUT_CHECKS_TWO_MEANINGS_H
#define INPUT_CHECKS_TWO_MEANINGS_H

#include "data/rows/game.h"
#include "input/rows/source.h"

/* Fails with a question, and the flag for each answer. A role that the mapping states is trusted.
 */
MUST_CHECK bool two_meanings_check(const Mapping *mapping, const Game *game, const Source *sources,
                                   size_t count, Error *error);

#endif
