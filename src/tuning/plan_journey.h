/* What a plan, or one change, does to the players who are kept and to what they spend. */
#ifndef TUNING_PLAN_JOURNEY_H
#define TUNING_PLAN_JOURNEY_H

#include "journey/scenario.h"
#include "moves/model.h"
#include "tuning/plan.h"
#include "tuning/targets.h"

/* A version at a limit; as it is, if there is no forecast there. */
Step limit_step(const MoveModel *model, uint32_t version, int limit);

/* The released levels, and those after them as far as the plan goes. */
Range plan_journey_range(const Plan *plan, const Journey *journey);

typedef struct {
    const Journey *journey;
    Scenario today, planned; /* with their stages */
    int *limits;             /* by planned step: its new limit; 0 if it keeps today's */
    uint32_t changed;        /* places that get another limit or another level */
    uint32_t forecasts,
        unforecast; /* new limits with a forecast, and those without, which are left out */
    Trust trust;    /* of the least trusted of the forecasts */
    Totals totals;
} PlanJourney;

/* The changes and swaps that are still to ship, within the range. It borrows the journey. */
PlanJourney plan_journey(const Plan *plan, const MoveModel *model, const Journey *journey,
                         Range range, Prices prices);
void plan_journey_free(PlanJourney *result);

/* One change, per player who reaches its level. It is quick enough for a key. */
typedef struct {
    Totals here;

    /* Planned less today, from the level to the game's end. */
    double onward[MEASURE_COUNT];
} LimitCost;

LimitCost limit_cost(const MoveModel *model, const Journey *journey, uint32_t version, int limit,
                     Prices prices);

#endif
