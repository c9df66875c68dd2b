/* Where players are lost, and what they spend, level by level. */
#ifndef REPORT_JOURNEY_FUNNEL_H
#define REPORT_JOURNEY_FUNNEL_H

#include "render/page.h"
#include "tuning/plan_journey.h"

/* Row i is the plan's step i, once the plan has shipped. */
Table *funnel_table(const PlanJourney *plan);

/* For people: shows the funnel's columns, or those that compare a level with the usual, and hides
 * any that are empty. funnel_units says in a line what they count. */
void funnel_table_tidy(Table *table, const PlanJourney *plan, bool compare);
const char *funnel_units(const Journey *journey, bool compare);

/* For MEASURE_KEPT, the share who reach each step, today and under the plan. For leavers, purchases
 * and boosters, each step's against the usual. NULL if the data lacks the subject. */
Chart *funnel_chart(const PlanJourney *plan, Measure subject);

/* Why the data lacks it, or NULL. The caller frees it. */
char *funnel_describe_absence(const Journey *journey, Measure subject);

/* "Of 1,000 who start levels 1 to 150 today, 412 pass them all. Level 17 loses most: 31." The
 * caller frees it. */
char *funnel_describe(const PlanJourney *plan);

/* With `tidy`, for people. */
Page *funnel_page(const PlanJourney *plan, bool tidy);

#endif
