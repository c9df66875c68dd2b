/* One level's histogram of winning moves, with its overlays. */
#ifndef REPORT_LEVEL_CHART_H
#define REPORT_LEVEL_CHART_H

#include "moves/model.h"
#include "report/chart.h"

/* The wins of all players or of one skill group, the negative binomial, the forecast's own tail
 * where it departs from that, the bots' curve, both limits and the area gained or lost between
 * them. The axes stay still unless `new_limit` leaves them. It has no title. NULL when the version
 * has no moves to show. */
Chart *level_chart(const MoveModel *model, uint32_t version, int new_limit, Skill skill);

#endif
