/* Where players are lost, and what they spend, level by level. */
#ifndef REPORT_JOURNEY_FUNNEL_H
#define REPORT_JOURNEY_FUNNEL_H

#include "render/page.h"
#include "tuning/plan_journey.h"

/* Row i is the plan's step i, once the plan has shipped. */
Table *funnel_table(const PlanJourney *plan);

/* For people: shows only the columns on one subject, as for funnel_chart, that are not empty. */
void funnel_table_tidy(Table *table, const PlanJourney *plan, Measure subject);

/* What those columns count: "per 100 who came to the level". */
const char *funnel_units(const Journey *journey, Measure subject);

/* For MEASURE_KEPT, the share who reach each step, today and under the plan. For leavers, purchases
 * and boosters, each step's against the usual. NULL if the data lacks the subject. */
Chart *funnel_chart(const PlanJourney *plan, Measure subject);

/* "Of 1,000 who start, 412 pass levels 1 to 150. Level 17 loses most: 31." The
 * caller frees it. */
char *funnel_describe(const PlanJourney *plan);

/* What to say above a subject's chart, and of one step in it. The caller frees them. */
char *funnel_heading(const PlanJourney *plan, Measure subject);
char *funnel_describe_level(const PlanJourney *plan, uint32_t step, Measure subject);

/* With `tidy`, for people. */
Page *funnel_page(const PlanJourney *plan, bool tidy);

#endif
