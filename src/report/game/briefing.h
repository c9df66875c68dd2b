/* The report's first screenful, for someone who will read no more: what is wrong, what the plan
 * changes, and what that should do to players and purchases. */
#ifndef REPORT_GAME_BRIEFING_H
#define REPORT_GAME_BRIEFING_H

#include "engine/engine.h"
#include "render/page.h"
#include "tuning/plan_journey.h"

/* Adds those three sections, with the problems that lie in the range. */
void briefing_add(Page *page, const Engine *engine, Range range, const Plan *plan,
                  const PlanJourney *effect);

#endif
