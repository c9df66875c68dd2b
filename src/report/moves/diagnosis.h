/* The diagnosis of a game's fits, for its command, the Trust view and the HTML report. */
#ifndef REPORT_MOVES_DIAGNOSIS_H
#define REPORT_MOVES_DIAGNOSIS_H

#include "moves/diagnosis.h"
#include "render/page.h"

/* Its sections are "summary", the figures, "attributes", "boosters", "randomness", "deviations" and
 * "bots". */
Page *diagnosis_page(const Diagnosis *diagnosis);

/* On how many levels the curve fits well, in a sentence. The caller frees it. */
char *diagnosis_describe(const Diagnosis *diagnosis);

/* Adds the paper's figures: the sections "variance", "parameters", "distance", "completion",
 * "examples" and "change", each as far as the data supports it. */
void diagnosis_add_figures(Page *page, const Diagnosis *diagnosis);

/* Adds the section "examples", if there are levels enough. */
void diagnosis_add_examples(Page *page, const Diagnosis *diagnosis);

/* Adds the section "levels", with a row of numbers for each level: too long to read, so it is for
 * export. */
void diagnosis_add_levels(Page *page, const Diagnosis *diagnosis);

#endif
