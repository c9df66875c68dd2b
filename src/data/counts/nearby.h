/* What a version's own players did on the levels around it, over the version's own days. It is the
 * control for a change of version: see moves/like_players.h. */
#ifndef DATA_COUNTS_NEARBY_H
#define DATA_COUNTS_NEARBY_H

#include <stdint.h>

enum { NEARBY_REACH = 10, NEARBY_LEVELS = 2 * NEARBY_REACH + 1 };

/* Counted attempts. The sums of their limits and of their versions' numbers tell whether two sets
 * of attempts met the same level. */
typedef struct {
    int64_t wins, attempts, limits, versions;
} NearbyLevel;

/* A player's counts, on the version and on all the levels around it. */
enum { OWN_WINS, OWN_ATTEMPTS, NEARBY_WINS, NEARBY_ATTEMPTS, PLAYER_COUNTS };

typedef struct {
    NearbyLevel levels[NEARBY_LEVELS]; /* by position; the middle one is its own, and stays empty */
    int64_t products[PLAYER_COUNTS][PLAYER_COUNTS]; /* summed over players; zero without any */
} Nearby;

static inline void nearby_level_add(NearbyLevel *sum, NearbyLevel part)
{
    *sum = (NearbyLevel){sum->wins + part.wins, sum->attempts + part.attempts,
                         sum->limits + part.limits, sum->versions + part.versions};
}

/* `*sum` and `part` may be NULL, for nothing counted. */
void nearby_add(Nearby **sum, const Nearby *part);

#endif
