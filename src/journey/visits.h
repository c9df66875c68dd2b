/* A player's way through the game, a level at a time: what the journey is learnt from. */
#ifndef JOURNEY_VISITS_H
#define JOURNEY_VISITS_H

#include "journey/long_breaks.h"

/* A run of one player's attempts on one version of a level, up to their first win there. Outcomes
 * are as logged: a win with aid is a win, and a quit is a failure. */
typedef struct {
    uint32_t version;
    uint16_t fails, purchases, boosters; /* a purchase is an attempt that bought moves */
    bool won;

    /* So long before the end of the data that, had the player left here, we would know. A run that
     * spans that moment is two visits. */
    bool watched;
} Visit;

/* The visits that one player's attempts make. There must be room for one each. */
size_t visits_of(const Attempt *attempts, size_t count, Time watched_until, Visit *visits);

typedef struct {
    uint32_t player;
    Visit *visits; /* in order of time */
    size_t count;  /* at least 1 */
    bool left;     /* after the last visit; whoever is still active has not */
} Trail;

/* Calls for different players may come from several threads at once. */
typedef struct TrailVisitor {
    void (*visit)(struct TrailVisitor *self, const Trail *trail);
    Breaks *breaks; /* to add the players' to; may be NULL */
} TrailVisitor;

/* Visits every player, from single attempts or else from totals. The slice must have its pairs and
 * lifetimes. */
MUST_CHECK bool trails_walk(const Slice *slice, TrailVisitor *visitor, Progress *progress,
                            Error *error);

#endif
