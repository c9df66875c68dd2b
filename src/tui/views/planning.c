#include "tui/views/planning.h"

#include "render/write.h"
#include "report/tuning/ab_test.h"
#include "report/tuning/plan.h"
#include "tuning/swaps.h"

const Plan *planning_plan(const View *view)
{
    static const Plan empty;
    return view->screen->plan ? &view->screen->plan->plan : &empty;
}

Findings planning_findings(const View *view)
{
    const Engine *engine = view->engine;
    return (Findings){engine_moves(engine), engine_targets(engine), engine_problems(engine),
                      planning_plan(view), engine_journey(engine)};
}

bool planning_goes_on(const Progress *progress, Error *error)
{
    return progress_check(progress, error) ||
           error_set(error, ERROR_CANCELLED, "Cancelled. The plan is as it was.");
}

bool planning_await_findings(View *view, Findings *findings, Error *error)
{
    enum { GLANCE_MS = 20 };
    if (engine_status(view->engine, TASK_RANKING).state != TASK_READY) {
        const Progress *progress = view_begin_stoppable_work(view, "Following players");
        bool wanted = true;
        while (wanted && engine_wait(view->engine, TASK_RANKING, GLANCE_MS).state == TASK_BUSY)
            wanted = planning_goes_on(progress, error);
        view_outdate_all(view->screen);
        if (!wanted)
            return false;
    }
    *findings = planning_findings(view);
    return true;
}

int planning_limit(const View *view, uint32_t version)
{
    return plan_pending_limit(planning_plan(view), engine_slice(view->engine), version);
}

bool planning_is_split(const Slice *slice, uint32_t version)
{
    const uint32_t level = slice->versions[version].level;
    for (uint32_t v = slice->newest[level]; v != NO_ID && slice->versions[v].level == level; v--)
        if (v != version && slice->versions[v].live)
            return true;
    return false;
}

Plan *planning_edit(Screen *screen, Error *error)
{
    *error = screen->plan_error;
    return screen->plan ? &screen->plan->plan : NULL;
}

static bool synchronise(Screen *screen, Error *error)
{
    TextList clashes = {0};
    view_begin_work(screen->view, "Saving the plan");
    const bool ok = plan_file_sync(screen->plan, &clashes, error);
    if (clashes.count)
        view_say(screen->view, STYLE_WARNING, "%s%s", clashes.items[0],
                 clashes.count > 1 ? text_label(" (And %zu more.)", clashes.count - 1).text : "");
    list_free(&clashes);
    view_outdate_all(screen);
    return ok;
}

void planning_save(Screen *screen)
{
    Error error;
    screen->unsaved = !synchronise(screen, &error);
    screen->warned_unsaved = false;
    if (screen->unsaved)
        view_say(screen->view, STYLE_WARNING, "The plan is not saved: %s", error.message);
}

void planning_reload(Screen *screen)
{
    Error error;
    if (!screen->plan)
        screen->plan = engine_plan(screen->engine, &screen->plan_error);
    if (screen->unsaved)
        planning_save(screen);
    else if (screen->plan && !synchronise(screen, &error))
        view_say(screen->view, STYLE_WARNING, "%s", error.message);
}

bool planning_may_quit(Screen *screen)
{
    Error error;
    if (screen->warned_unsaved || planning_finish(screen, &error))
        return true;
    view_say(screen->view, STYLE_WARNING,
             "Wait: %s\n%s exports it elsewhere; %s again quits without it.", error.message,
             view_key(screen->view, ACTION_EXPORT_PLAN).text,
             view_key(screen->view, ACTION_QUIT).text);
    screen->warned_unsaved = true;
    return false;
}

bool planning_finish(Screen *screen, Error *error)
{
    screen->unsaved = screen->unsaved && !synchronise(screen, error);
    return !screen->unsaved || error_prefix(error, "the plan is not saved");
}

void planning_ask_keep(View *view, uint32_t version, int limit, Target target)
{
    const char *level = slice_level_id(engine_slice(view->engine), version);
    const MoveModel *model = engine_moves(view->engine);
    const Change *change = plan_find(planning_plan(view), level);
    const int today = moves_limit(model, version);
    const double shift = propose_shift(planning_findings(view), version);
    char *terms = filter_describe(&model->slice->filter);
    char *test =
        ab_test_describe(ab_test_size(model, engine_journey(view->engine), version, limit));
    char *help = text_format(
        "Level %s: limit %s → %d, completion %s → %s. Enter adds it to the plan.%s%s%s%s%s", level,
        model->slice->versions[version].limit ? text_label("%d", today).text : "none", limit,
        text_percent(moves_forecast(model, version, today, SKILL_ALL).rate).text,
        text_percent(propose_forecast(model, version, limit, shift).rate).text, *test ? "\n" : "",
        test, *terms ? "\nThese rates count only " : "", terms,
        planning_is_split(model->slice, version)
            ? "\nCareful: another version of this level is live too, and has other rates."
            : "");
    free(terms);
    free(test);
    Screen *screen = view->screen;
    free(screen->keeping.level);
    free(screen->keeping.version);
    screen->keeping.level = text_copy(level);
    screen->keeping.version = text_copy(model->slice->versions[version].name);
    screen->keeping.limit = limit;
    screen->keeping.target = target;
    view_ask(view, ACTION_KEEP, "Note (optional)", change ? change->note : "", help);
    free(help);
}

static void report_edit(View *view, const char *what, const char *level)
{
    view_say(view, STYLE_GOOD, "%s level %s. %s in %s.", what, level,
             text_counted((int64_t)planning_plan(view)->count, "change").text,
             view->screen->plan->path);
    planning_save(view->screen);
}

bool planning_keep(View *view, const char *note, Error *error)
{
    const Screen *screen = view->screen;
    const char *level = screen->keeping.level;
    const uint32_t version = slice_find(engine_slice(view->engine), level, screen->keeping.version);
    Plan *plan = planning_edit(view->screen, error);
    if (!plan)
        return false;
    if (version == NO_ID)
        return error_set(error, ERROR_DATA, "level %s has changed meanwhile", level);
    const Proposal kept = {version, .target = screen->keeping.target,
                           .limit = screen->keeping.limit,
                           .shift = propose_shift(planning_findings(view), version)};
    propose_keep(plan, engine_moves(view->engine), &kept, 1, note);
    report_edit(view, "Planned", level);
    return true;
}

bool planning_annotate(View *view, const char *level, const char *note, Error *error)
{
    Plan *plan = planning_edit(view->screen, error);
    if (plan && plan_annotate(plan, level, note))
        planning_save(view->screen);
    return plan;
}

bool planning_swap(View *view, const char *level, const char *with, Error *error)
{
    char *id = text_copy(level); /* its slice may go during the wait */
    Findings findings;
    Plan *plan = planning_edit(view->screen, error);
    const bool ok = plan && planning_await_findings(view, &findings, error) &&
                    swaps_make(plan, findings, id, with, NULL, error);
    if (ok) {
        view_say(view, STYLE_GOOD, "Planned a swap of levels %s and %s, in %s.", id, with,
                 view->screen->plan->path);
        planning_save(view->screen);
    }
    free(id);
    return ok;
}

void planning_drop(View *view, const char *level)
{
    Error error;
    char *id = text_copy(level); /* it may be the change's own */
    Plan *plan = planning_edit(view->screen, &error);
    if (plan && swaps_drop_level(plan, planning_findings(view), id))
        report_edit(view, "Dropped", id);
    else
        view_say(view, STYLE_WARNING, "Level %s is not in the plan.", id);
    free(id);
}

void planning_retrace(Screen *screen, Action action)
{
    Error error;
    const bool undo = action == ACTION_UNDO;
    Plan *plan = planning_edit(screen, &error);
    view_begin_work(screen->view, undo ? "Undoing" : "Redoing");
    const char *level = !plan ? NULL : undo ? plan_undo(plan) : plan_redo(plan);
    if (level)
        report_edit(screen->view, undo ? "Undid the step at" : "Redid the step at", level);
    else
        view_say(screen->view, STYLE_WARNING, "There is nothing to %s.", undo ? "undo" : "redo");
}

bool planning_write(View *view, const OutputConfig *config, FILE *stream, Error *error)
{
    Table *table = plan_table(planning_plan(view), engine_moves(view->engine));
    const bool ok = write_table(table, config, stream, error);
    table_free(table);
    return ok;
}
