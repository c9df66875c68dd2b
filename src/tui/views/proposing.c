/* The part of tui/views/planning.h that goes from targets to limits. */
#include "tui/views/planning.h"

#include <string.h>

#include "report/tuning/plan.h"
#include "tui/views/slider.h"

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
    if (!slider_works(model, proposal.version)) /* a target would not help */
        proposal.verdict = VERDICT_NO_MOVES;
    if (proposal.verdict == VERDICT_NO_TARGET) {
        ask_target(view, "This level has no target. One given here holds for every level.\n");
        return 0;
    }
    char *sentence = proposal_describe(&proposal, model);
    view_say(view, propose_gave_up(proposal.verdict) ? STYLE_WARNING : STYLE_PLAIN, "%s", sentence);
    free(sentence);
    if (proposal.verdict == VERDICT_NO_MOVES || proposal.verdict == VERDICT_SPLIT)
        return 0;
    return proposal.verdict == VERDICT_ON_TARGET ? moves_limit(model, proposal.version)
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

typedef struct {
    Range range;
    int worst; /* 0 for the whole range */
    int max_change;
} Order;

static bool parse_setting(const char *word, Order *order, Error *error)
{
    const char *value = strchr(word, '=') + 1;
    int *setting = strncmp(word, "worst=", value - word) == 0        ? &order->worst
                   : strncmp(word, "max-change=", value - word) == 0 ? &order->max_change
                                                                     : NULL;
    double number;
    if (!setting || !text_to_number(value, &number) || number < 1 || number > MAX_MOVES)
        return error_set(error, ERROR_USAGE, "'%s' is neither worst=N nor max-change=N", word);
    *setting = (int)number;
    return true;
}

static bool parse_order(const Slice *slice, const char *text, Order *order, Error *error)
{
    TextList words = {0};
    Buffer range = {0};
    list_split(&words, text, " ");
    bool ok = true;
    for (size_t i = 0; ok && i < words.count; i++) {
        if (strchr(words.items[i], '='))
            ok = parse_setting(words.items[i], order, error);
        else
            buffer_printf(&range, "%s%s", range.length ? " " : "", words.items[i]);
    }
    ok = ok && range_parse(&order->range, slice, range.bytes, error);
    buffer_free(&range);
    list_free(&words);
    return ok;
}

/* A level that is already planned keeps the designer's own limit. Returns how many there are. */
static size_t gather(const View *view, Order order, Proposal *proposals)
{
    const MoveModel *model = engine_moves(view->engine);
    const Targets *targets = engine_targets(view->engine);
    size_t count = model->slice->live_count, kept = 0;
    if (order.worst)
        count = propose_worst(model, targets, engine_problems(view->engine), order.max_change,
                              proposals, count);
    for (size_t i = 0; i < count && (!order.worst || kept < (size_t)order.worst); i++) {
        const uint32_t version = order.worst ? proposals[i].version : model->slice->live[i];
        if (range_holds(order.range, model->slice, version) && !planning_limit(view, version))
            proposals[kept++] =
                order.worst ? proposals[i]
                            : propose_limit(model, version, targets->of[version], order.max_change);
    }
    return kept;
}

static void name_left_alone(Buffer *message, const Slice *slice, const Proposal *proposals,
                            size_t count, Verdict verdict)
{
    size_t named = 0;
    for (size_t i = 0; i < count; i++) {
        if (proposals[i].verdict != verdict || named++ >= MOST_NAMED)
            continue;
        if (named == 1)
            buffer_printf(message, "\nLeft alone, %s:", propose_verdict_name(verdict));
        buffer_printf(message, "%s %s", named > 1 ? "," : "",
                      slice_level_id(slice, proposals[i].version));
        if (verdict == VERDICT_OUT_OF_REACH)
            buffer_printf(message, " (reaches %s)", text_percent(proposals[i].forecast.rate).text);
    }
    if (named > MOST_NAMED)
        buffer_printf(message, " and %zu more", named - MOST_NAMED);
}

bool planning_propose(Screen *screen, Answer answer, Error *error)
{
    const Slice *slice = engine_slice(screen->engine);
    Order order = {.max_change = screen->config->tuning.max_change};
    Plan *plan = planning_edit(screen, error);
    if (!plan || !parse_order(slice, answer.text, &order, error))
        return false;
    Proposal *proposals = NEW(Proposal, slice->live_count);
    const size_t count = gather(screen->view, order, proposals);
    Buffer left = {0};
    for (Verdict verdict = VERDICT_CHANGE; verdict < VERDICT_NO_TARGET; verdict++)
        if (propose_gave_up(verdict))
            name_left_alone(&left, slice, proposals, count, verdict);
    size_t changes = 0;
    for (size_t i = 0; i < count; i++)
        if (proposals[i].verdict == VERDICT_CHANGE)
            proposals[changes++] = proposals[i];
    view_say(screen->view, STYLE_PLAIN, "Added %s to the plan.%s",
             text_counted((int64_t)changes, "change").text, buffer_text(&left));
    if (changes > 0) {
        propose_keep(plan, engine_moves(screen->engine), proposals, changes, NULL);
        planning_save(screen);
    }
    buffer_free(&left);
    free(proposals);
    return true;
}
