#include "tui/views/views.h"

const ViewType *const VIEWS[] = {
    &view_levels, &view_curve, &view_factors, &view_players, &view_plan, &view_models,

    &view_help,   &view_data,
};

const size_t VIEW_COUNT = COUNT_OF(VIEWS), VIEW_TABS = COUNT_OF(VIEWS) - 2;
