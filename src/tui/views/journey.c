/* Where players are lost and what they spend: a chart, and below it the same levels as a list. */
#include "base/stats.h"
#include "report/journey/funnel.h"
#include "tui/views/planning.h"
#include "tui/views/views.h"
#include "tui/widgets/browser.h"

static const char *const PANES[] = {"Funnel", "Leavers", "Purchases", "Boosters", NULL};
static const Measure SUBJECTS[] = {MEASURE_KEPT, MEASURE_LEFT, MEASURE_PURCHASES, MEASURE_BOOSTERS};

enum {
    LEAST_SPAN = 10, /* levels across the chart */
    LEAST_CHART = 6, /* lines */
    LEAST_LIST = 5,
    REMARK_LINES = 2,
    WIDTH_FOR_UNITS = 78, /* beside the panes' names */
};

typedef struct {
    View view;
    PlanJourney plan; /* the rest is empty until this has its journey */
    char *heading;
    Chart *chart;    /* NULL if the data lacks the pane's subject */
    Browser list;    /* row i is step i */
    int first, span; /* of the chart, in steps; a span of 0 is the whole game */
} JourneyView;

static Measure subject(const JourneyView *self)
{
    return SUBJECTS[self->view.pane];
}

static void forget(JourneyView *self)
{
    browser_set(&self->list, NULL);
    chart_free(self->chart);
    free(self->heading);
    plan_journey_free(&self->plan);
    self->chart = NULL;
    self->heading = NULL;
}

static void refresh(View *view)
{
    JourneyView *self = (JourneyView *)view;
    forget(self);
    if (!view_need(view, TASK_JOURNEY))
        return;
    const bool visited = self->list.id;
    const Journey *journey = engine_journey(view->engine);
    view_begin_work(view, "Adding up the plan");
    self->plan =
        plan_journey(planning_plan(view), engine_moves(view->engine), journey,
                     plan_journey_range(planning_plan(view), journey), view->config->tuning.prices);
    self->heading = funnel_heading(&self->plan, subject(self));
    self->chart = funnel_chart(&self->plan, subject(self));
    Table *table = funnel_table(&self->plan);
    funnel_table_tidy(table, &self->plan, subject(self));
    browser_set(&self->list, table);
    const uint32_t worst = journey_worst_level(journey);
    if (!visited && worst != NO_ID)
        browser_go(&self->list, journey->slice->versions[worst].position);
}

static int span(const JourneyView *self)
{
    const int steps = (int)self->plan.planned.count;
    return self->span ? MIN(self->span, steps) : steps;
}

/* The chart slides as little as keeps the cursor in sight. */
static void draw_chart(JourneyView *self, Grid grid)
{
    const size_t row = browser_row(&self->list);
    if (row != LISTING_NONE)
        self->first = CLAMP(self->first, (int)row - span(self) + 1, (int)row);
    self->first = CLAMP(self->first, 0, (int)self->plan.planned.count - span(self));
    self->chart->x.low = self->first - 0.5;
    self->chart->x.high = self->first + span(self) - 0.5;
    self->chart->cursor_x = row == LISTING_NONE ? NAN : (double)row;
    chart_draw(self->chart, grid);
}

static void draw_remark(const JourneyView *self, Grid grid)
{
    const size_t row = browser_row(&self->list);
    if (row == LISTING_NONE)
        return;
    char *text = funnel_describe_level(&self->plan, (uint32_t)row, subject(self));
    grid_wrap(grid, 0, STYLE_STRONG, text);
    free(text);
}

static void draw(View *view, Grid grid)
{
    JourneyView *self = (JourneyView *)view;
    const Grid top = grid_inset(grid_cut_top(&grid, 1));
    view_draw_panes(view, top);
    if (!view_await(view, grid, TASK_JOURNEY))
        return;
    if (!self->chart && subject(self) != MEASURE_KEPT) {
        view_draw_notice(grid, self->heading);
        return;
    }
    if (top.width >= WIDTH_FOR_UNITS)
        grid_text_right(top, 0, STYLE_DIM, funnel_units(self->plan.journey, subject(self)));
    grid_cut_top(&grid, grid_wrap(grid_inset(grid), 0, STYLE_PLAIN, self->heading));
    if (self->chart && grid.height >= LEAST_LIST + REMARK_LINES)
        draw_remark(self, grid_inset(grid_cut_bottom(&grid, REMARK_LINES)));
    if (self->chart && grid.height >= LEAST_LIST + LEAST_CHART)
        draw_chart(self, grid_inset(grid_cut_top(
                             &grid, MIN(grid.height * 2 / 3, grid.height - LEAST_LIST))));
    browser_draw(&self->list, view, grid, true);
}

static const Hint *hints(const View *view)
{
    static const Hint HINTS[] = {{ACTION_UP, "level"},      {ACTION_OPEN, "open"},
                                 {ACTION_SORT, "sort"},     {ACTION_ZOOM_IN, "zoom"},
                                 {ACTION_FILTER, "filter"}, {ACTION_SEARCH, "search"},
                                 {ACTION_EXPORT, "export"}, {0}};
    (void)view;
    return HINTS;
}

static void zoom(JourneyView *self, int steps)
{
    self->span = steps >= (int)self->plan.planned.count ? 0 : MAX(steps, LEAST_SPAN);
    self->first = (int)self->list.row - span(self) / 2;
}

static bool act(View *view, Action action)
{
    JourneyView *self = (JourneyView *)view;
    const size_t row = browser_row(&self->list);
    if (row == LISTING_NONE)
        return browser_act(&self->list, view, action);
    if (action == ACTION_OPEN)
        view_open_level(view, self->plan.planned.steps[row].version);
    else if (action == ACTION_LEFT || action == ACTION_RIGHT)
        browser_go(&self->list, action == ACTION_LEFT ? MAX(row, 1) - 1
                                                      : MIN(row + 1, self->plan.planned.count - 1));
    else if (action == ACTION_ZOOM_IN || action == ACTION_ZOOM_OUT)
        zoom(self, action == ACTION_ZOOM_IN ? span(self) / 2 : 2 * span(self) + 1);
    else if (action == ACTION_RESET)
        self->span = 0;
    else
        return browser_act(&self->list, view, action);
    return true;
}

static bool answer(View *view, Answer given, Error *error)
{
    return browser_answer(&((JourneyView *)view)->list, given, error);
}

static bool write_view(View *view, const OutputConfig *config, FILE *stream, Error *error)
{
    return browser_write(&((JourneyView *)view)->list, config, stream, error);
}

static void close_view(View *view)
{
    forget((JourneyView *)view);
    browser_free(&((JourneyView *)view)->list);
}

const ViewType view_journey = {
    .name = "Journey",
    .about = "Where players are lost, and where they spend. The funnel follows new players through "
             "the game, as it is and as you plan it. The other panes set each level beside levels "
             "that are as hard and as far into the game: one that loses twice the usual has "
             "something wrong besides its limit.",
    .panes = PANES,
    .size = sizeof(JourneyView),
    .refresh = refresh,
    .draw = draw,
    .hints = hints,
    .act = act,
    .answer = answer,
    .write = write_view,
    .close = close_view,
};
