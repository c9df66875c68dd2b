/* What a plan does to the attempts that a player needs. */
#ifndef TUNING_PLAN_EFFECT_H
#define TUNING_PLAN_EFFECT_H

#include "tuning/propose.h"

/* A version's place once the plan has shipped: with the level that is swapped there, if one is, and
 * at the limit that is still to ship. Its rate is NaN if the plan leaves the place alone. */
Forecast plan_forecast(Findings findings, uint32_t version);

/* The target of the level that will stand in a version's place. */
Target plan_place_target(Findings findings, uint32_t version);

/* The attempts that a player needs to get through a range: the sum of 1 / rate over its levels. */
typedef struct {
    uint32_t levels, changed; /* levels with no win have no such number, and are left out */
    uint32_t first, last;     /* the versions at the ends of those that count */
    double today, planned;
    Interval interval; /* of `planned`, if all forecasts err the same way */
} Effect;

Effect plan_effect(Findings findings, Range range);

#endif
