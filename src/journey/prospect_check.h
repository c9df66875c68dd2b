/* How far the chances of leaving and of buying can be trusted. A fifth of the players are held out
 * of the journey and the player model. On dates in the past, those of them who were active get
 * their chances from what they had done until then, and are set against what they did next. */
#ifndef JOURNEY_PROSPECT_CHECK_H
#define JOURNEY_PROSPECT_CHECK_H

#include "journey/prospect_cases.h"
#include "players/evaluate/losses.h"

enum { DECILES = 10 };

/* A tenth of the cases, from those with the lowest chances to those with the highest. */
typedef struct {
    double count, foreseen, observed; /* the mean chance, and the share who did it */
    Interval interval;                /* 95%, of that share */
} Decile;

typedef struct {
    bool tested;
    double share; /* of the cases in which it was done */

    /* Mean log losses. The level's rate is the share who did it among the other players who were
     * active at the same level. */
    double loss, rate_loss;
    Estimate change; /* the first minus the second */

    Decile deciles[DECILES];
    double miss; /* the mean gap between a decile's chance and its share */
} DeedCheck;

typedef enum {
    CHECK_DONE,
    CHECK_IMPOSSIBLE, /* there are no single attempts in order, or leaving cannot be seen */
    CHECK_TOO_FEW,    /* players have had time to finish so many levels or leave */
} CheckState;

typedef struct {
    CheckState state;
    uint32_t ahead, players; /* the second are the held-out ones who were tested */
    size_t cases;
    int dates;
    DeedCheck deeds[DEED_COUNT];
} ProspectCheck;

/* Reads the config's model options, and `ahead` of its request. Release with free(). */
MUST_CHECK ProspectCheck *prospect_check_build(const Slice *slice, const Config *config,
                                               Progress *progress, Error *error);

#endif
