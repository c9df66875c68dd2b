/* The levels that are off, by more than noise and the usual differences between levels explain. */
#ifndef TUNING_PROBLEMS_H
#define TUNING_PROBLEMS_H

#include "base/stats.h"
#include "journey/journey.h"
#include "moves/model.h"
#include "tuning/problem.h"
#include "tuning/targets.h"

Problems *problems_build(const MoveModel *model, const Targets *targets);

/* A copy that knows the players lost at each problem, if the journey does, and is ranked by them.
 * It also has any other level that the journey finds to lose far too many. */
Problems *problems_rank(const Problems *problems, const Journey *journey);
void problems_free(Problems *problems);

/* The version's worst problem, or the next after `previous`; NULL when there is no more. */
const Problem *problems_of(const Problems *problems, uint32_t version, const Problem *previous);

/* The problem whose level most needs attention: the worst, with a run's loss shared among its
 * levels. NULL if there is none. */
const Problem *problems_most_urgent(const Problems *problems, const Slice *slice);

/* The completion rates that are too near a target ever to be a problem; NaN without one. */
Interval problems_tolerated(Target target);

#endif
