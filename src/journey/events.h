/* How often each thing that the journey follows happened on each version of a level. */
#ifndef JOURNEY_EVENTS_H
#define JOURNEY_EVENTS_H

#include "journey/visits.h"

typedef enum {
    EVENT_FAIL,     /* per win */
    EVENT_GIVE_UP,  /* leaves the game, per failure */
    EVENT_STOP,     /* leaves the game, per win */
    EVENT_PURCHASE, /* per failure */
    EVENT_BOOSTER,  /* per attempt */
    EVENT_COUNT,
} Event;

/* Failures weigh on a player for about so many attempts. How much they weigh is learnt. */
enum { REMEMBERED_ATTEMPTS = 3 };

static inline bool event_is_leaving(Event event)
{
    return event == EVENT_GIVE_UP || event == EVENT_STOP;
}

/* What an event's rate is per. */
static inline double event_chances(Event event, double fails, double wins)
{
    if (event == EVENT_BOOSTER)
        return fails + wins;
    return event == EVENT_FAIL || event == EVENT_STOP ? wins : fails;
}

typedef struct {
    double players, watched;
    double count[EVENT_COUNT], chances[EVENT_COUNT]; /* of leaving, only what was watched */
} LevelEvents;

typedef struct {
    LevelEvents *levels; /* by version */
    uint32_t length;     /* positions up to the last level that players have been given */
    bool leaving;        /* it can be seen */
    bool active_as_lost; /* as in a Journey */

    Trail *sample; /* an even share of the players, or all of them; none without players */
    size_t sample_count, sample_visits;
} Events;

/* `held_out` is as for journey_build. To be freed even after a failure. */
MUST_CHECK bool events_count(Events *events, const Slice *slice, uint32_t held_out,
                             Progress *progress, Error *error);
double events_total(const Events *events, const Slice *slice, Event event);
void events_free(Events *events);

#endif
