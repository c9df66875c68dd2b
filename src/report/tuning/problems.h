/* The ranked list of problem levels. */
#ifndef REPORT_TUNING_PROBLEMS_H
#define REPORT_TUNING_PROBLEMS_H

#include "render/page.h"
#include "tuning/problems.h"

/* Row i is problems->items[i]. */
Table *problems_table(const Problems *problems, const Slice *slice);

/* What to try, in a sentence. */
const char *problem_advice(ProblemKind kind);

/* Those within the range, with what could not be checked. */
Page *problems_page(const Problems *problems, const Slice *slice, Range range);

#endif
