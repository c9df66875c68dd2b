/* Players whose wins are repeatedly impossible: far quicker than anyone else's, on several levels.
 * A test holds the warehouse queries to these rules. */
#ifndef DATA_COUNTS_CHEATS_H
#define DATA_COUNTS_CHEATS_H

#include "data/versions/setups.h"

enum {
    CHEAT_LEAST_WINS = 20, /* for a quartile */
    CHEAT_ONE_WIN_IN =
        5, /* a player 3 deviations stronger than most has about one such win in 30 */
    CHEAT_LEVELS = 3,
};

/* The fewest moves in which an unaided win under each setup is possible; NO_VALUE where the wins
 * are too few to say. The caller frees it. */
int *cheats_least_moves(const Setups *setups);

/* What one player's wins show. Starts as {0}. */
typedef struct {
    int64_t judged, impossible;
    uint32_t levels[CHEAT_LEVELS]; /* the first few with an impossible win; a cheat fills it */
    size_t level_count;
} Suspicion;

void suspicion_add(Suspicion *suspicion, const Row *row, int least_moves);
bool suspicion_is_cheat(const Suspicion *suspicion);

#endif
