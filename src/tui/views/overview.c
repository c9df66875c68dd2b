/* The game on one page, from which Enter goes to each thing that it names. */
#include "report/game/overview.h"
#include "base/stats.h"
#include "report/game/anchors.h"
#include "tui/views/planning.h"
#include "tui/views/views.h"
#include "tui/widgets/pager.h"

enum { FEWEST_LEVELS = 3, MOST_LEVELS = 8, LINES_A_LEVEL = 8 }; /* in all its sections together */
enum { LEAST_CHART = 9, MOST_CHART = 20 };                      /* lines */

typedef struct {
    View view;
    Pager pager;
    int most; /* levels that the page names */
} Overview;

static void refresh(View *view)
{
    Overview *self = (Overview *)view;
    for (size_t i = 0; i < COUNT_OF(OVERVIEW_TASKS); i++)
        view_need(view, OVERVIEW_TASKS[i]);
    pager_set(&self->pager, overview_page(view->engine, planning_plan(view), &view->config->tuning,
                                          MAX(self->most, FEWEST_LEVELS)));
}

/* In the lines that the page leaves over. */
static void draw_chart(const Overview *self, Grid grid)
{
    const Anchor anchor = pager_anchor(&self->pager);
    const bool level = anchor.kind == ANCHOR_LEVEL || anchor.kind == ANCHOR_COMPARISON;
    Chart *chart = grid.height >= LEAST_CHART
                       ? overview_chart(self->view.engine, level ? anchor.id : NO_ID)
                       : NULL;
    if (chart)
        chart_draw(chart, grid);
    chart_free(chart);
}

static void draw(View *view, Grid grid)
{
    Overview *self = (Overview *)view;
    const int most = CLAMP(grid.height / LINES_A_LEVEL, FEWEST_LEVELS, MOST_LEVELS);
    if (most != MAX(self->most, FEWEST_LEVELS)) {
        self->most = most;
        refresh(view);
    }
    grid_explain(grid, "loses",
                 "of 1,000 players who start the game, how many stop at this level for good");
    grid_explain(grid, "completion",
                 "the share of attempts that are won, without boosters or bought moves");
    grid_explain(grid, "points", "of completion: from 40% to 43% is 3 points");
    grid_explain(grid, "as forecast",
                 "the real rate fell within the range that would have been forecast without that "
                 "change's own data");
    grid_cut_left(&grid, 1);
    pager_draw(&self->pager, grid);
    grid_cut_top(&grid, self->pager.extent.lines + 1);
    draw_chart(self, grid_part(grid, 0, 0, grid.width - 1, MOST_CHART));
}

static const Hint *hints(const View *view)
{
    static const Hint all[] = {
        {ACTION_UP, "choose"}, {ACTION_OPEN, "go there"}, {ACTION_EXPORT, "export"}, {0}};
    (void)view;
    return all;
}

static bool act(View *view, Action action)
{
    Pager *pager = &((Overview *)view)->pager;
    if (action != ACTION_OPEN)
        return pager_act(pager, action);
    view_follow(view, pager_anchor(pager));
    return true;
}

static bool write_view(View *view, const OutputConfig *config, FILE *stream, Error *error)
{
    return pager_write(&((Overview *)view)->pager, config, stream, error);
}

static void close_view(View *view)
{
    pager_set(&((Overview *)view)->pager, NULL);
}

const ViewType view_overview = {
    .name = "Overview",
    .about = "What needs your attention in this game. Open a problem to see its level with the "
             "slider already at the proposed limit, and come back with Esc.",
    .size = sizeof(Overview),
    .refresh = refresh,
    .draw = draw,
    .hints = hints,
    .act = act,
    .write = write_view,
    .close = close_view,
};
