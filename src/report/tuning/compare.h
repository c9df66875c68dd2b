/* Two sides of a level, or of every level, beside each other. */
#ifndef REPORT_TUNING_COMPARE_H
#define REPORT_TUNING_COMPARE_H

#include "render/page.h"
#include "tuning/compare.h"

/* Row i is comparisons->items[i]. */
Table *comparisons_table(const Comparisons *comparisons);
Page *comparisons_page(const Comparisons *comparisons);

/* Overlaid histograms, and the difference in words. The sides may be different levels. */
Page *comparison_page(const Comparison *comparison);

#endif
