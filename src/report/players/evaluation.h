/* How far the player models can be trusted, as a page. */
#ifndef REPORT_PLAYERS_EVALUATION_H
#define REPORT_PLAYERS_EVALUATION_H

#include "journey/prospect_check.h"
#include "players/evaluate/evaluation.h"
#include "render/page.h"

/* Sections "summary", "prospects" and "deciles" (unless `check` is NULL), "errors" (the main one;
 * Fig. 5), "importances" (Fig. 6), "levels" (Fig. 7), "factors" and "convergence". */
Page *evaluation_page(const Evaluation *evaluation, const ProspectCheck *check);

/* The numbers behind Fig. 7, unsmoothed: a row for each model, step and tested level. The
 * evaluation is of this slice. */
Table *evaluation_level_table(const Evaluation *evaluation, const Slice *slice);

const char *trace_sentence(TraceState state);

/* A sampler's fit after each sweep; NULL for an empty trace. */
Chart *trace_chart(const Trace *trace, ModelKind kind);

#endif
