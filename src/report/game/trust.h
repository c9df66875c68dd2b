/* Can I trust it? One answer for each kind of number, from whatever results are ready. */
#ifndef REPORT_GAME_TRUST_H
#define REPORT_GAME_TRUST_H

#include "engine/engine.h"
#include "render/page.h"

/* Its items lead to the detail, as report/game/anchors.h names it. */
Page *trust_page(const Engine *engine, size_t warning_count);

/* Whether each of the player models that is ready has settled. It needs TASK_FACTOR_MODEL. */
Page *training_page(const Engine *engine);

/* False if the task's result is ready; otherwise adds an item that says why it is not. */
bool task_add_absence(Page *page, const Engine *engine, Task task, Anchor anchor,
                      const char *label);

#endif
