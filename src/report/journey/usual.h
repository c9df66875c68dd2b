/* A level's leavers, purchases and boosters, beside those of levels that are as hard and as far
 * into the game. The subject is MEASURE_LEFT, MEASURE_PURCHASES or MEASURE_BOOSTERS. */
#ifndef REPORT_JOURNEY_USUAL_H
#define REPORT_JOURNEY_USUAL_H

#include "render/page.h"
#include "tuning/plan_journey.h"

/* Per player who came to the level; NaN if the data cannot tell. */
typedef struct {
    double seen, usual;
    int stands_out; /* 1 above, -1 below */
} Usual;

Usual usual_of(const Journey *journey, uint32_t version, Measure subject);

/* "leavers" */
const char *usual_noun(Measure subject);

/* "many leave, few buy", or "" */
Label usual_what_stands_out(const Journey *journey, uint32_t version);

/* A sentence on one level, and one on all of a plan's. The caller frees them. */
char *usual_describe_level(const Journey *journey, uint32_t version, Measure subject);
char *usual_describe(const PlanJourney *plan, Measure subject);

/* Adds each planned step to a chart, as so many times the usual. False if none can be compared. */
bool usual_draw(Chart *chart, const PlanJourney *plan, Measure subject);

/* Adds the section "unusual": the levels that stand out. */
void usual_add_section(Page *page, const PlanJourney *plan);

#endif
