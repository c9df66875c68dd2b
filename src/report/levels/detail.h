/* All that is known of how one level is played, beyond its completion rate. */
#ifndef REPORT_LEVELS_DETAIL_H
#define REPORT_LEVELS_DETAIL_H

#include "render/page.h"
#include "tuning/problems.h"

/* "Spike: completion 16.4%, levels around it 58.5%.", and if `advise`, what to do about it. The
 * caller frees it. */
char *detail_describe_problem(const Problem *problem, const Slice *slice, bool advise);

/* Adds a paragraph for each of the version's problems. */
void detail_add_problems(Page *page, const Problems *problems, const Slice *slice,
                         uint32_t version);

Page *detail_page(const MoveModel *model, const Targets *targets, const Problems *problems,
                  uint32_t version);

#endif
