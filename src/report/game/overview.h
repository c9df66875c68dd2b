/* The game on one page: the problems that cost the most players, what changed in the data's last
 * week, how the shipped changes did, and how far the forecasts can be trusted. */
#ifndef REPORT_GAME_OVERVIEW_H
#define REPORT_GAME_OVERVIEW_H

#include "engine/engine.h"
#include "render/page.h"
#include "tuning/plan.h"

/* What the page draws on, besides the first screen's results. It says so of any that is missing. */
extern const Task OVERVIEW_TASKS[3];

/* Its sections are "problems", "last_week", "shipped" and "trust". The first names at most `most`
 * levels, and the others fewer. Items lead on as report/game/anchors.h has it. */
Page *overview_page(const Engine *engine, const Plan *plan, const TuningConfig *tuning, int most);

/* The players lost at each level, with a cursor on the version `marked` unless that is NO_ID. NULL
 * where leaving cannot be seen. */
Chart *overview_chart(const Engine *engine, uint32_t marked);

#endif
