/* Two sides of one level, beside each other. */
#ifndef REPORT_TUNING_COMPARISON_H
#define REPORT_TUNING_COMPARISON_H

#include "render/page.h"
#include "tuning/comparison.h"

/* "easier", "harder" or "unclear", for like players. */
const char *comparison_verdict(const Comparison *comparison);

/* A table with a row for each behaviour that is known, of each comparison that is added. */
Table *behaviours_table(void);
void behaviours_add(Table *table, const Comparison *comparison);

/* Overlaid histograms, and the difference in words. The sides may be different levels. */
Page *comparison_page(const Comparison *comparison);

#endif
