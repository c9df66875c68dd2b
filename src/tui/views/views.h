/* The screen's views. */
#ifndef TUI_VIEWS_VIEWS_H
#define TUI_VIEWS_VIEWS_H

#include "tui/widgets/view.h"

/* Those with a tab, in order; then the help and the data's notes, which have keys of their own. */
extern const ViewType *const VIEWS[];
extern const size_t VIEW_COUNT, VIEW_TABS;
extern const ViewType view_levels, view_curve, view_factors, view_players, view_plan, view_trust,
    view_overview, view_journey, view_help, view_data;

/* Shows what an item of a page leads to (report/game/anchors.h), from which Esc comes back. */
void view_follow(View *view, Anchor anchor);

/* The id under the cursor of the Levels view; NULL if there is none. */
const char *view_browsed_level(const View *view);

#endif
