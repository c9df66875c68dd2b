/* Game-wide steps: moments at which the levels as a whole got easier or harder, with no change of
 * version or limit to show for it, as after a patch to the rules. */
#ifndef DATA_VERSIONS_STEPS_H
#define DATA_VERSIONS_STEPS_H

#include "data/versions/entry.h"
#include "data/versions/setups.h"

enum { MOST_STEPS_FOUND = 8 };

typedef struct {
    GameStep items[MOST_STEPS_FOUND]; /* in order of time */
    int count;
} GameSteps;

/* `end` is that of the data. */
MUST_CHECK bool steps_find(GameSteps *steps, const Histories *histories, const Setups *setups,
                           Time end, Progress *progress, Error *error);

/* The last between two times, either of which may be TIME_NONE. Its time is TIME_NONE if none is.
 */
GameStep steps_last(const GameSteps *steps, Time since, Time until);

#endif
