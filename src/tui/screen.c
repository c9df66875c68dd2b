#include "tui/screen.h"

#include <string.h>

#include "tui/export.h"
#include "tui/frame.h"
#include "tui/views/planning.h"
#include "tui/views/views.h"

static void clear_message(Screen *screen)
{
    free(screen->message);
    screen->message = NULL;
}

static void forget_glossary(Screen *screen)
{
    list_free(&screen->glossary.terms);
    list_free(&screen->glossary.meanings);
}

bool screen_open(Screen *screen, Engine *engine, const Config *config, Error *error)
{
    *screen = (Screen){.engine = engine, .config = config};
    screen->view_count = VIEW_COUNT;
    screen->tab_count = VIEW_TABS;
    screen->views = NEW(View *, VIEW_COUNT);
    for (size_t i = 0; i < VIEW_COUNT; i++) {
        screen->views[i] = memory_new(1, VIEWS[i]->size);
        *screen->views[i] =
            (View){.type = VIEWS[i], .screen = screen, .engine = engine, .config = config};
    }
    screen->view = screen->views[0];
    return bindings_load(&screen->bindings, &config->screen.keys, error);
}

void screen_close(Screen *screen)
{
    for (size_t i = 0; i < VIEW_COUNT; i++) {
        VIEWS[i]->close(screen->views[i]);
        free(screen->views[i]);
    }
    free(screen->views);
    screen_cancel(screen);
    clear_message(screen);
    free(screen->keeping.level);
    free(screen->keeping.version);
    free(screen->target);
    free(screen->typed_ahead);
    list_free(&screen->warnings);
    forget_glossary(screen);
    grid_free(&screen->grid);
}

static void finish_loading(Screen *screen)
{
    screen->loaded = true;
    screen->plan = engine_plan(screen->engine, &screen->plan_error);
    engine_start(screen->engine, TASK_RANKING);
    engine_start(screen->engine, TASK_BACKTEST);
    if (engine_slice(screen->engine)->has.players)
        engine_start(screen->engine, TASK_FACTORS);
}

/* The drawing settles what a key's meaning may depend on, such as the size of a page. */
static void replay_keys(Screen *screen)
{
    if (screen->typed_count > 0)
        frame_draw(screen, screen->grid.width, screen->grid.height);
    for (size_t i = 0; i < screen->typed_count && !screen->quit; i++)
        screen_key(screen, screen->typed_ahead[i]);
    screen->typed_count = 0;
}

/* Quitting does not wait, unless an earlier key may have begun something, or opened a prompt at
 * which this one is a letter. */
static void keep_key(Screen *screen, Key key, Action action)
{
    bool begun = false;
    int place;
    for (size_t i = 0; action == ACTION_QUIT && i < screen->typed_count; i++)
        begun |= bindings_find(&screen->bindings, screen->typed_ahead[i], &place) >= ACTION_SEARCH;
    screen->quit |= action == ACTION_QUIT && !begun;
    RESERVE(screen->typed_ahead, screen->typed_capacity, screen->typed_count + 1);
    screen->typed_ahead[screen->typed_count++] = key;
}

bool screen_collect(Screen *screen, Error *error)
{
    screen->drawn_list = NULL;
    if (!screen->loaded)
        engine_start(screen->engine, TASK_PROBLEMS);
    if (!engine_collect(screen->engine))
        return true;
    const TaskStatus first = engine_status(screen->engine, TASK_PROBLEMS);
    if (!screen->loaded && first.state == TASK_FAILED) {
        *error = *first.error;
        return false;
    }
    if (!screen->loaded && first.state == TASK_READY)
        finish_loading(screen);
    Error refusal;
    if (engine_take_refusal(screen->engine, &refusal))
        view_say(screen->view, STYLE_WARNING, "Nothing was changed: %s", refusal.message);
    if (screen->loaded) {
        view_outdate_all(screen);
        replay_keys(screen);
    }
    return true;
}

static void show_tab(Screen *screen, size_t tab)
{
    if (tab < VIEW_TABS) {
        screen->view = screen->views[tab];
        screen->came_from = NULL;
    }
}

static void turn_view(Screen *screen, Action action)
{
    const size_t tab = view_current_tab(screen),
                 step = action == ACTION_NEXT_VIEW ? 1 : VIEW_TABS - 1;
    show_tab(screen, tab == VIEW_TABS ? 0 : (tab + step) % VIEW_TABS);
}

static void turn_pane(Screen *screen, Action action)
{
    View *view = screen->view;
    int count = 0;
    while (view->type->panes && view->type->panes[count])
        count++;
    if (count > 0) {
        view->pane = (view->pane + (action == ACTION_NEXT_PANE ? 1 : count - 1)) % count;
        view->fresh = false;
    }
}

static void go_back(Screen *screen, Action action)
{
    (void)action;
    if (screen->came_from)
        screen->view = screen->came_from;
    screen->came_from = NULL;
}

static void show_notes(Screen *screen, Action action)
{
    const ViewType *type = action == ACTION_HELP ? &view_help : &view_data;
    if (screen->view->type == type) {
        go_back(screen, action);
        return;
    }
    if (view_current_tab(screen) < VIEW_TABS) {
        forget_glossary(screen);
        frame_gather_glossary(screen);
    }
    view_visit(screen, type);
}

static void quit(Screen *screen, Action action)
{
    if (view_current_tab(screen) == VIEW_TABS)
        go_back(screen, action);
    else
        screen->quit = planning_may_quit(screen);
}

static void reload(Screen *screen, Action action)
{
    (void)action;
    Error error;
    planning_reload(screen);
    if (!engine_reload(screen->engine, &error))
        view_say(screen->view, STYLE_WARNING, "%s", error.message);
}

static void switch_fit(Screen *screen, Action action)
{
    (void)action;
    const bool paper = engine_moves(screen->engine)->kind == FIT_PAPER;
    engine_set_fit(screen->engine, paper ? FIT_CENSORED : FIT_PAPER);
}

static void ask_attempts(Screen *screen, Action action)
{
    char *terms = filter_describe(&engine_slice(screen->engine)->filter);
    view_ask(screen->view, action, "Count attempts", terms,
             "attempt=1  attempt=2..5  aid=without|with|any  since=2026-03-01  until=DATE\n"
             "cohort=DATE..DATE  cohort=country:DE  group=A  (empty: all unaided attempts)");
    free(terms);
}

static bool choose_attempts(Screen *screen, Answer answer, Error *error)
{
    Filter filter = FILTER_DEFAULT;
    const Filter *now = &engine_slice(screen->engine)->filter;
    filter.unit = now->unit;
    filter.churn_days = now->churn_days;
    if (!filter_parse(&filter, answer.text, error))
        return false;
    const bool settled = engine_status(screen->engine, TASK_SLICE).state == TASK_READY;
    if (!settled || !filter_equal(&filter, now))
        engine_set_filter(screen->engine, &filter);
    return true;
}

/* What the screen does with the actions that a view leaves to it. */
static const struct {
    void (*act)(Screen *screen, Action action);
    bool (*answer)(Screen *screen, Answer answer, Error *error);
} HANDLERS[ACTION_COUNT] = {
    [ACTION_BACK] = {go_back, NULL},
    [ACTION_NEXT_VIEW] = {turn_view, NULL},
    [ACTION_PREVIOUS_VIEW] = {turn_view, NULL},
    [ACTION_NEXT_PANE] = {turn_pane, NULL},
    [ACTION_PREVIOUS_PANE] = {turn_pane, NULL},
    [ACTION_FIT] = {switch_fit, NULL},
    [ACTION_TARGET] = {planning_ask_target, planning_set_target},
    [ACTION_PROPOSE] = {planning_ask_range, planning_propose},
    [ACTION_KEEP_PLAYERS] = {planning_ask_bounds, planning_keep_players},
    [ACTION_UNDO] = {planning_retrace, NULL},
    [ACTION_REDO] = {planning_retrace, NULL},
    [ACTION_EXPORT_PLAN] = {export_ask, export_answer},
    [ACTION_EXPORT] = {export_ask, export_answer},
    [ACTION_ATTEMPTS] = {ask_attempts, choose_attempts},
    [ACTION_DATA] = {show_notes, NULL},
    [ACTION_HELP] = {show_notes, NULL},
    [ACTION_RELOAD] = {reload, NULL},
    [ACTION_QUIT] = {quit, NULL},
};

/* Hands over an answer. That may open the next question, so this one is closed first. */
static bool deliver(Screen *screen, Answer answer)
{
    Error error;
    View *view = view_refresh(screen->view);
    const bool taken = HANDLERS[answer.action].answer
                           ? HANDLERS[answer.action].answer(screen, answer, &error)
                           : view->type->answer(view, answer, &error);
    if (!taken)
        view_say(view, STYLE_WARNING, "%s", error.message);
    return taken || error.kind == ERROR_CANCELLED;
}

static void finish_prompt(Screen *screen)
{
    Prompt asked = screen->prompt;
    screen->prompt = (Prompt){0};
    char *text = prompt_result(&asked);
    if (deliver(screen, (Answer){.action = screen->asking, .text = text}))
        prompt_close(&asked);
    else
        screen->prompt = asked;
    free(text);
}

static void finish_menu(Screen *screen)
{
    char *names = menu_result(&screen->menu);
    const Answer answer = {screen->asking, names, screen->menu.cursor};
    const bool any = screen->menu.count > 0;
    menu_close(&screen->menu);
    if (any)
        deliver(screen, answer);
    free(names);
}

bool screen_cancel(Screen *screen)
{
    const bool open = screen->prompt.question || screen->menu.title;
    prompt_close(&screen->prompt);
    menu_close(&screen->menu);
    free(screen->replacing);
    screen->replacing = NULL;
    return open;
}

static void act(Screen *screen, Action action, int place)
{
    View *view = view_refresh(screen->view);
    if (action == ACTION_VIEW)
        show_tab(screen, place);
    else if (view->type->act(view, action))
        return;
    else if (HANDLERS[action].act)
        HANDLERS[action].act(screen, action);
    else if (action >= ACTION_SEARCH)
        view_say(view, STYLE_DIM, "That key (%s) does nothing here.", ACTIONS[action].help);
}

/* Until the first key, the first view's cursor follows what the engine finds. */
static void take_charge(Screen *screen)
{
    view_refresh(screen->view);
    screen->touched = true;
}

void screen_key(Screen *screen, Key key)
{
    int place = 0;
    const Action action = bindings_find(&screen->bindings, key, &place);
    const bool prompting = screen->prompt.question, choosing = screen->menu.title;
    if (action == ACTION_REDRAW && !(prompting && key_is_text(key))) {
        screen->needs_repaint = true;
        return;
    }
    clear_message(screen);
    if (screen->loaded)
        take_charge(screen);
    if (!screen->loaded)
        keep_key(screen, key, action);
    else if (((prompting || choosing) && key == K_ESCAPE) || (choosing && action == ACTION_QUIT))
        screen_cancel(screen);
    else if (prompting && key == K_ENTER)
        finish_prompt(screen);
    else if (prompting)
        prompt_key(&screen->prompt, key);
    else if (choosing && key == K_ENTER)
        finish_menu(screen);
    else if (choosing)
        menu_key(&screen->menu, key, action);
    else if (action != ACTION_NONE)
        act(screen, action, place);
}

void screen_click(Screen *screen, int x, int y)
{
    clear_message(screen);
    if (!screen->loaded || screen_cancel(screen))
        return;
    take_charge(screen);
    screen->click_x = x;
    screen->click_y = y;
    View *view = view_refresh(screen->view);
    if (y == 0)
        show_tab(screen, frame_tab_at(screen, x));
    else
        view->type->act(view, ACTION_CLICK);
}
