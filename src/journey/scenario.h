/* A stretch of the game as it is or as it might be, and what players would do in it. */
#ifndef JOURNEY_SCENARIO_H
#define JOURNEY_SCENARIO_H

#include "journey/journey.h"
#include "journey/step.h"

/* The places from `first` on, which are positions in the game's order. To swap two levels, swap
 * their steps. Players arrive at the first as they do today. */
typedef struct {
    uint32_t first, count;
    Step *steps;

    /* NULL, or room that playing or comparing it fills: a stage for each step, and then one that
     * has only `reached`, of those who go on. */
    Stage *stages;
} Scenario;

typedef enum {
    MEASURE_KEPT, /* passed the last level */
    MEASURE_ATTEMPTS,
    MEASURE_PURCHASES,
    MEASURE_BOOSTERS,
    MEASURE_REVENUE,
    MEASURE_LEFT, /* anywhere on the way, or just after the last win */
    MEASURE_COUNT,
} Measure;

/* Like a Stage, per player who reaches the first place. */
typedef struct {
    double today, planned;
    double change, low, high; /* planned / today - 1, and its 90% interval */
} Total;

typedef struct {
    Total of[MEASURE_COUNT];
} Totals;

/* Today's path between two positions, inclusive; `last` is cut to the game's levels. */
Scenario scenario_today(const Journey *journey, uint32_t first, uint32_t last);
void scenario_free(Scenario *scenario);

/* Gives each measure's total. It takes about a millisecond for 6,000 levels. */
void scenario_play(const Journey *journey, const Scenario *scenario, Prices prices,
                   double totals[MEASURE_COUNT]);

/* Two scenarios that start at the same place. It takes as long as forty plays. */
Totals scenario_compare(const Journey *journey, const Scenario *today, const Scenario *planned,
                        Prices prices);

/* One version at another rate, per player who reaches it. */
Totals scenario_one_level(const Journey *journey, Step step, Prices prices);

/* The completion rate of a step among those who reach its place in the scenario. */
double scenario_rate(const Journey *journey, const Scenario *scenario, uint32_t step);

#endif
