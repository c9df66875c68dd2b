#include "tui/export.h"

#include <string.h>
#include <unistd.h>

#include "base/output.h"
#include "report/tuning/plan.h"
#include "tui/views/planning.h"

enum { KEEP_FILE, REPLACE_FILE };

/* "plan.csv", "curve.csv", "levels-detail.csv" */
static Label default_path(const Screen *screen, Action action)
{
    const View *view = screen->view;
    if (action == ACTION_EXPORT_PLAN)
        return text_label("plan.csv");
    Label path = view->type->panes
                     ? text_label("%s-%s.csv", view->type->name, view->type->panes[view->pane])
                     : text_label("%s.csv", view->type->name);
    for (char *letter = path.text; *letter; letter++)
        *letter = *letter == ' ' ? '-' : text_lower(*letter);
    return path;
}

void export_ask(Screen *screen, Action action)
{
    const bool plan = action == ACTION_EXPORT_PLAN;
    if (plan && planning_plan(screen->view)->count == 0) {
        view_say(screen->view, STYLE_WARNING, "The plan is empty: %s adds a level to it.",
                 view_key(screen->view, ACTION_KEEP).text);
        return;
    }
    char *question =
        text_format("Export %sto [%s]", plan ? "the plan " : "", default_path(screen, action).text);
    view_ask(screen->view, action, question, "",
             "a name that ends in .csv, .json or .txt; Enter alone takes the one in brackets");
    free(question);
}

static bool find_format(const char *path, Format *format, Error *error)
{
    static const char *const ENDINGS[] = {
        [FORMAT_TABLE] = ".txt", [FORMAT_CSV] = ".csv", [FORMAT_JSON] = ".json"};
    const char *ending = strrchr(path, '.');
    for (*format = FORMAT_TABLE; ending && *format <= FORMAT_JSON; ++*format)
        if (text_same(ending, ENDINGS[*format]))
            return true;
    return error_set(error, ERROR_USAGE, "the name must end in .csv, .json or .txt");
}

static bool write_file(Screen *screen, Action action, const char *path, Error *error)
{
    View *view = view_refresh(screen->view);
    OutputConfig config = {.ascii = screen->config->output.ascii, .width = screen->grid.width};
    Output output;
    if (!find_format(path, &config.format, error) || !output_open(&output, path, error))
        return false;
    const bool written = action == ACTION_EXPORT_PLAN
                             ? planning_write(view, &config, output.stream, error)
                             : view->type->write(view, &config, output.stream, error);
    if (!written) {
        output_abandon(&output);
        return false;
    }
    if (!output_commit(&output, error))
        return false;
    TextList stale = {0};
    if (action == ACTION_EXPORT_PLAN)
        plan_warn(planning_plan(view), engine_slice(view->engine), &stale);
    if (stale.count)
        view_say(view, STYLE_WARNING, "Exported to %s, but %s no longer fit%s the game. %s", path,
                 text_counted((int64_t)stale.count, "change").text, stale.count == 1 ? "s" : "",
                 stale.items[0]);
    else
        view_say(view, STYLE_GOOD, "Exported to %s.", path);
    list_free(&stale);
    return true;
}

static bool confirm(Screen *screen, Answer answer, Error *error)
{
    char *path = screen->replacing;
    screen->replacing = NULL;
    const bool ok = answer.choice != REPLACE_FILE || write_file(screen, answer.action, path, error);
    if (answer.choice == KEEP_FILE)
        export_ask(screen, answer.action);
    free(path);
    return ok;
}

bool export_answer(Screen *screen, Answer answer, Error *error)
{
    if (screen->replacing)
        return confirm(screen, answer, error);
    const Label fallback = default_path(screen, answer.action);
    const char *path = *answer.text ? answer.text : fallback.text;
    Format format;
    if (!find_format(path, &format, error))
        return false;
    if (access(path, F_OK) != 0)
        return write_file(screen, answer.action, path, error);
    char *title = text_format("%s exists", path);
    Menu *menu = view_menu(screen->view, answer.action, title);
    menu_add(menu, "Keep it", "and export under another name", true);
    menu_add(menu, "Replace it", NULL, false);
    screen->replacing = text_copy(path);
    free(title);
    return true;
}
