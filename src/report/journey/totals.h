/* What a plan does to the players kept, attempts, purchases, boosters and revenue. */
#ifndef REPORT_JOURNEY_TOTALS_H
#define REPORT_JOURNEY_TOTALS_H

#include "render/page.h"
#include "tuning/plan_journey.h"

/* "Over levels 1 to 150: players kept +8.2% (+6.6 to +9.9), purchases -7.9% (...), ... From shipped
 * changes." The headline has only those two measures. The caller frees them. */
char *totals_describe(const PlanJourney *plan);
char *totals_headline(const PlanJourney *plan);

/* Adds the section "journey": the table, and what it rests on. */
void totals_add_section(Page *page, const PlanJourney *plan);

/* That section alone; with `tidy`, for people. */
Page *totals_page(const PlanJourney *plan, bool tidy);

/* Adds a sentence for each thing that the totals rest on or leave out; with `warnings`, only for
 * those that call for care. */
void totals_add_notes(const PlanJourney *plan, bool warnings, TextList *notes);

/* "levels 1 to 150", or "level 7" */
Label totals_range_name(const PlanJourney *plan);

#endif
