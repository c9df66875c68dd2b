#include "tui/views/views.h"

#include "report/game/anchors.h"

const ViewType *const VIEWS[] = {
    &view_levels, &view_curve, &view_factors, &view_players,
    &view_plan,   &view_trust, &view_journey, &view_overview,

    &view_help,   &view_data,
};

const size_t VIEW_COUNT = COUNT_OF(VIEWS), VIEW_TABS = COUNT_OF(VIEWS) - 2;

static const ViewType *view_for(AnchorKind kind)
{
    switch (kind) {
    case ANCHOR_LEVEL:
    case ANCHOR_COMPARISON:
        return &view_levels;
    case ANCHOR_PROBLEMS:
        return &view_plan;
    case ANCHOR_CURVE:
        return &view_curve;
    case ANCHOR_JOURNEY:
        return &view_journey;
    case ANCHOR_DATA:
        return &view_data;
    default:
        return &view_trust;
    }
}

void view_follow(View *view, Anchor anchor)
{
    if (anchor.kind != ANCHOR_NONE)
        view_visit_at(view->screen, view_for(anchor.kind), anchor);
}
