/* What putting a plan into the game's level files comes to. */
#ifndef REPORT_TUNING_LEVEL_EDITS_H
#define REPORT_TUNING_LEVEL_EDITS_H

#include "render/table.h"
#include "store/level_edits.h"

/* A row for each of the plan's changes, then one for each of its swaps. */
Table *level_edits_table(const LevelEdits *edits, const Plan *plan, bool written);

/* A sentence for each level that stops the plan. */
void level_edits_describe_faults(const LevelEdits *edits, TextList *sentences);

/* A sentence for each swap, which the designer must make by hand. */
void level_edits_describe_swaps(const Plan *plan, TextList *sentences);

/* One sentence, for the caller to free. */
char *level_edits_summary(const LevelEdits *edits, bool written);

#endif
