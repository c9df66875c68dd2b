/* The size of an A/B test of a planned change. */
#ifndef REPORT_TUNING_AB_TEST_H
#define REPORT_TUNING_AB_TEST_H

#include "render/page.h"
#include "tuning/ab_test.h"
#include "tuning/plan.h"

/* A sentence, for the caller to free; "" if the size is not known. */
char *ab_test_describe(AbTest test);

/* Adds the section "test", with a row for each change that is yet to ship. The journey may be NULL.
 */
void ab_test_add_section(Page *page, const Plan *plan, const MoveModel *model,
                         const Journey *journey);

#endif
