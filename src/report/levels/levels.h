/* The table of levels, for the screen's list and the levels command. */
#ifndef REPORT_LEVELS_LEVELS_H
#define REPORT_LEVELS_LEVELS_H

#include "moves/model.h"
#include "render/table.h"
#include "tuning/targets.h"

/* A row for each of the versions. Rows are read on demand, so these, the model and the targets,
 * which may be NULL, must outlive the table. */
Table *levels_table(const MoveModel *model, const Targets *targets, const uint32_t *versions,
                    size_t count);

#endif
