/* Forecasts for chosen levels and limits. */
#ifndef REPORT_MOVES_WHATIF_H
#define REPORT_MOVES_WHATIF_H

#include "moves/model.h"
#include "render/table.h"

/* With no rows. `by_skill` shows the column that names the skill group. `for_people` hides
 * the states, which sentences beside the table then give. */
Table *whatif_table(bool by_skill, bool for_people);

/* A row for all players, and with `by_skill` one for each skill group. A limit under 1 has no
 * forecast. */
void whatif_add(Table *table, const MoveModel *model, uint32_t version, int limit, bool by_skill);

#endif
