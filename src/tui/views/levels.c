/* The first screen: the list of levels, and beside it the one under the cursor with its slider. */
#include "base/stats.h"
#include "report/game/anchors.h"
#include "report/levels/detail.h"
#include "tui/views/comparer.h"
#include "tui/views/level_list.h"
#include "tui/views/level_panel.h"
#include "tui/views/planning.h"
#include "tui/views/views.h"
#include "tui/widgets/pager.h"

enum { PANE_MOVES, PANE_SKILL, PANE_BOTS, PANE_DETAIL, PANE_COMPARE };

enum {
    LEAST_PANEL = 48, /* cells across, with its divider */
    LEAST_LIST = 20,
    WIDE = 150,  /* from here on the list has room to name the problems */
    SQUEEZE = 4, /* cells that the usual columns give up by standing closer */
    FAR_STEP = 5,
    LONG_LIMIT = 60, /* a far step grows by as much for each of these in the limit */
};

typedef struct {
    View view;
    LevelList list;
    bool opened; /* the panel has the whole screen */
    bool narrow; /* the list and the panel take turns */
    Track track;
    Comparer comparer;
    Pager pager;
    uint32_t paged; /* the version that the pager shows */
} Levels;

static uint32_t current(const Levels *levels)
{
    return level_list_version(&levels->list);
}

const char *view_browsed_level(const View *view)
{
    return ((const Levels *)view_find(view->screen, &view_levels))->list.browser.id;
}

static int current_limit(const Levels *levels)
{
    return sliders_get(&levels->list.sliders, &levels->view, current(levels));
}

static bool has_slider(const Levels *levels)
{
    return current(levels) == NO_ID ||
           propose_possible(engine_moves(levels->view.engine), current(levels));
}

/* A level without a slider has its detail in place of the histogram. */
static bool shows_page(const Levels *levels)
{
    return levels->view.pane >= PANE_DETAIL ||
           (levels->view.pane == PANE_MOVES && !has_slider(levels));
}

static void refresh(View *view)
{
    Levels *levels = (Levels *)view;
    level_list_refresh(&levels->list, view);
    pager_set(&levels->pager, NULL);
    const Anchor wanted = view->screen->anchor;
    if (wanted.kind == ANCHOR_NONE)
        return;
    level_list_go(&levels->list, wanted.id);
    view->pane = wanted.kind == ANCHOR_COMPARISON ? PANE_COMPARE : PANE_MOVES;
    levels->opened = false;
    if (wanted.value)
        sliders_set(&levels->list.sliders, view, wanted.id, wanted.value);
}

/* NULL if there is no comparison. */
static const Page *turn_page(Levels *levels)
{
    const Engine *engine = levels->view.engine;
    const uint32_t version = current(levels);
    if (version == NO_ID)
        pager_set(&levels->pager, NULL);
    else if (!levels->pager.page || levels->paged != version)
        pager_set(&levels->pager, levels->view.pane == PANE_COMPARE
                                      ? comparer_page(&levels->comparer, &levels->view, version)
                                      : detail_page(engine_moves(engine), engine_targets(engine),
                                                    engine_problems(engine), version));
    if (levels->pager.page) { /* the panel has its own title */
        free(levels->pager.page->title);
        levels->pager.page->title = NULL;
    }
    levels->paged = version;
    return levels->pager.page;
}

static void draw_page(Levels *levels, Grid grid)
{
    View *view = &levels->view;
    if (view->pane < PANE_DETAIL) {
        const char *text = panel_shortcoming(engine_moves(view->engine), current(levels));
        grid_cut_top(&grid, grid_wrap(grid, 0, STYLE_DIM, text) + 1);
    }
    if (turn_page(levels))
        pager_draw(&levels->pager, grid);
    else
        comparer_draw_absence(view, grid);
}

static void draw_panel(Levels *levels, Grid grid)
{
    View *view = &levels->view;
    const uint32_t version = current(levels);
    levels->track = (Track){0};
    if (version == NO_ID) {
        view_draw_notice(grid, levels->list.browser.filter ? "No level matches the filter."
                                                           : "No attempt is counted.");
        return;
    }
    panel_draw_title(view, version, grid_cut_top(&grid, 1));
    view_draw_panes(view, grid_cut_top(&grid, 1));
    const Panel panel = {view, engine_moves(view->engine), version,
                         comparer_pinned(&levels->comparer, view), current_limit(levels)};
    if (shows_page(levels))
        draw_page(levels, grid);
    else if (view->pane == PANE_MOVES)
        levels->track = panel_draw_moves(panel, grid);
    else if (view->pane == PANE_SKILL)
        levels->track = panel_draw_skill(panel, grid);
    else
        panel_draw_bots(panel, grid);
}

/* A list in the user's own columns or order may take all that the panel can spare. */
static int list_width(Levels *levels, int width)
{
    const int usual = width < WIDE ? width / 3 : width * 3 / 8;
    const int wanted = level_list_fit(&levels->list, levels->narrow ? width : usual);
    const int spare = width - LEAST_PANEL;
    if (levels->narrow)
        return width;
    const Browser *list = &levels->list.browser;
    return MIN(wanted, list->columns.count || list->sort
                           ? spare
                           : MIN(spare, MAX(usual + 1, wanted - SQUEEZE)));
}

static void draw(View *view, Grid grid)
{
    Levels *levels = (Levels *)view;
    levels->narrow = grid.width < LEAST_LIST + LEAST_PANEL;
    if (!levels->opened) {
        browser_draw(&levels->list.browser, view,
                     grid_cut_left(&grid, list_width(levels, grid.width)), true);
        grid_fill(grid_cut_left(&grid, 1), GLYPH_UPRIGHT, STYLE_FRAME);
    }
    grid_cut_left(&grid, 1);
    draw_panel(levels, grid);
}

static const Hint *hints(const View *view)
{
    static const Hint sliding[] = {{ACTION_UP, "level"},
                                   {ACTION_LEFT, "limit"},
                                   {ACTION_MEET_TARGET, "target"},
                                   {ACTION_KEEP, "plan it"},
                                   {ACTION_SEARCH, "search"},
                                   {ACTION_SORT, "sort"},
                                   {ACTION_RESET, "reset"},
                                   {ACTION_FILTER, "filter"},
                                   {ACTION_PIN, "pin"},
                                   {ACTION_ATTEMPTS, "which attempts"},
                                   {ACTION_COLUMNS, "columns"},
                                   {ACTION_UNDO, "undo"},
                                   {ACTION_EXPORT, "export"},
                                   {0}};
    static const Hint reading[] = {{ACTION_OPEN, "full page"},  {ACTION_UP, "level"},
                                   {ACTION_SEARCH, "search"},   {ACTION_SORT, "sort"},
                                   {ACTION_FILTER, "filter"},   {ACTION_PIN, "pin"},
                                   {ACTION_COMPARE, "compare"}, {ACTION_COLUMNS, "columns"},
                                   {ACTION_EXPORT, "export"},   {0}};
    static const Hint scrolling[] = {
        {ACTION_UP, "scroll"}, {ACTION_BACK, "list"}, {ACTION_EXPORT, "export"}, {0}};
    static const Hint listing[] = {
        {ACTION_OPEN, "open"}, {ACTION_SEARCH, "search"}, {ACTION_SORT, "sort"}, {0}};
    const Levels *levels = (const Levels *)view;
    if (levels->narrow && !levels->opened)
        return listing;
    if (shows_page(levels))
        return levels->opened ? scrolling : reading;
    return has_slider(levels) ? sliding : reading;
}

static void show_pane(Levels *levels, int pane)
{
    levels->view.pane = pane;
    levels->view.fresh = false;
}

static void slide(Levels *levels, int limit)
{
    sliders_set(&levels->list.sliders, &levels->view, current(levels), MAX(limit, 1));
    if (levels->view.pane > PANE_SKILL)
        show_pane(levels, PANE_MOVES);
}

static void step(Levels *levels, int by)
{
    const int limit = current_limit(levels);
    const int top = slider_top(engine_moves(levels->view.engine), current(levels));
    slide(levels, by < 0 ? MIN(limit + by, slider_entry(engine_moves(levels->view.engine),
                                                        current(levels), limit))
                         : MIN(limit + by, MAX(top, limit)));
}

static void keep(Levels *levels)
{
    View *view = &levels->view;
    const uint32_t version = current(levels);
    if (current_limit(levels) != moves_limit(engine_moves(view->engine), version))
        planning_ask_keep(view, version, current_limit(levels),
                          propose_start(planning_findings(view), version).target);
    else
        view_say(
            view, STYLE_WARNING, "That is today's limit: slide it first, or press %s.",
            view_key(view, planning_limit(view, version) ? ACTION_DROP : ACTION_MEET_TARGET).text);
}

/* The actions on a level's limit. */
static void tune(Levels *levels, Action action)
{
    View *view = &levels->view;
    const MoveModel *model = engine_moves(view->engine);
    const uint32_t version = current(levels);
    int limit;
    if (!propose_possible(model, version))
        view_say(view, STYLE_WARNING, "%s", panel_shortcoming(model, version));
    else if (action == ACTION_LEFT || action == ACTION_RIGHT)
        step(levels, action == ACTION_LEFT ? -1 : 1);
    else if (action == ACTION_FAR_LEFT || action == ACTION_FAR_RIGHT)
        step(levels, (action == ACTION_FAR_LEFT ? -FAR_STEP : FAR_STEP) *
                         (1 + moves_limit(model, version) / LONG_LIMIT));
    else if (action == ACTION_RESET)
        slide(levels, moves_limit(model, version));
    else if (action == ACTION_SET_LIMIT)
        view_ask(view, action, "Limit", "", slice_unit_name(model->slice));
    else if (action == ACTION_KEEP)
        keep(levels);
    else if ((limit = planning_consider(
                  view, propose_aim(model, propose_start(planning_findings(view), version), 0))))
        slide(levels, limit);
}

static bool act_on_level(Levels *levels, Action action)
{
    View *view = &levels->view;
    switch (action) {
    case ACTION_LEFT:
    case ACTION_RIGHT:
    case ACTION_FAR_LEFT:
    case ACTION_FAR_RIGHT:
    case ACTION_RESET:
    case ACTION_SET_LIMIT:
    case ACTION_MEET_TARGET:
    case ACTION_KEEP:
        tune(levels, action);
        return true;
    case ACTION_DROP:
        planning_drop(view, slice_level_id(engine_slice(view->engine), current(levels)));
        return true;
    case ACTION_PIN:
        comparer_pin(&levels->comparer, view, current(levels));
        return true;
    default:
        return false;
    }
}

static bool click_track(Levels *levels)
{
    int x, y;
    if (current(levels) == NO_ID || shows_page(levels) ||
        !view_clicked(&levels->view, levels->track.place, &x, &y))
        return false;
    const Track track = levels->track;
    slide(levels, track.low + (int)lround((double)x * (track.high - track.low) /
                                          MAX(track.place.width - 1, 1)));
    return true;
}

static bool act(View *view, Action action)
{
    Levels *levels = (Levels *)view;
    if (action == ACTION_OPEN || (action == ACTION_BACK && levels->opened)) {
        levels->opened = !levels->opened;
        levels->pager.first = 0;
    } else if (action == ACTION_COMPARE) {
        comparer_ask(&levels->comparer, view);
    } else if (action == ACTION_CLICK) {
        return click_track(levels) ||
               (!levels->opened && browser_act(&levels->list.browser, view, action));
    } else {
        return (current(levels) != NO_ID && act_on_level(levels, action)) ||
               (levels->opened && shows_page(levels) && pager_act(&levels->pager, action)) ||
               browser_act(&levels->list.browser, view, action);
    }
    return true;
}

static bool answer_compare(Levels *levels, Answer answer, Error *error)
{
    const bool ok = comparer_answer(&levels->comparer, &levels->view, answer, error);
    if (!levels->comparer.asking_sides)
        show_pane(levels, PANE_COMPARE);
    return ok;
}

static bool answer_limit(Levels *levels, const char *text, Error *error)
{
    double limit;
    if (!text_to_number(text, &limit) || limit < 1 || limit > MAX_MOVES || limit != floor(limit))
        return error_set(error, ERROR_USAGE, "a limit is a whole number from 1 to %d", MAX_MOVES);
    slide(levels, (int)limit);
    return true;
}

static bool answer(View *view, Answer given, Error *error)
{
    Levels *levels = (Levels *)view;
    const uint32_t version = current(levels);
    if (given.action == ACTION_COMPARE)
        return answer_compare(levels, given, error);
    if (given.action != ACTION_KEEP && given.action != ACTION_SET_LIMIT)
        return browser_answer(&levels->list.browser, given, error);
    if (version == NO_ID)
        return error_set(error, ERROR_USAGE, "the level is no longer listed");
    if (given.action == ACTION_SET_LIMIT)
        return answer_limit(levels, given.text, error);
    if (!planning_keep(view, given.text, error))
        return false;
    sliders_set(&levels->list.sliders, view, version, 0);
    return true;
}

static bool write_view(View *view, const OutputConfig *config, FILE *stream, Error *error)
{
    Levels *levels = (Levels *)view;
    if (view->pane < PANE_DETAIL)
        return level_list_write(&levels->list, config, stream, error);
    turn_page(levels);
    return pager_write(&levels->pager, config, stream, error);
}

static void close_view(View *view)
{
    Levels *levels = (Levels *)view;
    level_list_free(&levels->list);
    pager_set(&levels->pager, NULL);
    comparer_unpin(&levels->comparer);
}

const ViewType view_levels = {
    .name = "Levels",
    .about =
        "The bars show how many moves a level's wins took. Slide the limit left or right to see "
        "how many attempts would be won with fewer or more moves, and what that does to players "
        "and their purchases. Sliding changes nothing until you add the new limit to the plan.",
    .panes = (const char *const[]){"Moves", "Skill", "Bots", "Detail", "Compare", NULL},
    .size = sizeof(Levels),
    .refresh = refresh,
    .draw = draw,
    .hints = hints,
    .act = act,
    .answer = answer,
    .write = write_view,
    .close = close_view,
};
