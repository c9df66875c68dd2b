/* A range of levels, released or not, tuned together: the targets that a designer tries on it, and
 * the plan as it would be if the limits that meet them were kept. */
#ifndef TUNING_EPISODE_H
#define TUNING_EPISODE_H

#include "tuning/propose.h"

/* What the designer has asked of one place in the range. It starts as {0}. */
typedef struct {
    bool has_target;
    Target target;
    int limit; /* set by hand; else 0 */
} Wish;

typedef struct {
    uint32_t today;    /* the version that stands here today */
    double today_rate; /* its own, or a new level's forecast at its placeholder */

    /* For the version that stands here once the plan's swaps are made. Its limit and its forecast
     * are those that the draft gives it. */
    Proposal proposal;
    bool unsaved; /* the draft differs from the plan here */
} EpisodePlace;

typedef struct {
    EpisodePlace *places; /* from the range's first position on */
    uint32_t count, unsaved;
    Range span; /* the range, widened to the levels that it trades places with */
    Plan draft;
} Episode;

/* Cuts a range to the game's levels. */
Range episode_clip(Range range, const Slice *slice);

/* The levels after the last released one; false if there are none. */
bool episode_of_new_levels(Range *range, const MoveModel *model);

/* The findings must have a plan, and the selection a clipped range, with a wish for each place. A
 * level that is planned keeps its change unless the designer has a wish for its place. */
Episode episode_build(Findings findings, Selection selection, const Wish *wishes);
void episode_free(Episode *episode);

/* Brings the plan into line with the draft, as one step to undo. */
void episode_keep(const Episode *episode, Plan *plan, const MoveModel *model);

#endif
