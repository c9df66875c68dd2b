/* One level's histogram of winning moves, with its overlays. */
#ifndef REPORT_MOVES_LEVEL_CHART_H
#define REPORT_MOVES_LEVEL_CHART_H

#include "moves/model.h"
#include "render/chart.h"

/* The wins of all players or of one skill group, both limits, and the area gained or lost between
 * them. For all players, also the negative binomial, and the forecast's own tail where it departs
 * from that; or the bots' chart if no player has tried the level. The axes stay still unless
 * `new_limit` leaves them. It has no title. NULL when there are no moves to show. */
Chart *level_chart(const MoveModel *model, uint32_t version, int new_limit, Skill skill);

/* The bots' fit beside the players', or over the bots' wins if the players have none. NULL without
 * playtests. */
Chart *level_bots_chart(const MoveModel *model, uint32_t version);

#endif
