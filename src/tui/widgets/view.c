#include "tui/widgets/view.h"

#include "base/stats.h"
#include "report/data/summary_notes.h"
#include "report/game/anchors.h"
#include "report/game/warnings.h"
#include "report/tuning/plan.h"
#include "tui/widgets/bars.h"

enum { NOTICE_WIDTH = 60 };

View *view_refresh(View *view)
{
    if (!view->fresh) {
        view->fresh = true;
        view->type->refresh(view);
    }
    return view;
}

void view_outdate_all(Screen *screen)
{
    for (size_t i = 0; i < screen->view_count; i++)
        screen->views[i]->fresh = false;
    list_free(&screen->warnings);
    if (screen->plan)
        plan_warn(&screen->plan->plan, engine_slice(screen->engine), &screen->warnings);
    else
        list_add(&screen->warnings, "The plan cannot be used: %s", screen->plan_error.message);
    game_warnings(screen->engine, &screen->warnings);
}

View *view_find(const Screen *screen, const ViewType *type)
{
    size_t i = 0;
    while (screen->views[i]->type != type)
        i++;
    return screen->views[i];
}

size_t view_current_tab(const Screen *screen)
{
    size_t tab = 0;
    while (tab < screen->tab_count && screen->views[tab] != screen->view)
        tab++;
    return tab;
}

void view_visit(Screen *screen, const ViewType *type)
{
    if (screen->view->type == type)
        return;
    if (view_current_tab(screen) < screen->tab_count)
        screen->came_from = screen->view;
    screen->view = view_find(screen, type);
    screen->view->fresh = false;
}

void view_say(View *view, Style style, const char *format, ...)
{
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    free(view->screen->message);
    view->screen->message = buffer_release(&message);
    view->screen->message_style = style;
}

void view_begin_work(View *view, const char *stage)
{
    view->screen->work.stoppable = false;
    progress_begin(&view->screen->work.progress, stage, 0);
}

Progress *view_begin_stoppable_work(View *view, const char *stage)
{
    Chore *work = &view->screen->work;
    view_begin_work(view, stage);
    work->progress.cancelled = false;
    work->stoppable = true;
    return &work->progress;
}

void view_ask(View *view, Action action, const char *question, const char *text, const char *help)
{
    view->screen->asking = action;
    prompt_open(&view->screen->prompt, question, text, help);
}

Menu *view_menu(View *view, Action action, const char *title)
{
    Menu *menu = &view->screen->menu;
    view->screen->asking = action;
    menu_close(menu);
    menu->title = text_copy(title);
    return menu;
}

void view_visit_at(Screen *screen, const ViewType *type, Anchor anchor)
{
    view_visit(screen, type);
    screen->anchor = anchor;
    screen->view->fresh = false;
    view_refresh(screen->view); /* at once, while a version's number still holds */
    screen->anchor = (Anchor){0};
}

void view_open_level(View *view, uint32_t version)
{
    view_visit_at(view->screen, view->screen->views[0]->type,
                  (Anchor){ANCHOR_LEVEL, .id = version});
}

bool view_need(View *view, Task task)
{
    engine_start(view->engine, task);
    return engine_generation(view->engine, task) != 0;
}

bool view_await(View *view, Grid grid, Task task)
{
    if (view_need(view, task))
        return true;
    const TaskStatus status = engine_status(view->engine, task);
    if (status.state == TASK_FAILED) {
        view_draw_notice(grid, status.error->message);
    } else {
        const int width = MIN(grid.width - 2, NOTICE_WIDTH);
        bars_draw_progress(grid_part(grid, (grid.width - width) / 2, grid.height / 2, width, 1),
                           status);
    }
    return false;
}

bool view_changed(const View *view, Task task, uint64_t *seen)
{
    const uint64_t before = *seen;
    *seen = engine_generation(view->engine, task);
    return *seen != before;
}

Label view_key(const View *view, Action action)
{
    return bindings_name(&view->screen->bindings, action);
}

void view_draw_panes(View *view, Grid line)
{
    int x = 0;
    for (int pane = 0; view->type->panes[pane]; pane++)
        x = bars_draw_tab(line, x, view->type->panes[pane], pane == view->pane);
    const Label key = view_key(view, ACTION_NEXT_PANE);
    if (x + 2 + grid_measure(line, key.text) + grid_measure(line, " next") <= line.width)
        grid_text(line, grid_text(line, x + 2, 0, STYLE_KEY, key.text), 0, STYLE_DIM, " next");
}

void view_draw_notice(Grid grid, const char *text)
{
    const int width = MIN(MIN(grid.width - 2, NOTICE_WIDTH), grid_measure(grid, text));
    const Grid column = grid_part(grid, (grid.width - width) / 2, 0, width, grid.height);
    const int lines = grid_lines(column, text);
    grid_wrap(column, MAX(grid.height - lines, 0) / 2, STYLE_PLAIN, text);
}

void view_draw_without_players(Grid grid, const Slice *slice, const char *purpose)
{
    char *notice = text_format("%s %s", purpose, no_players_reason(slice));
    view_draw_notice(grid, notice);
    free(notice);
}

Place view_place(const View *view, Grid grid)
{
    if (grid.width == 0 || grid.height == 0)
        return (Place){0};
    const int offset = (int)(grid.cells - view->screen->grid.cells);
    return (Place){offset % grid.stride, offset / grid.stride, grid.width, grid.height};
}

bool view_clicked(const View *view, Place place, int *x, int *y)
{
    *x = view->screen->click_x - place.x;
    *y = view->screen->click_y - place.y;
    return *x >= 0 && *x < place.width && *y >= 0 && *y < place.height;
}
