/* A plan's swaps, and how each level would do in its new place. */
#ifndef REPORT_TUNING_SWAPS_H
#define REPORT_TUNING_SWAPS_H

#include "render/page.h"
#include "tuning/swaps.h"

/* Adds the section "swaps", with a row for each level that moves. The journey may be NULL. */
void swaps_add_section(Page *page, const Plan *plan, const MoveModel *model, const Journey *journey,
                       bool saved);

/* "The plan swaps levels 17 and 20, 31 and 33." of those yet to be made, or ""; the caller frees
 * it. */
char *swaps_describe(const Plan *plan, const Slice *slice);

/* Before a level is taken out of the plan with no data at hand: the change of the level that it was
 * to trade places with cannot be forecast again. */
void swaps_warn_of_removal(const Plan *plan, const char *level, TextList *warnings);

#endif
