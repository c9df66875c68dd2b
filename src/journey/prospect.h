/* What one active player is likely to do next. */
#ifndef JOURNEY_PROSPECT_H
#define JOURNEY_PROSPECT_H

#include "journey/journey.h"
#include "journey/pauses.h"
#include "journey/visits.h"
#include "players/explain/factors.h"

/* Where a player stands at some moment. Release the visits with free(). */
typedef struct {
    Visit *visits;
    size_t count;
    Visit last;     /* their last attempt that was no replay, as a visit of its own */
    uint32_t next;  /* the position of the level that they have yet to pass */
    double pausing; /* the chance of so long a silence from someone who will be back */
} PlayerState;

/* From one player's attempts, the last of which is at or before `now`. False if they are not
 * active: silent for the filter's churn_days, or past the last level. `pauses` is NULL where
 * leaving cannot be seen. */
MUST_CHECK bool player_state_at(PlayerState *state, const Journey *journey, const Pauses *pauses,
                                const Attempt *attempts, size_t count, Time now);

/* Over a player's next levels. NaN where the data cannot tell. */
typedef struct {
    float leaves;    /* the chance that they do not go on to the level after those */
    float gone;      /* the part of it that is having left already, at their last attempt */
    float buys;      /* the chance of buying moves at least once */
    uint32_t levels; /* fewer than were asked for where the game ends */
} Prospect;

/* The journey says what kind of player this is, and their factors which of the levels ahead they
 * will find hard. `player` is their row there; with NULL factors the journey alone decides. */
Prospect prospect_of(const Journey *journey, const PlayerState *state, uint32_t levels,
                     const Factors *factors, uint32_t player);

#endif
