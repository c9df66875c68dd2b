/* The ranked list of problem levels. */
#ifndef REPORT_TUNING_PROBLEMS_H
#define REPORT_TUNING_PROBLEMS_H

#include "render/page.h"
#include "tuning/problems.h"

/* Row i is problems->items[i]. */
Table *problems_table(const Problems *problems, const Slice *slice);

/* "too hard", "spike", "churn", ... */
const char *problem_kind_name(ProblemKind kind);

typedef struct {
    char text[160];
} Evidence;

/* "completion 12.0%, target 40.0%" */
Evidence problem_evidence(const Problem *problem, const Slice *slice);

/* Sentences on the game as a whole, and on what its data cannot show. The caller frees them. */
TextList problems_notes(const Problems *problems, const Slice *slice);

/* What to say in place of an empty list. */
const char *problems_describe_none(const Problems *problems);

/* What to try, in a sentence. */
const char *problem_advice(const Problem *problem, const Slice *slice);

/* Those within the range, with what could not be checked. */
Page *problems_page(const Problems *problems, const Slice *slice, Range range, bool for_people);

#endif
