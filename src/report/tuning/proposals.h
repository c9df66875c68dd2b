/* Proposed limits in words, and the levels that were left alone. */
#ifndef REPORT_TUNING_PROPOSALS_H
#define REPORT_TUNING_PROPOSALS_H

#include "render/page.h"
#include "tuning/propose.h"

/* "out of reach", "too little data", ... */
const char *proposal_status_name(ProposalStatus status);

/* What an unreleased level's forecast rests on: "from bots". */
Label proposal_source(const MoveModel *model, uint32_t version);

/* A sentence, for the caller to free. */
char *proposal_describe(const Proposal *proposal, const MoveModel *model);

/* Adds a sentence for each proposal that differs from a change which is waiting in the plan. */
void proposals_warn(const Proposals *proposals, const Plan *plan, const Slice *slice,
                    TextList *warnings);

/* Adds a section on the proposals that are no change. */
void proposals_add_left_alone(Page *page, const Proposal *proposals, size_t count,
                              const MoveModel *model);

#endif
