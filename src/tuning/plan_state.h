/* Where a plan's changes stand in the game as the data shows it. */
#ifndef TUNING_PLAN_STATE_H
#define TUNING_PLAN_STATE_H

#include "tuning/plan.h"
#include "tuning/targets.h"

typedef enum {
    CHANGE_PENDING, /* the live limit is still the one it was planned from */
    CHANGE_SHIPPED,
    CHANGE_ROLLED_BACK,
    CHANGE_STALE,   /* the live limit has since changed to something else */
    CHANGE_UNKNOWN, /* the game has no such level */
} ChangeState;

ChangeState plan_change_state(const Change *change, const Slice *slice);

/* A swap has shipped once the levels stand in the other order, or the game has renumbered them,
 * which shows as an exchange of their limits. It is never rolled back or stale. */
ChangeState plan_swap_state(const Plan *plan, const Swap *swap, const Slice *slice);

/* The live version of the level whose place this one is yet to take; else NO_ID. */
uint32_t plan_partner(const Plan *plan, const Slice *slice, uint32_t version);

/* The target that a level was planned to, or else that of the place where it will stand. */
Target plan_target(const Plan *plan, const Targets *targets, const Slice *slice, uint32_t version);

/* The version in which the change ran until its old limit came back; else NO_ID. */
uint32_t plan_rolled_back(const Change *change, const Slice *slice);

/* Whether the change's rates speak of the players and attempts that the slice counts. */
bool plan_same_players(const Change *change, const Slice *slice);

/* The slice's filter without its dates, since a forecast is meant for other days: a change's
 * `filter`. The caller frees it. */
char *plan_players(const Slice *slice);

/* The limit that a version is planned to have; 0 if no change starts from its limit. */
int plan_pending_limit(const Plan *plan, const Slice *slice, uint32_t version);

/* The level's change, if that is still to ship or was rolled back; else NULL. */
const Change *plan_waiting(const Plan *plan, const Slice *slice, uint32_t version);

/* From the plan's first level to its last. */
Range plan_range(const Plan *plan, const Slice *slice);

#endif
