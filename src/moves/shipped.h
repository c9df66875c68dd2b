/* The changes of limit that a game really shipped, and the reaction that they show. */
#ifndef MOVES_SHIPPED_H
#define MOVES_SHIPPED_H

#include "moves/like_players.h"
#include "moves/reaction.h"

typedef struct {
    uint32_t before, after; /* versions */
    bool up;
    LikeChange like;
    Shifts forward, back; /* the old version's forecast of the new limit, and the reverse */
} ShippedChange;

typedef struct {
    ShippedChange *items; /* in level order */
    size_t count;
    int most_moves;    /* the largest change */
    double most_ratio; /* and the largest of the higher limit to the lower */
    Reaction reaction;
    double multipliers[DIRECTIONS]; /* its forecasts of these changes, over those of the wins */
} Shipped;

/* Those with enough attempts on both sides. The caller fills in their forecasts, and then learns.
 */
Shipped shipped_find(const Slice *slice);
void shipped_learn(Shipped *shipped, const Slice *slice, ReactionPrior prior);

/* For each change, the reaction that all the others show. The caller frees the array. */
Reaction *shipped_leave_each_out(const Shipped *shipped);

/* The real change in log odds for like players, with all its doubt. */
Gap shipped_real(const ShippedChange *change);

/* Whether some shipped change went as far, in moves or in proportion. */
bool shipped_reaches(const Shipped *shipped, int limit, int new_limit);
void shipped_free(Shipped *shipped);

#endif
