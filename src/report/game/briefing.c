#include "report/game/briefing.h"

#include "base/buffer.h"
#include "report/journey/totals.h"
#include "report/journey/words.h"
#include "report/moves/forecast_words.h"
#include "report/tuning/problems.h"
#include "tuning/plan_state.h"

enum { NAMED = 3 }; /* problems, and changes: more would not fit a laptop's screen */

static void add_problem(Page *page, const Slice *slice, const Problem *problem)
{
    const char *first = slice_level_id(slice, problem->version);
    const Label label =
        problem->last_version == problem->version
            ? text_label("Level %s", first)
            : text_label("Levels %s–%s", first, slice_level_id(slice, problem->last_version));
    const Label loss = isnan(problem->lost)
                           ? (Label){""}
                           : text_label(" Of 1,000 who start the game, %s leave here.",
                                        per_thousand(problem->lost / 1000).text);
    page_item(page, (Anchor){0}, label.text, STYLE_PLAIN, "%s: %s.%s",
              text_capitalised(problem_kind_name(problem->kind)).text,
              problem_evidence(problem, slice).text, loss.text);
}

static void add_problems(Page *page, const Problems *problems, const Slice *slice, Range range)
{
    page_section(page, "problems", "What is wrong");
    int64_t levels = 0;
    for (const Problem *problem = problems->items; problem < problems->items + problems->count;
         problem++)
        if (range_holds(range, slice, problem->version) &&
            problems_of(problems, problem->version, NULL) == problem && levels++ < NAMED)
            add_problem(page, slice, problem);
    if (levels == 0)
        page_text(page, STYLE_PLAIN, "%s", problems_describe_none(problems));
    else if (levels > NAMED)
        page_text(page, STYLE_DIM, "These are the worst of %s levels with a problem.",
                  text_count(levels).text);
}

/* In points of completion. A first limit has no rate to move from, and counts for least. */
static double size_of(const Change *change)
{
    return fmax(fabs(change->rate - change->old_rate), 0);
}

static int largest_first(const void *left, const void *right)
{
    const Change *a = left, *b = right;
    const double gap = size_of(b) - size_of(a);
    return gap != 0 ? (gap > 0) - (gap < 0) : plan_compare_levels(a->level, b->level);
}

static void add_change(Page *page, const Slice *slice, const Change *change)
{
    Buffer text = {0};
    if (change->old_limit)
        buffer_printf(&text, "%d → ", change->old_limit);
    buffer_printf(&text, "%d %s", change->new_limit, slice_unit_name(slice));
    if (!isnan(change->rate)) {
        buffer_printf(&text, ": completion ");
        if (!isnan(change->old_rate))
            buffer_printf(&text, "%s → ", text_percent(change->old_rate).text);
        buffer_printf(&text, "%s", text_percent(change->rate).text);
    }
    if (!isnan(change->low))
        buffer_printf(&text, " (%s to %s)", text_percent(change->low).text,
                      text_percent(change->high).text);
    page_item(page, (Anchor){0}, text_label("Level %s", change->level).text, STYLE_PLAIN, "%s.",
              buffer_text(&text));
    buffer_free(&text);
}

/* Adds "3 levels made easier", after a comma if need be. */
static void add_tally(Buffer *text, size_t count, const char *noun, const char *rest)
{
    if (count)
        buffer_printf(text, "%s%s%s", text->length ? ", " : "",
                      text_counted((int64_t)count, noun).text, rest);
}

/* False if nothing waits to ship. */
static bool add_changes(Page *page, const Plan *plan, const Slice *slice)
{
    Change *waiting = NEW(Change, plan->count); /* their texts are the plan's */
    size_t count = 0, first = 0, eased = 0, swaps = 0;
    for (const Change *change = plan->changes; change < plan->changes + plan->count; change++) {
        const uint32_t version = slice_find(slice, change->level, NULL);
        if (version == NO_ID || !plan_waiting(plan, slice, version))
            continue;
        waiting[count++] = *change;
        first += !change->old_limit;
        eased += change->old_limit && change->new_limit > change->old_limit;
    }
    for (size_t i = 0; i < plan->swaps.count; i++)
        swaps += plan_swap_state(plan, &plan->swaps.items[i], slice) == CHANGE_PENDING;

    Buffer text = {0};
    add_tally(&text, eased, "level", " made easier");
    add_tally(&text, count - first - eased, "level", " made harder");
    add_tally(&text, first, "new level", " given a first limit");
    add_tally(&text, swaps, "pair", " of levels swapped");
    page_section(page, "plan", "What the plan changes");
    if (text.length)
        page_text(page, STYLE_PLAIN, "%s.%s", buffer_text(&text),
                  count > NAMED ? " The largest changes:" : "");
    else
        page_text(page, STYLE_PLAIN,
                  plan->count + plan->swaps.count ? "Nothing in the plan is waiting to ship."
                                                  : "No change is planned.");
    qsort(waiting, count, sizeof *waiting, largest_first);
    for (size_t i = 0; i < MIN(count, NAMED); i++)
        add_change(page, slice, &waiting[i]);
    buffer_free(&text);
    free(waiting);
    return count + swaps > 0;
}

static void add_total(Page *page, const char *title, Total total)
{
    if (isnan(total.change))
        return;
    const Label interval = text_label("likely %s%% to %s%%", text_change(100 * total.low, 1).text,
                                      text_change(100 * total.high, 1).text);
    page_fact(page, (Column){title, title, interval.text, .kind = KIND_TEXT},
              value_text(text_label("%s%%", text_change(100 * total.change, 1).text).text));
}

static void add_effect(Page *page, const PlanJourney *effect)
{
    const Total *totals = effect->totals.of;
    page_section(page, "effect",
                 text_label("What that should do, over %s", totals_range_name(effect).text).text);
    if (effect->journey->link != LINK_NONE)
        add_total(page, "Players kept", totals[MEASURE_KEPT]);
    add_total(page, "Purchases", totals[MEASURE_PURCHASES]);
    add_total(page, "Boosters", totals[MEASURE_BOOSTERS]);
    add_total(page, "Revenue", totals[MEASURE_REVENUE]);
    add_total(page, "Attempts", totals[MEASURE_ATTEMPTS]);
    TextList notes = {0};
    totals_add_notes(effect, false, &notes);
    char *text = list_join(&notes, " ");
    page_text(page, effect->trust.state == TRUST_DOUBTFUL ? STYLE_WARNING : STYLE_DIM, "%s", text);
    free(text);
    list_free(&notes);
}

void briefing_add(Page *page, const Engine *engine, Range range, const Plan *plan,
                  const PlanJourney *effect)
{
    const Slice *slice = engine_slice(engine);
    add_problems(page, engine_problems(engine), slice, range);
    if (add_changes(page, plan, slice) && effect->changed)
        add_effect(page, effect);
}
