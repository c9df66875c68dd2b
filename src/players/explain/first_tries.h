/* Compares groups of players like for like: by their first try at each level, beside other players
 * who met the same version as long after their own start.
 *
 * Of a new group only the quickest, who are the best, have yet got far. So a try counts only in a
 * stretch of the player's life that the data covers whole, and only against tries in the same
 * stretch: in effect, older players' histories are cut to the time that the newer have had. */
#ifndef PLAYERS_EXPLAIN_FIRST_TRIES_H
#define PLAYERS_EXPLAIN_FIRST_TRIES_H

#include "data/counts/slice.h"

/* The share of first tries that a group wins, less the share that the others win in their place. */
typedef struct {
    double rate; /* the group's own; NaN if it has no try that others share */
    double gap,
        error;        /* and its standard error, which allows for each player's tries being alike */
    double share;     /* the group's, of the players compared */
    uint32_t players; /* with such a try */
} FirstTries;

/* `groups` is by player. Returns an entry for each group, to free; NULL if cancelled. */
MUST_CHECK FirstTries *first_tries_compare(const Slice *slice, const uint32_t *groups, size_t count,
                                           Progress *progress, Error *error);

#endif
