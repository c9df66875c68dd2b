/* A stretch of the game as it is or as it might be, and what players would do in it. */
#ifndef JOURNEY_SCENARIO_H
#define JOURNEY_SCENARIO_H

#include "journey/journey.h"

/* What is played in one place. */
typedef struct {
    uint32_t version; /* any, even an old or an unreleased one; NO_ID leaves the place empty */

    /* Its completion rate among the players who meet it today, with a 90% interval, as a Forecast
     * has them. A NaN rate leaves the level as it is. An unreleased level needs a rate, which is
     * among those who have passed the last released one; without it the place is empty. */
    double rate, low, high;
} Step;

/* The places from `first` on, which are positions in the game's order. To swap two levels, swap
 * their steps. Players arrive at the first as they do today. */
typedef struct {
    uint32_t first, count;
    Step *steps;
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

/* 0 where none is given; with neither there is no revenue. */
typedef struct {
    double purchase, booster;
} Prices;

/* Each figure from here on is per player who reaches the scenario's first place, and plays on for
 * as long as they like. It is NaN if the data cannot tell. Where leaving cannot be seen, the others
 * are per player who plays every level. */
typedef struct {
    double reached, passed, attempts, purchases, boosters;
} Stage;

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

/* Fills in a stage for each step, unless `stages` is NULL, and each measure's total. It takes about
 * a millisecond for 6,000 levels. */
void scenario_play(const Journey *journey, const Scenario *scenario, Prices prices, Stage *stages,
                   double totals[MEASURE_COUNT]);

/* Two scenarios that start at the same place. It takes as long as fifty plays. */
Totals scenario_compare(const Journey *journey, const Scenario *today, const Scenario *planned,
                        Prices prices);

/* One version at another rate, per player who reaches it. */
Totals scenario_one_level(const Journey *journey, Step step, Prices prices);

/* The completion rate of a step among those who reach its place in the scenario. */
double scenario_rate(const Journey *journey, const Scenario *scenario, uint32_t step);

#endif
