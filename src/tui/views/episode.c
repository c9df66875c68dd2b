#include "tui/views/episode.h"

#include "report/tuning/episode.h"
#include "report/tuning/plan.h"
#include "tui/views/planning.h"
#include "tui/widgets/browser.h"

enum { LEAST_CHART = 8, LEAST_LIST = 4, FAR_STEP = 5 };

struct EpisodePane {
    View *view;
    char *first, *last; /* the levels at the range's ends, to find it again in another slice */
    Selection selection;
    Wish *wishes;
    Episode episode;
    Browser list;
    PlanTotals totals;
    bool asked_pattern; /* and not for one level's target */
};

static const char *id_at(const Slice *slice, uint32_t position)
{
    uint32_t version = 0;
    while (slice->versions[version].position < position)
        version++;
    return slice_level_id(slice, version);
}

void episode_pane_ask(View *view, Range usual)
{
    const Slice *slice = engine_slice(view->engine);
    char *help = text_format("FIRST..LAST, released or not; empty: %s..%s.\nNo released limit "
                             "moves by more than %d, unless you add max-change=N.",
                             id_at(slice, usual.first), id_at(slice, usual.last),
                             view->config->tuning.max_change);
    view_ask(view, ACTION_EPISODE, "Episode", "", help);
    free(help);
}

EpisodePane *episode_pane_open(View *view, const char *text, Range usual, Error *error)
{
    const Slice *slice = engine_slice(view->engine);
    Selection selection = {.range = usual};
    if (!planning_parse_selection(view, text, &selection, error))
        return NULL;
    if (selection.worst) {
        error_format(error, ERROR_USAGE, "an episode is a range of levels; worst=N is for %s",
                     view_key(view, ACTION_PROPOSE).text);
        return NULL;
    }
    const Range range = selection.range = episode_clip(selection.range, slice);
    EpisodePane *pane = NEW(EpisodePane, 1);
    *pane = (EpisodePane){view, text_copy(id_at(slice, range.first)),
                          text_copy(id_at(slice, range.last)), selection,
                          .wishes = NEW(Wish, range.last - range.first + 1)};
    episode_pane_refresh(pane);
    return pane;
}

void episode_pane_free(EpisodePane *pane)
{
    if (!pane)
        return;
    episode_free(&pane->episode);
    browser_free(&pane->list);
    free(pane->first);
    free(pane->last);
    free(pane->wishes);
    plan_totals_free(&pane->totals);
    free(pane);
}

static void rebuild(EpisodePane *pane)
{
    Findings findings = planning_findings(pane->view);
    const size_t row = pane->list.table ? browser_row(&pane->list) : LISTING_NONE;
    view_begin_work(pane->view, "Arranging the episode");
    episode_free(&pane->episode);
    pane->episode = episode_build(findings, pane->selection, pane->wishes);
    browser_set(&pane->list, episode_table(&pane->episode, findings.model));
    if (row != LISTING_NONE) /* the cursor stays in its place when a swap brings another level */
        browser_go(&pane->list, row);
    plan_totals_free(&pane->totals);
    findings.plan = &pane->episode.draft;
    pane->totals = plan_describe_totals(findings, pane->episode.span, pane->episode.span,
                                        pane->view->config->tuning.prices);
}

bool episode_pane_refresh(EpisodePane *pane)
{
    const Slice *slice = engine_slice(pane->view->engine);
    const uint32_t first = slice_find(slice, pane->first, NULL),
                   last = slice_find(slice, pane->last, NULL);
    Range *range = &pane->selection.range;
    if (first == NO_ID || last == NO_ID ||
        slice->versions[last].position - slice->versions[first].position !=
            range->last - range->first)
        return false;
    *range = (Range){slice->versions[first].position, slice->versions[last].position};
    rebuild(pane);
    return true;
}

uint32_t episode_pane_unsaved(const EpisodePane *pane)
{
    return pane->episode.unsaved;
}

/* NULL if a filter hides every row. */
static const EpisodePlace *current(const EpisodePane *pane)
{
    const size_t row = browser_row(&pane->list);
    return row == LISTING_NONE ? NULL : &pane->episode.places[row];
}

static const char *current_level(const EpisodePane *pane)
{
    return slice_level_id(engine_slice(pane->view->engine), current(pane)->proposal.version);
}

static void draw_title(const EpisodePane *pane, Grid line)
{
    const int x = grid_printf(line, 0, 0, STYLE_TITLE, "Episode %s to %s", pane->first, pane->last);
    if (pane->episode.unsaved)
        grid_printf(line, x, 0, STYLE_PLAN, " · %s proposed: press %s to plan %s",
                    text_counted(pane->episode.unsaved, "limit").text,
                    view_key(pane->view, ACTION_KEEP).text,
                    pane->episode.unsaved > 1 ? "them" : "it");
    else
        grid_text(line, x, 0, STYLE_DIM, " · as it is in the plan");
}

void episode_pane_draw(EpisodePane *pane, Grid grid)
{
    const MoveModel *model = engine_moves(pane->view->engine);
    Grid foot =
        grid_inset(grid_cut_bottom(&grid, 1 + grid_lines(grid_inset(grid), pane->totals.whole)));
    if (current(pane)) {
        char *remark = episode_describe_place(current(pane), model);
        grid_text(grid_cut_top(&foot, 1), 0, 0, STYLE_DIM, remark);
        free(remark);
    }
    grid_wrap(foot, 0, STYLE_STRONG, pane->totals.whole);
    draw_title(pane, grid_inset(grid_cut_top(&grid, 1)));
    const int room = MIN(grid.height - LEAST_CHART, grid.height / 2);
    const int rows = room < LEAST_LIST ? grid.height : MIN((int)pane->episode.count + 1, room);
    browser_draw(&pane->list, pane->view, grid_cut_bottom(&grid, rows), true);
    Chart *chart = episode_chart(&pane->episode, model->slice);
    chart->cursor_x = current(pane) ? (double)browser_row(&pane->list) : NAN;
    chart_draw(chart, grid_inset(grid));
    chart_free(chart);
}

const Hint *episode_pane_hints(void)
{
    static const Hint all[] = {
        {ACTION_TARGET, "pattern"}, {ACTION_MEET_TARGET, "target"}, {ACTION_LEFT, "limit"},
        {ACTION_SWAP, "swap"},      {ACTION_KEEP, "plan all"},      {ACTION_BACK, "curve"},
        {ACTION_DROP, "drop"},      {ACTION_UNDO, "undo"},          {ACTION_RESET, "start over"},
        {ACTION_OPEN, "open"},      {ACTION_EXPORT, "export"},      {0}};
    return all;
}

static void keep(EpisodePane *pane)
{
    Error error;
    View *view = pane->view;
    Plan *plan = planning_edit(view->screen, &error);
    if (!plan || !pane->episode.unsaved) {
        view_say(view, STYLE_WARNING, "%s",
                 plan ? "The plan has all of this already." : error.message);
        return;
    }
    view_begin_work(view, "Adding to the plan");
    episode_keep(&pane->episode, plan, engine_moves(view->engine));
    view_say(view, STYLE_GOOD, "Planned %s. Quit, and 'levelscope apply' shows the diff.",
             text_counted(pane->episode.unsaved, "limit").text);
    planning_save(view->screen);
}

static void step_limit(EpisodePane *pane, int step)
{
    const MoveModel *model = engine_moves(pane->view->engine);
    const Proposal *proposal = &current(pane)->proposal;
    const int from = proposal->limit ? proposal->limit : moves_limit(model, proposal->version);
    if (propose_possible(model, proposal->version))
        pane->wishes[browser_row(&pane->list)].limit = CLAMP(from + step, 1, MAX_MOVES);
    else
        view_say(pane->view, STYLE_WARNING, "Level %s has no forecast at another limit.",
                 current_level(pane));
}

/* The level stays at today's limit, whatever its target. */
static void drop(EpisodePane *pane)
{
    const Plan *plan = planning_plan(pane->view);
    const bool swapped = plan_find_swap(plan, current_level(pane));
    pane->wishes[browser_row(&pane->list)].limit =
        swapped ? 0
                : engine_slice(pane->view->engine)->versions[current(pane)->proposal.version].limit;
    if (swapped || plan_find(plan, current_level(pane)))
        planning_drop(pane->view, current_level(pane));
}

static void ask(EpisodePane *pane, Action action)
{
    char *question = text_format(
        action == ACTION_SWAP ? "Swap level %s with" : "Target for level %s", current_level(pane));
    pane->asked_pattern = action == ACTION_TARGET;
    if (pane->asked_pattern)
        view_ask(pane->view, ACTION_MEET_TARGET, "Pattern", "",
                 "completion rates that repeat, such as 70,55,35%; empty: the usual targets");
    else
        view_ask(pane->view, action, question, "",
                 action == ACTION_SWAP ? "any level's id; each then meets the players, and the "
                                         "target, of the other's place"
                                       : "40%, 35..45% or 2.5 attempts; empty: the usual");
    free(question);
}

static bool act_on_place(EpisodePane *pane, Action action)
{
    switch (action) {
    case ACTION_TARGET:
    case ACTION_MEET_TARGET:
    case ACTION_SWAP:
        ask(pane, action);
        return true;
    case ACTION_OPEN:
        view_open_level(pane->view, current(pane)->proposal.version);
        return true;
    case ACTION_KEEP:
        keep(pane);
        return true;
    case ACTION_LEFT:
    case ACTION_RIGHT:
        step_limit(pane, action == ACTION_LEFT ? -1 : 1);
        break;
    case ACTION_FAR_LEFT:
    case ACTION_FAR_RIGHT:
        step_limit(pane, action == ACTION_FAR_LEFT ? -FAR_STEP : FAR_STEP);
        break;
    case ACTION_DROP:
        drop(pane);
        break;
    case ACTION_RESET:
        for (uint32_t i = 0; i < pane->episode.count; i++)
            pane->wishes[i] = (Wish){0};
        break;
    default:
        return false;
    }
    pane->view->fresh = false;
    return true;
}

bool episode_pane_act(EpisodePane *pane, Action action)
{
    return (current(pane) && act_on_place(pane, action)) ||
           browser_act(&pane->list, pane->view, action);
}

/* Repeats the targets over `count` places; with none, those have their usual targets again. */
static bool wish_targets(Wish *wishes, uint32_t count, const char *text, Error *error)
{
    Pattern pattern = {0};
    if (*text && !pattern_parse(&pattern, text, error))
        return false;
    const bool fits = pattern.count <= count;
    for (uint32_t i = 0; fits && i < count; i++)
        wishes[i] = pattern.count ? (Wish){true, pattern.steps[i % pattern.count], 0} : (Wish){0};
    free(pattern.steps);
    return fits || error_set(error, ERROR_USAGE, "that is %zu targets for %s", pattern.count,
                             text_counted(count, "level").text);
}

bool episode_pane_answer(EpisodePane *pane, Answer answer, Error *error)
{
    const bool own = answer.action == ACTION_MEET_TARGET || answer.action == ACTION_SWAP;
    if (!own)
        return browser_answer(&pane->list, answer, error);
    if (!current(pane))
        return true;
    pane->view->fresh = false;
    if (pane->asked_pattern)
        return wish_targets(pane->wishes, pane->episode.count, answer.text, error);
    if (answer.action == ACTION_MEET_TARGET)
        return wish_targets(pane->wishes + browser_row(&pane->list), 1, answer.text, error);
    if (!*answer.text)
        return true;
    if (!planning_swap(pane->view, current_level(pane), answer.text, error))
        return false;
    /* Limits that were set by hand were meant for the levels that left. */
    for (uint32_t i = 0; i < pane->episode.count; i++)
        pane->wishes[i].limit = 0;
    return true;
}

bool episode_pane_write(const EpisodePane *pane, const OutputConfig *config, FILE *stream,
                        Error *error)
{
    return browser_write(&pane->list, config, stream, error);
}
