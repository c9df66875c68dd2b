/* The table of levels, for the screen's list and the levels command. */
#ifndef REPORT_LEVELS_H
#define REPORT_LEVELS_H

#include "moves/model.h"
#include "report/table.h"
#include "tuning/targets.h"

/* Row i is the slice's live[i], or with `all_versions` its version i. Rows are read on demand, so
 * the model and the targets, which may be NULL, must outlive the table. */
Table *levels_table(const MoveModel *model, const Targets *targets, bool all_versions);

#endif
