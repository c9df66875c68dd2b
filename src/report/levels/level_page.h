/* One level in words and pictures, for the show command and the HTML report. */
#ifndef REPORT_LEVELS_LEVEL_PAGE_H
#define REPORT_LEVELS_LEVEL_PAGE_H

#include "engine/engine.h"
#include "render/page.h"

/* A sentence or two on the fit and the level's randomness, for the caller to free. */
char *level_fit_summary(const MoveModel *model, uint32_t version);

/* Its sections are "level", "histogram", "forecast", with `by_skill` one for each group, and
 * "bots". */
Page *level_page(const MoveModel *model, uint32_t version, int new_limit, bool by_skill);

/* The same with what else the screen shows beside the slider: the level's problems and target, and
 * in the section "cost", what the new limit does to players. It takes what the engine has ready. */
Page *level_page_in_full(const Engine *engine, uint32_t version, int new_limit, bool by_skill);

#endif
