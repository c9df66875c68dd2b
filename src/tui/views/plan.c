/* The problems, and below them the changes that are meant to ship. */
#include "report/tuning/plan.h"
#include "base/stats.h"
#include "report/tuning/ab_test.h"
#include "report/tuning/problems.h"
#include "report/tuning/proposals.h"
#include "report/tuning/swaps.h"
#include "tui/views/planning.h"
#include "tui/widgets/browser.h"

enum { PANE_PROBLEMS, PANE_CHANGES, PANE_COUNT };
enum {
    REMARK_LINES = 3,
    CHANGE_LINES = 3,
    BRIEF_LINES = 2,
    LEAST_LIST = 3,
    REASON_X = 38, /* about where the list starts a reason */
};

typedef struct {
    View view;
    Browser lists[PANE_COUNT];
    char *swaps; /* as a sentence */
    PlanTotals totals;
    uint64_t problems_seen, ranking_seen; /* generations */
} PlanView;

static const Problem *current_problem(const PlanView *plan)
{
    const size_t row = browser_row(&plan->lists[PANE_PROBLEMS]);
    return row == LISTING_NONE ? NULL : &engine_problems(plan->view.engine)->items[row];
}

static const Change *current_change(const PlanView *plan)
{
    const size_t row = browser_row(&plan->lists[PANE_CHANGES]);
    return row == LISTING_NONE ? NULL : &planning_plan(&plan->view)->changes[row];
}

/* The id under the cursor of the list in focus; NULL if that is empty. */
static const char *current_level(const PlanView *plan)
{
    const Browser *list = &plan->lists[plan->view.pane];
    return browser_row(list) == LISTING_NONE ? NULL : list->id;
}

/* The same totals as the command and the report give. */
static PlanTotals total_plan(const View *view)
{
    const Findings findings = planning_findings(view);
    const Plan *plan = findings.plan;
    if (!plan->count && !plan->swaps.count)
        return (PlanTotals){text_copy(""), text_copy("")};
    const Range span = plan_range(plan, findings.model->slice);
    return plan_describe_totals(
        findings, span, findings.journey ? plan_journey_range(plan, findings.journey) : span,
        view->config->tuning.prices);
}

/* A new ranking is read from its top, unless the cursor has moved. */
static void list_problems(PlanView *plan)
{
    const View *view = &plan->view;
    Browser *list = &plan->lists[PANE_PROBLEMS];
    const bool found = view_changed(view, TASK_PROBLEMS, &plan->problems_seen),
               ranked = view_changed(view, TASK_RANKING, &plan->ranking_seen),
               to_top = ranked && list->cursor == 0;
    if (found || ranked)
        browser_set(list,
                    problems_table(engine_problems(view->engine), engine_slice(view->engine)));
    if (to_top && list->listing.count)
        browser_go(list, listing_row(&list->listing, 0));
}

static void refresh(View *view)
{
    PlanView *plan = (PlanView *)view;
    const MoveModel *model = engine_moves(view->engine);
    view_begin_work(view, "Adding up the plan");
    list_problems(plan);
    browser_set(&plan->lists[PANE_CHANGES], plan_screen_table(planning_plan(view), model));
    free(plan->swaps);
    plan->swaps = swaps_describe(planning_plan(view), model->slice);
    plan_totals_free(&plan->totals);
    plan->totals = total_plan(view);
}

static Proposal proposal_for(const View *view, Problem problem)
{
    return propose_for_problem(planning_findings(view), &problem, view->config->tuning.max_change);
}

/* What another limit would do, or else what to try; before it the reason, if the list cuts it. */
static void draw_remark(const View *view, const Problem *problem, Grid grid)
{
    const MoveModel *model = engine_moves(view->engine);
    const Proposal proposal = proposal_for(view, *problem);
    const int planned = planning_limit(view, problem->version),
              today = moves_limit(model, problem->version),
              limit = planned ? planned : proposal.limit;
    const Evidence evidence = problem_evidence(problem, model->slice);
    Buffer text = {0};
    if (grid_measure(grid, evidence.text) > grid.width - REASON_X)
        buffer_printf(&text, "%s\n", evidence.text);
    if (planned || proposal.status == PROPOSAL_CHANGE)
        buffer_printf(
            &text, "%s limit %d → %d, completion %s → %s",
            planned ? "Planned:" : "Proposed:", today, limit,
            text_percent(slice_rate(model->slice, problem->version)).text,
            text_percent(propose_forecast(model, problem->version, limit, proposal.shift).rate)
                .text);
    else if (propose_gave_up(proposal.status))
        buffer_printf(&text, "No limit to propose: %s.", proposal_status_name(proposal.status));
    else
        buffer_printf(&text, "%s", problem_advice(problem, model->slice));
    const int lines = grid_lines(grid, text.bytes);
    grid_wrap(grid_cut_bottom(&grid, lines), 0, planned ? STYLE_PLAN : STYLE_STRONG, text.bytes);
    buffer_free(&text);
}

static void mark_planned(const PlanView *plan, Grid grid)
{
    const Browser *list = &plan->lists[PANE_PROBLEMS];
    const Problem *problems = engine_problems(plan->view.engine)->items;
    for (int y = 1; y < list->place.height && list->first + y <= list->listing.count; y++)
        if (planning_limit(&plan->view,
                           problems[listing_row(&list->listing, list->first + y - 1)].version))
            grid_put(grid, 1, y, GLYPH_DIAMOND, STYLE_PLAN);
}

static void draw_heading(const PlanView *plan, Grid line, int pane, const char *remark)
{
    const bool focused = plan->view.pane == pane;
    grid_fill(line, GLYPH_ACROSS, STYLE_FRAME);
    const int x = grid_printf(line, 1, 0, focused ? STYLE_SELECTED : STYLE_TITLE,
                              focused ? "[%s: %zu]" : " %s: %zu ", plan->view.type->panes[pane],
                              plan->lists[pane].table->row_count);
    grid_printf(line, x, 0, STYLE_DIM, " %s ", remark);
}

static Grid inset(Grid grid)
{
    return grid_part(grid, 2, 0, grid.width - 3, grid.height);
}

static void draw_problems(PlanView *plan, Grid grid)
{
    View *view = &plan->view;
    draw_heading(plan, grid_cut_top(&grid, 1), PANE_PROBLEMS,
                 engine_problems(view->engine)->has_losses ? "by players lost, of 1,000 who start"
                                                           : "worst first");
    if (engine_problems(view->engine)->count == 0) {
        view_draw_notice(grid, problems_describe_none(engine_problems(view->engine)));
        return;
    }
    if (view->pane == PANE_PROBLEMS && current_problem(plan) &&
        grid.height >= REMARK_LINES + LEAST_LIST)
        draw_remark(view, current_problem(plan), inset(grid_cut_bottom(&grid, REMARK_LINES)));
    browser_draw(&plan->lists[PANE_PROBLEMS], view, grid, view->pane == PANE_PROBLEMS);
    mark_planned(plan, grid);
}

/* On a narrow screen the totals give way to the problems, while those are in focus. */
static const char *totals_text(const PlanView *plan, Grid grid)
{
    const bool brief = plan->view.pane == PANE_PROBLEMS &&
                       grid_lines(inset(grid), plan->totals.whole) > BRIEF_LINES;
    return brief ? plan->totals.brief : plan->totals.whole;
}

static int swap_lines(const PlanView *plan, Grid grid)
{
    return *plan->swaps ? MIN(grid_lines(inset(grid), plan->swaps), BRIEF_LINES) : 0;
}

static int totals_lines(const PlanView *plan, Grid grid)
{
    return MAX(grid_lines(inset(grid), totals_text(plan, grid)), 1);
}

/* How far the change under the cursor can be trusted, and what it would take to test it. */
static void draw_change_remark(const PlanView *plan, Grid grid)
{
    const MoveModel *model = engine_moves(plan->view.engine);
    const Change *change = current_change(plan);
    const uint32_t version = change ? slice_find(model->slice, change->level, NULL) : NO_ID;
    if (version == NO_ID || !planning_limit(&plan->view, version))
        return;
    const Trust trust = moves_forecast(model, version, change->new_limit, SKILL_ALL).trust;
    char *words = plan_describe_forecast(change->level, trust);
    grid_text(grid_cut_top(&grid, 1), 0, 0,
              trust.state == TRUST_DOUBTFUL ? STYLE_WARNING : STYLE_DIM, words);
    free(words);
    char *test = ab_test_describe(
        ab_test_size(model, engine_journey(plan->view.engine), version, change->new_limit));
    grid_wrap(grid, 0, STYLE_PLAIN, test);
    free(test);
}

static void draw_changes(PlanView *plan, Grid grid)
{
    View *view = &plan->view;
    const PlanFile *file = view->screen->plan;
    draw_heading(plan, grid_cut_top(&grid, 1), PANE_CHANGES, file ? file->path : "no plan file");
    if (!file) {
        grid_wrap(inset(grid), 0, STYLE_WARNING, view->screen->plan_error.message);
    } else if (file->plan.count == 0 && file->plan.swaps.count == 0) {
        grid_printf(
            inset(grid), 0, 0, STYLE_DIM,
            "The plan is empty. %s adds a limit, %s a range, and %s what keeps most players.",
            view_key(view, ACTION_KEEP).text, view_key(view, ACTION_PROPOSE).text,
            view_key(view, ACTION_KEEP_PLAYERS).text);
    } else {
        const int lines = totals_lines(plan, grid);
        const Grid totals = grid_cut_bottom(&grid, lines);
        grid_wrap(inset(totals), 0, STYLE_STRONG, totals_text(plan, totals));
        const int swaps = swap_lines(plan, totals);
        grid_wrap(inset(grid_cut_bottom(&grid, swaps)), 0, STYLE_PLAN, plan->swaps);
        if (view->pane == PANE_CHANGES && grid.height >= CHANGE_LINES + LEAST_LIST)
            draw_change_remark(plan, inset(grid_cut_bottom(&grid, CHANGE_LINES)));
        browser_draw(&plan->lists[PANE_CHANGES], view, grid, view->pane == PANE_CHANGES);
    }
}

/* The changes take the lines that they need: up to half, or more when they are in focus. */
static void draw(View *view, Grid grid)
{
    PlanView *plan = (PlanView *)view;
    const bool most = view->pane == PANE_CHANGES || engine_problems(view->engine)->count == 0;
    const int needed = (int)MIN(planning_plan(view)->count, (size_t)grid.height) + 2 +
                       swap_lines(plan, grid) + totals_lines(plan, grid) +
                       (view->pane == PANE_CHANGES ? CHANGE_LINES + 1 : 0);
    draw_changes(plan,
                 grid_cut_bottom(&grid, MIN(needed, grid.height * (most ? 3 : 2) / 4 - !most)));
    draw_problems(plan, grid);
}

static const Hint *hints(const View *view)
{
    static const Hint problems[] = {{ACTION_KEEP, "plan it"},
                                    {ACTION_OPEN, "open"},
                                    {ACTION_KEEP_PLAYERS, "keep players"},
                                    {ACTION_NEXT_PANE, "changes"},
                                    {ACTION_PROPOSE, "range"},
                                    {ACTION_EXPORT_PLAN, "export plan"},
                                    {ACTION_UNDO, "undo"},
                                    {ACTION_TARGET, "set target"},
                                    {ACTION_FILTER, "filter"},
                                    {ACTION_SORT, "sort"},
                                    {ACTION_EXPORT, "export problems"},
                                    {0}};
    static const Hint changes[] = {{ACTION_KEEP, "note"},
                                   {ACTION_DROP, "drop"},
                                   {ACTION_UNDO, "undo"},
                                   {ACTION_NEXT_PANE, "problems"},
                                   {ACTION_EXPORT_PLAN, "export plan"},
                                   {ACTION_OPEN, "open"},
                                   {ACTION_REDO, "redo"},
                                   {ACTION_KEEP_PLAYERS, "keep players"},
                                   {ACTION_PROPOSE, "range"},
                                   {ACTION_COLUMNS, "columns"},
                                   {0}};
    return view->pane == PANE_PROBLEMS ? problems : changes;
}

static void ask_keep(PlanView *plan)
{
    View *view = &plan->view;
    if (view->pane == PANE_CHANGES) {
        view_ask(view, ACTION_KEEP, "Note", current_change(plan)->note, "why this change is made");
        return;
    }
    const uint32_t version = current_problem(plan)->version;
    const int planned = planning_limit(view, version);
    const Proposal proposal = proposal_for(view, *current_problem(plan));
    const int limit = planned                              ? planned
                      : proposal.status == PROPOSAL_CHANGE ? proposal.limit
                                                           : planning_consider(view, proposal);
    if (limit && limit != moves_limit(engine_moves(view->engine), version))
        planning_ask_keep(view, version, limit, proposal.target);
}

static void open_level(PlanView *plan)
{
    View *view = &plan->view;
    const uint32_t version = view->pane == PANE_PROBLEMS ? current_problem(plan)->version
                                                         : slice_find(engine_slice(view->engine),
                                                                      current_level(plan), NULL);
    if (version == NO_ID)
        view_say(view, STYLE_WARNING, "The data has no level %s.", current_level(plan));
    else
        view_open_level(view, version);
}

static bool click(PlanView *plan)
{
    for (int pane = 0; pane < PANE_COUNT; pane++) {
        if (browser_act(&plan->lists[pane], &plan->view, ACTION_CLICK)) {
            plan->view.pane = pane;
            return true;
        }
    }
    return false;
}

static bool act(View *view, Action action)
{
    PlanView *plan = (PlanView *)view;
    if (action == ACTION_CLICK)
        return click(plan);
    if (!current_level(plan) ||
        (action != ACTION_KEEP && action != ACTION_DROP && action != ACTION_OPEN))
        return browser_act(&plan->lists[view->pane], view, action);
    if (action == ACTION_KEEP)
        ask_keep(plan);
    else if (action == ACTION_DROP)
        planning_drop(view, current_level(plan));
    else
        open_level(plan);
    return true;
}

/* Moves on to the next problem that has a limit to propose and none planned, if there is one. */
static void advance(PlanView *plan)
{
    View *view = &plan->view;
    Browser *list = &plan->lists[PANE_PROBLEMS];
    int64_t skipped = 0;
    for (size_t next = list->cursor; next < list->listing.count; next++) {
        const size_t row = listing_row(&list->listing, next);
        const Problem problem = engine_problems(view->engine)->items[row];
        if (planning_limit(view, problem.version))
            continue;
        if (proposal_for(view, problem).status != PROPOSAL_CHANGE) {
            skipped++;
            continue;
        }
        if (skipped)
            view_say(view, view->screen->message_style,
                     "%s\nPassed over %s with no limit to propose.", view->screen->message,
                     text_counted(skipped, "problem").text);
        browser_go(list, row);
        return;
    }
}

static bool answer(View *view, Answer given, Error *error)
{
    PlanView *plan = (PlanView *)view;
    if (given.action != ACTION_KEEP)
        return browser_answer(&plan->lists[view->pane], given, error);
    if (view->pane == PANE_CHANGES)
        return planning_annotate(view, current_level(plan), given.text, error);
    if (!planning_keep(view, given.text, error))
        return false;
    view_refresh(view); /* the lists follow the plan */
    advance(plan);
    return true;
}

static bool write_view(View *view, const OutputConfig *config, FILE *stream, Error *error)
{
    return browser_write(&((PlanView *)view)->lists[view->pane], config, stream, error);
}

static void close_view(View *view)
{
    PlanView *plan = (PlanView *)view;
    for (int pane = 0; pane < PANE_COUNT; pane++)
        browser_free(&plan->lists[pane]);
    free(plan->swaps);
    plan_totals_free(&plan->totals);
}

const ViewType view_plan = {
    .name = "Plan",
    .about =
        "Above, the levels that are off by more than chance explains, with the limit that would "
        "come closest to the target. Below, the changes that you mean to ship, and what they "
        "do to players and purchases. In brackets is the range that holds the truth 9 times "
        "in 10. The plan is saved at every step; 'levelscope apply' puts it into the game's "
        "level files.",
    .panes = (const char *const[]){"Problems", "Changes", NULL},
    .size = sizeof(PlanView),
    .refresh = refresh,
    .draw = draw,
    .hints = hints,
    .act = act,
    .answer = answer,
    .write = write_view,
    .close = close_view,
};
