/* Every level's two sides, in a table. */
#ifndef REPORT_TUNING_COMPARE_H
#define REPORT_TUNING_COMPARE_H

#include "render/page.h"
#include "tuning/compare.h"
#include "tuning/targets.h"

/* People get the figures for like players beside the verdict, and scripts get every figure. */
Table *comparisons_table(const Comparisons *comparisons, Range range, bool for_people);

/* `intended` is the share of two groups' players that the first was meant to have. */
Page *comparisons_page(const Comparisons *comparisons, Range range, double intended,
                       bool for_people);

/* Adds a sentence for each reason to distrust a test between two groups. */
void comparisons_warn(const Comparisons *comparisons, double intended, TextList *warnings);

#endif
