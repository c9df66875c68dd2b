/* All that is known of how one level is played, beyond its completion rate. */
#ifndef REPORT_LEVELS_DETAIL_H
#define REPORT_LEVELS_DETAIL_H

#include "render/page.h"
#include "tuning/problems.h"

Page *detail_page(const MoveModel *model, const Targets *targets, const Problems *problems,
                  uint32_t version);

#endif
