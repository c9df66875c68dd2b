/* The part of tui/views/planning.h that goes from targets to limits. */
#include "tui/views/planning.h"

#include <string.h>

#include "config/options.h"
#include "report/journey/words.h"
#include "report/tuning/proposals.h"
#include "tuning/keep_players.h"

enum { MOST_NAMED = 4 }; /* levels in a message, for each reason */

static void ask_target(View *view, const char *why)
{
    char *help =
        text_format("%s40%%, 0.4, 35%%..45%% or 2.5 attempts; empty: each level's own target", why);
    view_ask(view, ACTION_TARGET, "Target for all levels", "", help);
    free(help);
}

void planning_ask_target(Screen *screen, Action action)
{
    (void)action;
    ask_target(screen->view, "");
}

bool planning_set_target(Screen *screen, Answer answer, Error *error)
{
    Target target;
    if (*answer.text && !target_parse(&target, answer.text, error))
        return false;
    free(screen->target);
    screen->target = *answer.text ? text_copy(answer.text) : NULL;
    engine_set_target(screen->engine, screen->target);
    return true;
}

int planning_consider(View *view, Proposal proposal)
{
    const MoveModel *model = engine_moves(view->engine);
    if (!propose_possible(model, proposal.version)) /* a target would not help */
        proposal.status = PROPOSAL_NO_MOVES;
    if (proposal.status == PROPOSAL_NO_TARGET) {
        ask_target(view, "This level has no target. One given here holds for every level.\n");
        return 0;
    }
    char *sentence = proposal_describe(&proposal, model);
    view_say(view, propose_gave_up(proposal.status) ? STYLE_WARNING : STYLE_PLAIN, "%s", sentence);
    free(sentence);
    if (proposal.status == PROPOSAL_NO_MOVES || proposal.status == PROPOSAL_SPLIT)
        return 0;
    return proposal.status == PROPOSAL_ON_TARGET ? moves_limit(model, proposal.version)
                                                 : proposal.limit;
}

void planning_ask_range(Screen *screen, Action action)
{
    if (engine_targets(screen->engine)->count == 0) {
        ask_target(screen->view, "No level has a target, and a plan needs one.\n");
        return;
    }
    char *help = text_format("FIRST..LAST, or worst=3 for the worst problems; empty: every level.\n"
                             "No limit moves by more than %d, unless you add max-change=N.",
                             screen->config->tuning.max_change);
    view_ask(screen->view, action, "Plan levels", "", help);
    free(help);
}

/* NAME=VALUE, read as the flag of that name is. */
static bool parse_setting(const char *word, const char *flags, Config *config, Error *error)
{
    const char *value = strchr(word, '=') + 1;
    const Label flag = text_label("%.*s", (int)(value - word - 1), word);
    TextList known = {0};
    list_split(&known, flags, ", ");
    const bool taken = list_has(&known, flag.text);
    list_free(&known);
    if (!taken)
        return error_set(error, ERROR_USAGE, "'%s' is not one of %s", flag.text, flags);
    return option_set(option_find_flag(flag.text), config, value, error) ||
           error_prefix(error, "%s", flag.text);
}

/* Reads a range, and settings for these flags, which must all be numbers. */
static bool parse_request(const View *view, const char *text, const char *flags, Config *config,
                          Range *range, Error *error)
{
    TextList words = {0};
    Buffer levels = {0};
    list_split(&words, text, " ");
    config->given = (TextList){0}; /* the config is a scratch copy, which must own nothing */
    bool ok = true;
    for (size_t i = 0; ok && i < words.count; i++) {
        if (strchr(words.items[i], '='))
            ok = parse_setting(words.items[i], flags, config, error);
        else
            buffer_printf(&levels, "%s%s", levels.length ? " " : "", words.items[i]);
    }
    ok = ok &&
         (!levels.length || range_parse(range, engine_slice(view->engine), levels.bytes, error));
    list_free(&config->given);
    buffer_free(&levels);
    list_free(&words);
    return ok;
}

bool planning_parse_selection(const View *view, const char *text, Selection *selection,
                              Error *error)
{
    Config typed = {0};
    if (!parse_request(view, text, "worst, max-change", &typed, &selection->range, error))
        return false;
    selection->worst = typed.request.worst;
    selection->binds_unreleased = typed.tuning.max_change > 0;
    selection->max_change =
        selection->binds_unreleased ? typed.tuning.max_change : view->config->tuning.max_change;
    return true;
}

static void name_left_alone(Buffer *message, const Slice *slice, const Proposal *proposals,
                            size_t count, ProposalStatus status)
{
    size_t named = 0;
    for (size_t i = 0; i < count; i++) {
        if (proposals[i].status != status || named++ >= MOST_NAMED)
            continue;
        if (named == 1)
            buffer_printf(message, "\nLeft alone, %s:", proposal_status_name(status));
        buffer_printf(message, "%s %s", named > 1 ? "," : "",
                      slice_level_id(slice, proposals[i].version));
        if (status == PROPOSAL_OUT_OF_REACH)
            buffer_printf(message, " (reaches %s)", text_percent(proposals[i].forecast.rate).text);
    }
    if (named > MOST_NAMED)
        buffer_printf(message, " and %zu more", named - MOST_NAMED);
}

/* Frees the proposals of a search that was cancelled. After this it is too late to cancel. */
static bool accept_search(View *view, const Progress *progress, Proposals proposals, Error *error)
{
    view_begin_work(view, "Adding to the plan");
    if (planning_goes_on(progress, error))
        return true;
    free(proposals.items);
    return false;
}

bool planning_propose(Screen *screen, Answer answer, Error *error)
{
    Selection selection = {.range = RANGE_ALL};
    Findings findings = planning_findings(screen->view);
    Plan *plan = planning_edit(screen, error);
    if (!plan || !planning_parse_selection(screen->view, answer.text, &selection, error) ||
        ((selection.worst || plan->swaps.count) &&
         !planning_await_findings(screen->view, &findings, error)))
        return false;
    const Slice *slice = findings.model->slice;
    selection.progress = view_begin_stoppable_work(screen->view, "Finding limits");
    const Proposals proposals = propose_selection(findings, selection);
    if (!accept_search(screen->view, selection.progress, proposals, error))
        return false;
    Buffer left = {0};
    for (ProposalStatus status = PROPOSAL_CHANGE; status < PROPOSAL_NO_TARGET; status++)
        if (propose_gave_up(status))
            name_left_alone(&left, slice, proposals.items, proposals.count, status);
    const size_t changes = propose_keep_changes(plan, findings.model, &proposals, NULL);
    view_say(screen->view, STYLE_PLAIN, "Added %s to the plan.%s",
             text_counted((int64_t)changes, "change").text, buffer_text(&left));
    if (changes > 0)
        planning_save(screen);
    buffer_free(&left);
    free(proposals.items);
    return true;
}

void planning_ask_bounds(Screen *screen, Action action)
{
    const TuningConfig *tuning = &screen->config->tuning;
    char *help = text_format("Enter plans the changes that keep the most players. You may type "
                             "FIRST..LAST, or other bounds than changes=%d max-change=%d "
                             "max-purchase-loss=%g%%.",
                             tuning->changes, tuning->max_change, 100 * tuning->max_purchase_loss);
    view_ask(screen->view, action, "Keep players", "", help);
    free(help);
}

bool planning_keep_players(Screen *screen, Answer answer, Error *error)
{
    Config bounds = {.tuning = screen->config->tuning};
    Range range = RANGE_ALL;
    Findings findings;
    Plan *plan = planning_edit(screen, error);
    if (!plan || !planning_await_findings(screen->view, &findings, error) ||
        !parse_request(screen->view, answer.text, "changes, max-change, max-purchase-loss", &bounds,
                       &range, error))
        return false;
    if (!findings.journey)
        return error_set(error, ERROR_DATA, "players could not be followed through the game");
    KeepSkipped skipped;
    KeepRequest request = keep_request(&bounds.tuning, range, plan);
    request.progress = view_begin_stoppable_work(screen->view, "Weighing limits");
    const Proposals proposals = keep_players(findings, findings.journey, request, &skipped);
    if (!accept_search(screen->view, request.progress, proposals, error))
        return false;
    const size_t changes = propose_keep_changes(plan, findings.model, &proposals, NULL);
    char *remark = keep_describe(findings.journey, changes, skipped);
    if (changes) {
        view_say(screen->view, STYLE_GOOD, "Added %s to the plan; %s undoes that. %s",
                 text_counted((int64_t)changes, "change").text,
                 view_key(screen->view, ACTION_UNDO).text, remark);
        planning_save(screen);
    } else {
        view_say(screen->view, STYLE_WARNING, "%s", remark);
    }
    free(remark);
    free(proposals.items);
    return true;
}
