#include "report/tuning/swaps.h"

static const char *state_name(ChangeState state, bool saved)
{
    if (state == CHANGE_PENDING)
        return saved ? "to ship" : "proposed";
    return state == CHANGE_SHIPPED ? "shipped" : "no such level";
}

static void add_move(Table *table, Findings findings, const Swap *swap, bool back, bool saved)
{
    const Slice *slice = findings.model->slice;
    const char *level = back ? swap->with : swap->level;
    const ChangeState state = plan_swap_state(findings.plan, swap, slice);
    Forecast today = {.rate = NAN, .low = NAN, .high = NAN}, there = today;
    if (state == CHANGE_PENDING) {
        const uint32_t version = slice_find(slice, level, NULL);
        today = moves_forecast(findings.model, version, moves_limit(findings.model, version),
                               SKILL_ALL);
        there = swaps_forecast(findings, version);
    }
    TABLE_ADD(table, value_text(level), value_text(back ? swap->level : swap->with),
              value_number(today.rate), value_number(there.rate), value_number(there.low),
              value_number(there.high), value_text(state_name(state, saved || swap->read)),
              value_text(swap->note), value_text(swap->author),
              value_number(swap->date == TIME_NONE ? NAN : (double)swap->date));
}

void swaps_add_section(Page *page, const Plan *plan, const MoveModel *model, const Journey *journey,
                       bool saved)
{
    static const Column COLUMNS[] = {
        {"level", "level", "the level that moves", .kind = KIND_ID},
        {"with", "to the place of", "the level that it trades places with", .kind = KIND_ID},
        {"old_rate", "today", "its completion rate where it stands", .kind = KIND_RATE},
        {"completion_rate", "there",
         "for the players who reach its new place, at its planned limit", .kind = KIND_RATE},
        {"low", "low", "of that forecast's 90% interval", .kind = KIND_RATE},
        {"high", "high", "of that forecast's 90% interval", .kind = KIND_RATE},
        {"status", "status", "whether the game's order shows it yet", .kind = KIND_TEXT},
        {"note", "note", "the designer's note", .kind = KIND_TEXT},
        {"author", "by", "who planned it", KIND_TEXT, .optional = true},
        {"date", "date", "when it was planned", KIND_DATE, .optional = true},
    };
    const Findings findings = {model, .plan = plan, .journey = journey};
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    for (size_t i = 0; i < 2 * plan->swaps.count; i++)
        add_move(table, findings, &plan->swaps.items[i / 2], i % 2, saved);
    page_section(page, "swaps", "Levels that trade places");
    page_table(page, table);
    if (!journey || !journey_sees_leaving(journey))
        page_text(page, STYLE_WARNING,
                  "These forecasts do not allow for who reaches each place: the data does not show "
                  "who leaves.");
}

char *swaps_describe(const Plan *plan, const Slice *slice)
{
    Buffer text = {0};
    for (const Swap *swap = plan->swaps.items; swap < plan->swaps.items + plan->swaps.count; swap++)
        if (plan_swap_state(plan, swap, slice) == CHANGE_PENDING)
            buffer_printf(&text, "%s %s and %s", text.length ? "," : "The plan swaps levels",
                          swap->level, swap->with);
    if (text.length)
        buffer_printf(&text, ".");
    return buffer_release(&text);
}

void swaps_warn_of_removal(const Plan *plan, const char *level, TextList *warnings)
{
    const Swap *swap = plan_find_swap(plan, level);
    if (!swap)
        return;
    const Change *change =
        plan_find(plan, plan_compare_levels(swap->level, level) ? swap->level : swap->with);
    if (change)
        list_add(warnings,
                 "Level %s no longer moves, but its change to %d was planned for the place of "
                 "level %s. Plan it again with --level %s --save.",
                 change->level, change->new_limit, level, change->level);
}
