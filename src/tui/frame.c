#include "tui/frame.h"

#include <string.h>

#include "base/stats.h"
#include "tui/views/views.h"
#include "tui/widgets/bars.h"

enum {
    LEAST_WIDTH = 40,
    LEAST_HEIGHT = 10,
    MOST_NOTE_LINES = 5,
    STATUS_BAR = 10, /* cells of the progress bar in the status line */
    HINT_GAP = 2,
};

static const char TITLE[] = " levelscope ";

static Label tab_key(const Screen *screen, size_t tab)
{
    return key_label(screen->bindings.keys[ACTION_VIEW][tab]);
}

/* What the top line has room for. As it narrows it gives up the program's name, then the second
 * space between tabs, and then every name but the current tab's. */
typedef struct {
    int start, gap;
    bool named;
} TabBar;

static TabBar fit_tabs(const Screen *screen)
{
    const int count = (int)VIEW_TABS, title = (int)strlen(TITLE);
    int spare = screen->grid.width;
    for (size_t tab = 0; tab < VIEW_TABS; tab++)
        spare -= text_width(tab_key(screen, tab).text) + 1 + text_width(VIEWS[tab]->name);
    if (spare >= 2 * count)
        return (TabBar){spare >= 2 * count + title ? title : 0, 2, true};
    if (spare == 2 * count - 1) /* only one end at a time needs a cell for its bracket */
        return (TabBar){view_current_tab(screen) + 1 == VIEW_TABS ? -1 : 0, 2, true};
    return (TabBar){0, 1, spare > count};
}

static Label tab_name(const Screen *screen, TabBar bar, size_t tab)
{
    if (!bar.named && screen->views[tab] != screen->view)
        return tab_key(screen, tab);
    return text_label("%s %s", tab_key(screen, tab).text, VIEWS[tab]->name);
}

size_t frame_tab_at(const Screen *screen, int x)
{
    const TabBar bar = fit_tabs(screen);
    x -= bar.start;
    for (size_t tab = 0; tab < VIEW_TABS && x >= 0; tab++)
        if ((x -= grid_measure(screen->grid, tab_name(screen, bar, tab).text) + bar.gap) < 0)
            return tab;
    return VIEW_TABS;
}

static void draw_tabs(const Screen *screen, Grid line)
{
    const TabBar bar = fit_tabs(screen);
    if (bar.start > 0 || !screen->loaded)
        grid_text(line, 0, 0, STYLE_TITLE, TITLE);
    int x = bar.start;
    for (size_t tab = 0; tab < VIEW_TABS && screen->loaded; tab++) {
        const Label name = tab_name(screen, bar, tab);
        if (screen->views[tab] == screen->view) {
            bars_draw_tab(line, x, name.text, true);
        } else {
            grid_text(line, x + 1, 0, STYLE_PLAIN, name.text);
            grid_text(line, x + 1, 0, STYLE_KEY, tab_key(screen, tab).text);
        }
        x += grid_measure(line, name.text) + bar.gap;
    }
    if (view_current_tab(screen) == VIEW_TABS &&
        x + text_width(screen->view->type->name) + 2 <= line.width)
        bars_draw_tab(line, x, screen->view->type->name, true);
}

TaskStatus frame_activity(const Screen *screen)
{
    for (Task task = TASK_PROBLEMS; task < TASK_COUNT; task++) {
        const TaskStatus status = engine_status(screen->engine, task);
        if (status.state == TASK_BUSY)
            return status;
    }
    return (TaskStatus){.state = TASK_IDLE};
}

static bool model_is_stale(const Engine *engine)
{
    const Learner *factors = engine_learner(engine, TASK_FACTOR_MODEL),
                  *predictor = engine_learner(engine, TASK_PREDICTOR);
    return (factors && factors->stale) || (predictor && predictor->stale);
}

/* The one thing that most needs the user's eye; "" if there is none. */
static Label alert(const Screen *screen)
{
    const Label reload = bindings_name(&screen->bindings, ACTION_RELOAD);
    if (screen->unsaved)
        return text_label("the plan is NOT saved");
    if (engine_source_changed(screen->engine))
        return text_label("the project has changed: %s reloads", reload.text);
    if (model_is_stale(screen->engine))
        return text_label("model is older than the data: train, then %s", reload.text);
    if (screen->warnings.count == 0)
        return (Label){0};
    return text_label("%s: press %s", text_counted((int64_t)screen->warnings.count, "warning").text,
                      bindings_name(&screen->bindings, ACTION_DATA).text);
}

/* What changes the numbers' meaning comes before the dates, which are left out if they do not fit.
 */
static void draw_source(const Screen *screen, Grid line)
{
    const Slice *slice = engine_slice(screen->engine);
    char *terms = filter_describe(&slice->filter);
    int x = 0;
    if (slice->game->simulated)
        x = grid_text(line, x, 0, STYLE_WARNING, "simulated ");
    const char *name = screen->config->input.name;
    x = grid_text(grid_part(line, 0, 0, line.width / 2, 1), x, 0, STYLE_DIM,
                  name ? name : engine_source_name(screen->engine));
    if (*terms)
        x = grid_printf(line, x, 0, STYLE_ACCENT, " [%s]", terms);
    if (slice_counted_from(slice) != TIME_NONE)
        x = grid_printf(line, x, 0, STYLE_ACCENT, " [game %s since %s]",
                        slice->step.change > 0 ? "easier" : "harder",
                        calendar_format_date(slice->step.time).text);
    if (screen->target)
        x = grid_printf(line, x, 0, STYLE_ACCENT, " [target %s]", screen->target);
    if (engine_moves(screen->engine)->kind == FIT_PAPER)
        x = grid_text(line, x, 0, STYLE_ACCENT, " [paper's fit]");
    const Label parts[] = {
        name ? text_label(" · %s", engine_source_name(screen->engine)) : (Label){""},
        slice->has.times ? text_label(" · %s to %s", calendar_format_date(slice->first_time).text,
                                      calendar_format_date(slice->last_time).text)
                         : (Label){""},
        text_label(" · %s", text_counted(slice->level_count, "level").text),
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (x + grid_measure(line, parts[i].text) <= line.width)
            x = grid_text(line, x, 0, STYLE_DIM, parts[i].text);
    free(terms);
}

static void draw_status(const Screen *screen, Grid line)
{
    const TaskStatus activity = frame_activity(screen);
    if (activity.state == TASK_BUSY && !screen->unsaved) {
        const int stage = activity.stage ? grid_measure(line, activity.stage) : 0;
        bars_draw_progress(grid_cut_right(&line, stage + 1 + STATUS_BAR + PERCENT_WIDTH), activity);
    } else {
        line.width = grid_text_right(line, 0, STYLE_WARNING, alert(screen).text);
    }
    grid_cut_right(&line, HINT_GAP);
    draw_source(screen, line);
}

/* "↑↓", "+-", "s" */
static Label hint_keys(const Bindings *bindings, Action action)
{
    const Key key = bindings->keys[action][0];
    if (action != ACTION_UP && action != ACTION_LEFT && action != ACTION_ZOOM_IN)
        return key_label(key);
    const Key twin = bindings->keys[action + 1][0];
    if (key == K_UP && twin == K_DOWN)
        return text_label("↑↓");
    if (key == K_LEFT && twin == K_RIGHT)
        return text_label("←→");
    return text_label("%s/%s", key_label(key).text, key_label(twin).text);
}

/* Returns the x after the hint, or -1 if it does not fit. */
static int draw_hint(const Bindings *bindings, Grid line, int x, Hint hint)
{
    Label keys = hint_keys(bindings, hint.action);
    if (line.ascii && (unsigned char)keys.text[0] > 0x7f && hint.action <= ACTION_LEFT)
        keys = text_label("%s", hint.action == ACTION_UP ? "^v" : "<>");
    if (!*keys.text)
        return x;
    if (x + grid_measure(line, keys.text) + 1 + grid_measure(line, hint.label) > line.width)
        return -1;
    x = grid_text(line, x, 0, STYLE_KEY, keys.text);
    return grid_text(line, x + 1, 0, STYLE_PLAIN, hint.label) + (*hint.label ? HINT_GAP : 0);
}

static void draw_key_bar(const Screen *screen, Grid line)
{
    const Bindings *bindings = &screen->bindings;
    const bool notes = screen->view->type == &view_help || screen->view->type == &view_data;
    const int kept = grid_measure(line, bindings_name(bindings, ACTION_HELP).text) +
                     grid_measure(line, bindings_name(bindings, ACTION_QUIT).text) +
                     (int)strlen(" help   quit") + HINT_GAP;
    const Grid room = grid_part(line, 0, 0, line.width - (notes ? 0 : kept), 1);
    int x = 0, next;
    for (const Hint *hint = screen->view->type->hints(screen->view);
         hint->action != ACTION_NONE && (next = draw_hint(bindings, room, x, *hint)) >= 0; hint++)
        x = next;
    if (!notes && (x = draw_hint(bindings, line, x, (Hint){ACTION_HELP, "help"})) >= 0)
        draw_hint(bindings, line, x, (Hint){ACTION_QUIT, "quit"});
}

/* The message, or else a prompt's help; NULL if there is neither. */
static const char *note(const Screen *screen)
{
    return screen->message ? screen->message : screen->prompt.help;
}

static int note_lines(const Screen *screen)
{
    const Grid measure = grid_part(screen->grid, 1, 0, screen->grid.width - 1, 0);
    const int lines = note(screen) ? grid_lines(measure, note(screen)) : 1;
    return CLAMP(lines, 1, MOST_NOTE_LINES);
}

static void draw_foot(Screen *screen, Grid grid)
{
    const Grid last = grid_inset(grid_cut_bottom(&grid, 1));
    const Grid above = grid_cut_bottom(&grid, note_lines(screen));
    if (note(screen))
        grid_wrap(grid_part(above, 1, 0, above.width, above.height), 0,
                  screen->message ? screen->message_style : STYLE_DIM, note(screen));
    else
        draw_status(screen, grid_inset(above));
    if (screen->prompt.question) {
        screen->cursor_x = 1 + prompt_draw(&screen->prompt, last);
        return;
    }
    if (!screen->menu.title) {
        draw_key_bar(screen, last);
        return;
    }
    menu_draw(&screen->menu, grid);
    grid_text(last, 0, 0, STYLE_PLAIN,
              screen->menu.multiple ? "Space marks  Enter accepts  Esc cancels"
                                    : "Enter chooses  Esc cancels");
}

static void draw_loading(Screen *screen, Grid grid)
{
    draw_hint(&screen->bindings, grid_inset(grid_cut_bottom(&grid, 1)), 0,
              (Hint){ACTION_QUIT, "quit"});
    grid_printf(grid_inset(grid_cut_bottom(&grid, 1)), 0, 0, STYLE_DIM, "Opening %s%s",
                engine_source_name(screen->engine),
                screen->typed_count ? " · your keys are kept until it is open" : "");
    view_await(screen->view, grid, TASK_PROBLEMS);
}

static void draw_view(Screen *screen, Glossary *glossary)
{
    Grid grid = grid_part(screen->grid, 0, 1, screen->grid.width,
                          screen->grid.height - 2 - note_lines(screen));
    grid.glossary = glossary;
    screen->view->type->draw(screen->view, grid);
}

void frame_gather_glossary(Screen *screen)
{
    view_refresh(screen->view);
    draw_view(screen, &screen->glossary);
}

static Grid new_grid(const Screen *screen, int width, int height)
{
    const OutputConfig *output = &screen->config->output;
    const Grid display = {
        .ascii = output->ascii, .blocks = output->blocks, .coloured = screen->coloured};
    return grid_new_like(display, width, height);
}

Grid frame_draw_work(const Screen *screen, int width)
{
    enum { BAR_WIDTH = 56 };
    const Progress *progress = &screen->work.progress;
    const TaskStatus status = {TASK_BUSY, progress->stage, progress_fraction(progress), NULL};
    const Grid line = new_grid(screen, width, 1);
    Grid rest = grid_inset(line);
    if (status.stage && screen->work.stoppable)
        grid_text(grid_cut_right(&rest, (int)strlen("  Esc cancels")), HINT_GAP, 0, STYLE_PLAIN,
                  "Esc cancels");
    if (isnan(status.fraction))
        grid_printf(rest, 0, 0, STYLE_ACCENT, "%s...", status.stage ? status.stage : "Working");
    else
        bars_draw_progress(grid_cut_left(&rest, BAR_WIDTH), status);
    return line;
}

void frame_draw(Screen *screen, int width, int height)
{
    grid_free(&screen->grid);
    Grid grid = screen->grid = new_grid(screen, width, height);
    screen->cursor_x = -1;
    screen->drawn_list = NULL;
    if (width < LEAST_WIDTH || height < LEAST_HEIGHT) {
        grid_wrap(
            grid, 0, STYLE_PLAIN,
            text_label("Terminal too small: %dx%d is needed", LEAST_WIDTH, LEAST_HEIGHT).text);
        return;
    }
    draw_tabs(screen, grid_cut_top(&grid, 1));
    if (!screen->loaded) {
        draw_loading(screen, grid);
        return;
    }
    view_refresh(screen->view);
    draw_view(screen, NULL);
    draw_foot(screen, grid);
}
