/* A plan's changes and their effect, and the levels that a proposal left alone. */
#ifndef REPORT_TUNING_PLAN_H
#define REPORT_TUNING_PLAN_H

#include "render/page.h"
#include "tuning/propose.h"

/* Row i is plan->changes[i], with the forecast as it was planned and, once the change has shipped,
 * what came of it. This is also the export for the game's level files. */
Table *plan_table(const Plan *plan, const MoveModel *model);

/* Adds a sentence for each change that is rolled back, stale, unknown or under another filter. */
void plan_warn(const Plan *plan, const Slice *slice, TextList *warnings);

/* Adds one for each proposal that differs from a change which is waiting in the plan. */
void proposals_warn(const Proposals *proposals, const Plan *plan, const Slice *slice,
                    TextList *warnings);

/* "out of reach", "too little data", ... */
const char *proposal_status_name(ProposalStatus status);

/* Sentences, for the caller to free. The first is on the attempts needed to get through a range. */
char *plan_describe_effect(const Plan *plan, const MoveModel *model, Range range);
char *proposal_describe(const Proposal *proposal, const MoveModel *model);

/* The changes, what is stale among them, and their effect on the range. */
Page *plan_page(const Plan *plan, const MoveModel *model, Range range);

/* The same for changes that are in no plan file. */
Page *proposals_page(const Plan *plan, const MoveModel *model, Range range);

/* For people, these hide the filter column where it is empty. Scripts want the same columns
 * whatever the plan holds. */
void plan_table_tidy(Table *table, const Plan *plan);
void plan_page_tidy(Page *page, const Plan *plan);

/* Adds a section on the proposals that are no change. */
void plan_add_left_alone(Page *page, const Proposal *proposals, size_t count,
                         const MoveModel *model);

/* Each forecast against what happened. */
Page *plan_score_page(const Plan *plan, const Slice *slice);

#endif
