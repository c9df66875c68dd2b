/* One player: their factors and skill, and their attempts beside the model's. */
#ifndef REPORT_PLAYERS_PLAYER_H
#define REPORT_PLAYERS_PLAYER_H

#include "engine/learner.h"
#include "journey/prospects.h"
#include "players/explain/insights.h"
#include "render/page.h"

/* Sections "player" (facts), "attempts" (a chart), "ahead" (a table of the next request->ahead
 * levels) and "played" (a table). `player` is the game's number. `prospects` may be NULL. The page
 * borrows the slice. */
Page *player_page(const Insights *insights, const Learner *predictor, const Prospects *prospects,
                  uint32_t player, const Request *request);

#endif
