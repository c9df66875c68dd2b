/* The difficulty of every level, in the order that players meet them. */
#include <string.h>

#include "base/stats.h"
#include "render/legend.h"
#include "render/write.h"
#include "report/tuning/curve.h"
#include "tui/views/episode.h"
#include "tui/views/level_panel.h"
#include "tui/views/planning.h"
#include "tui/views/views.h"
#include "tuning/episode.h"
#include "tuning/plan_effect.h"

enum {
    LEAST_SPAN = 10,   /* levels across the chart */
    FAR_PART = 10,     /* of the span, for a far step */
    LEVEL_COLUMNS = 2, /* in which a mark and its band stand clear of the next level's */
    MAP_PART = 7,      /* of the lines, for the map of the whole game */
    LEAST_MAP = 3,     /* lines */
};

/* Places count the slice's live levels. */
typedef struct {
    View view;
    char *level;    /* under the cursor, to find it again in another slice */
    char *followed; /* the level that the Levels view was last seen on */
    int cursor, first;
    int span;             /* 0 for the whole game */
    bool zoomed;          /* by the designer; until then the span suits the screen */
    EpisodePane *episode; /* in place of the whole curve; or NULL */
} Curve;

static int level_count(const Curve *curve)
{
    return (int)engine_slice(curve->view.engine)->live_count;
}

static int span(const Curve *curve)
{
    return curve->span ? MIN(curve->span, level_count(curve)) : level_count(curve);
}

static uint32_t current(const Curve *curve)
{
    return engine_slice(curve->view.engine)->live[curve->cursor];
}

static void move_to(Curve *curve, int place)
{
    if (level_count(curve) == 0)
        return;
    curve->cursor = CLAMP(place, 0, level_count(curve) - 1);
    curve->first = CLAMP(curve->first, curve->cursor - span(curve) + 1, curve->cursor);
    curve->first = CLAMP(curve->first, 0, level_count(curve) - span(curve));
    free(curve->level);
    curve->level = text_copy(slice_level_id(engine_slice(curve->view.engine), current(curve)));
}

static void set_span(Curve *curve, int levels)
{
    curve->span = levels >= level_count(curve) ? 0 : MAX(levels, LEAST_SPAN);
    curve->first = curve->cursor - span(curve) / 2;
    move_to(curve, curve->cursor);
}

static void zoom(Curve *curve, int levels)
{
    curve->zoomed = true;
    set_span(curve, levels);
}

/* A leap lands in the middle. */
static void leap_to(Curve *curve, int place)
{
    if (place < curve->first || place >= curve->first + span(curve))
        curve->first = place - span(curve) / 2;
    move_to(curve, place);
}

/* -1 if there is no such level. */
static int find_level(const Curve *curve, const char *id)
{
    const Slice *slice = engine_slice(curve->view.engine);
    const uint32_t version = id ? slice_find(slice, id, NULL) : NO_ID;
    int place = level_count(curve) - 1;
    while (place >= 0 && slice->live[place] != version)
        place--;
    return place;
}

/* The cursor goes where the designer has browsed to since. */
static void follow(Curve *curve)
{
    const char *level = view_browsed_level(&curve->view);
    if (!level || (curve->followed && strcmp(level, curve->followed) == 0))
        return;
    free(curve->followed);
    curve->followed = text_copy(level);
    leap_to(curve, find_level(curve, level));
}

static void close_episode(Curve *curve)
{
    episode_pane_free(curve->episode);
    curve->episode = NULL;
}

/* The levels in sight once the designer has zoomed in; else the new ones, or else those from the
 * cursor on. */
static Range usual_episode(const Curve *curve)
{
    const Slice *slice = engine_slice(curve->view.engine);
    const bool chosen = curve->zoomed && curve->span;
    Range range;
    if (!chosen && episode_of_new_levels(&range, engine_moves(curve->view.engine)))
        return range;
    const int first = chosen ? curve->first : curve->cursor;
    const int last = MIN(first + (chosen ? span(curve) : LEAST_SPAN), level_count(curve)) - 1;
    return (Range){slice->versions[slice->live[first]].position,
                   slice->versions[slice->live[last]].position};
}

static void refresh(View *view)
{
    Curve *curve = (Curve *)view;
    if (curve->episode && (!level_count(curve) || !episode_pane_refresh(curve->episode)))
        close_episode(curve);
    const int place = find_level(curve, curve->level);
    move_to(curve, place < 0 ? curve->cursor : place);
}

static int draw_figure(Grid line, int x, Style style, const char *name, double rate)
{
    if (!(rate > 0))
        return x;
    return grid_printf(line, x, 0, style, "%s %.2f (%s)   ", name, 1 / rate,
                       text_percent(rate).text);
}

static void draw_level(const Curve *curve, Grid grid)
{
    const View *view = &curve->view;
    const MoveModel *model = engine_moves(view->engine);
    const uint32_t version = current(curve);
    const double rate = slice_rate(model->slice, version);
    const Findings findings = planning_findings(view);
    panel_draw_title(view, version, grid_cut_top(&grid, 1));
    const Grid line = grid_cut_top(&grid, 1);
    int x = rate > 0 ? draw_figure(line, 0, STYLE_STRONG, "Attempts per win", rate)
                     : grid_text(line, 0, 0, STYLE_STRONG, rate == 0 ? "No wins   " : "No rate   ");
    x = draw_figure(line, x, STYLE_TARGET, "target", plan_place_target(findings, version).rate);
    draw_figure(line, x, STYLE_PLAN, "planned", plan_forecast(findings, version).rate);
    if (!panel_draw_problem(view, version, grid) && !model->slice->has.failures)
        grid_text(grid, 0, 0, STYLE_DIM, "No attempt in the data failed, so the curve is flat.");
}

/* A game opens whole if each level can have a column, and else on the levels around the cursor. */
static void fit_span(Curve *curve, int columns)
{
    const int levels = level_count(curve) <= columns ? level_count(curve) : columns / LEVEL_COLUMNS;
    if (!curve->zoomed && span(curve) != MAX(levels, MIN(LEAST_SPAN, level_count(curve))))
        set_span(curve, levels);
}

static void draw_map(const Chart *chart, Grid grid, uint32_t levels)
{
    const Label count = text_counted(levels, "level");
    const Grid side = grid_cut_left(&grid, grid_measure(grid, count.text) + 1);
    grid_text(side, 0, side.height - 2, STYLE_DIM, "All");
    grid_text(side, 0, side.height - 1, STYLE_DIM, count.text);
    grid_explain(grid, "All levels",
                 "the whole game in small; the chart shows the part between the two lines");
    chart_draw_map(chart, grid);
}

/* Where the levels stand apart, a small dot is easily missed. */
static void enlarge_marks(Chart *chart)
{
    for (Series *one = chart->series; one < chart->series + chart->series_count; one++)
        if (one->kind == SERIES_POINTS && one->mark == GLYPH_BULLET)
            one->mark = GLYPH_DISC;
}

static void draw(View *view, Grid grid)
{
    Curve *curve = (Curve *)view;
    if (level_count(curve) == 0) {
        view_draw_notice(grid, "No attempt is counted.");
        return;
    }
    if (curve->episode) {
        episode_pane_draw(curve->episode, grid);
        return;
    }
    follow(curve);
    grid = grid_inset(grid);
    fit_span(curve, grid.width - Y_AXIS_WIDTH);
    const int map_lines = grid.height / MAP_PART;
    draw_level(curve, grid_cut_bottom(&grid, 3));
    if (planning_plan(view)->count)
        view_begin_work(view, "Drawing the plan");
    Chart *chart = curve_chart(planning_findings(view));
    if (span(curve) * LEVEL_COLUMNS <= grid.width)
        enlarge_marks(chart);
    chart->x.low = curve->first - 0.5;
    chart->x.high = curve->first + span(curve) - 0.5;
    chart->cursor_x = curve->cursor;
    if (curve->span && map_lines >= LEAST_MAP)
        draw_map(chart, grid_cut_top(&grid, map_lines), engine_slice(view->engine)->level_count);
    chart_draw(chart, grid);
    chart_free(chart);
}

static const Hint *hints(const View *view)
{
    static const Hint all[] = {{ACTION_LEFT, "level"},
                               {ACTION_ZOOM_IN, "zoom"},
                               {ACTION_RESET, "whole game"},
                               {ACTION_OPEN, "open"},
                               {ACTION_EPISODE, "episode"},
                               {ACTION_JUMP, "go to"},
                               {ACTION_NEXT_MATCH, "next problem"},
                               {ACTION_TARGET, "set target"},
                               {ACTION_PROPOSE, "plan a range"},
                               {ACTION_EXPORT, "export"},
                               {0}};
    return ((const Curve *)view)->episode ? episode_pane_hints() : all;
}

static void find_problem(Curve *curve, int step)
{
    const Engine *engine = curve->view.engine;
    int place = curve->cursor + step;
    while (place >= 0 && place < level_count(curve) &&
           !problems_of(engine_problems(engine), engine_slice(engine)->live[place], NULL))
        place += step;
    if (place >= 0 && place < level_count(curve))
        leap_to(curve, place);
    else
        view_say(&curve->view, STYLE_PLAIN, "No %s level has a problem.",
                 step > 0 ? "later" : "earlier");
}

/* How many levels an action moves the cursor; 0 for one that does not. */
static int stride(const Curve *curve, Action action)
{
    const int far = MAX(span(curve) / FAR_PART, 2);
    const int strides[ACTION_CLICK + 1] = {
        [ACTION_LEFT] = -1,
        [ACTION_RIGHT] = 1,
        [ACTION_FAR_LEFT] = -far,
        [ACTION_FAR_RIGHT] = far,
        [ACTION_PAGE_UP] = -span(curve),
        [ACTION_PAGE_DOWN] = span(curve),
        [ACTION_FIRST] = -level_count(curve),
        [ACTION_LAST] = level_count(curve),
    };
    return strides[action];
}

static bool leave_episode(Curve *curve)
{
    const uint32_t unsaved = episode_pane_unsaved(curve->episode);
    if (unsaved)
        view_say(&curve->view, STYLE_PLAIN, "Left the episode without planning its %s.",
                 text_counted(unsaved, "proposed limit").text);
    close_episode(curve);
    return true;
}

static bool open_episode(Curve *curve, const char *text, Error *error)
{
    EpisodePane *episode = episode_pane_open(&curve->view, text, usual_episode(curve), error);
    if (episode) {
        close_episode(curve);
        curve->episode = episode;
    }
    return episode;
}

static bool act(View *view, Action action)
{
    Curve *curve = (Curve *)view;
    if (level_count(curve) == 0)
        return false;
    follow(curve);
    if (action == ACTION_EPISODE)
        episode_pane_ask(view, usual_episode(curve));
    else if (curve->episode)
        return episode_pane_act(curve->episode, action) ||
               (action == ACTION_BACK && leave_episode(curve));
    else if (stride(curve, action))
        move_to(curve, curve->cursor + stride(curve, action));
    else if (action == ACTION_ZOOM_IN || action == ACTION_UP)
        zoom(curve, span(curve) / 2);
    else if (action == ACTION_ZOOM_OUT || action == ACTION_DOWN || action == ACTION_RESET)
        zoom(curve, action == ACTION_RESET ? level_count(curve) : 2 * span(curve) + 1);
    else if (action == ACTION_NEXT_MATCH || action == ACTION_PREVIOUS_MATCH)
        find_problem(curve, action == ACTION_NEXT_MATCH ? 1 : -1);
    else if (action == ACTION_JUMP || action == ACTION_SEARCH)
        view_ask(view, ACTION_JUMP, "Go to level", "", "its whole id");
    else if (action == ACTION_OPEN)
        view_open_level(view, current(curve));
    else
        return false;
    return true;
}

static bool answer(View *view, Answer given, Error *error)
{
    Curve *curve = (Curve *)view;
    if (given.action == ACTION_EPISODE)
        return !level_count(curve) || open_episode(curve, given.text, error);
    if (curve->episode)
        return episode_pane_answer(curve->episode, given, error);
    const int place = find_level(curve, given.text);
    if (place < 0)
        return !*given.text || error_set(error, ERROR_USAGE, "there is no level '%s'", given.text);
    leap_to(curve, place);
    return true;
}

static bool write_view(View *view, const OutputConfig *config, FILE *stream, Error *error)
{
    const Curve *curve = (Curve *)view;
    if (curve->episode)
        return episode_pane_write(curve->episode, config, stream, error);
    Table *table = curve_table(planning_findings(view));
    const bool ok = write_table(table, config, stream, error);
    table_free(table);
    return ok;
}

static void close_view(View *view)
{
    Curve *curve = (Curve *)view;
    close_episode(curve);
    free(curve->level);
    free(curve->followed);
}

const ViewType view_curve = {
    .name = "Curve",
    .about = "How hard each level is, in the order that players meet them: the higher its mark, "
             "the more attempts a win takes. A mark outside its band is off its target. Zoom out "
             "to see the whole game, and open a level to change its limit.",
    .size = sizeof(Curve),
    .refresh = refresh,
    .draw = draw,
    .hints = hints,
    .act = act,
    .answer = answer,
    .write = write_view,
    .close = close_view,
};
