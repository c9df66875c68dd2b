#include "report/journey/totals.h"

#include "base/buffer.h"
#include "report/journey/words.h"
#include "report/moves/forecast_words.h"

static const Column COLUMNS[] = {
    {"measure", "measure", "kept is the share who pass the range's last level", .kind = KIND_TEXT},
    {"today", "today", "per player who starts the range", KIND_NUMBER, .decimals = 3},
    {"planned", "planned", "the same once the plan has shipped", KIND_NUMBER, .decimals = 3},
    {"change", "change%", "planned / today - 1", .kind = KIND_POINTS},
    {"low", "low", "the change lies between low and high 9 times in 10", .kind = KIND_POINTS},
    {"high", "high", "the other end of that interval", .kind = KIND_POINTS},
    {"basis", "rests on", "what ties failing to leaving, or what the data lacks",
     .kind = KIND_TEXT},
};

static const char *const MEASURES[] = {
    [MEASURE_KEPT] = "kept",           [MEASURE_ATTEMPTS] = "attempts",
    [MEASURE_PURCHASES] = "purchases", [MEASURE_BOOSTERS] = "boosters",
    [MEASURE_REVENUE] = "revenue",
};

static Label measure_basis(const Journey *journey, Measure measure)
{
    if (journey_gap(journey, measure))
        return text_label("%s", journey_gap(journey, measure));
    if (measure != MEASURE_KEPT && !journey_sees_leaving(journey))
        return text_label("playing every level");
    return journey_basis(journey);
}

static Table *totals_table(const PlanJourney *plan)
{
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    for (Measure m = 0; m < COUNT_OF(MEASURES); m++) {
        const Total total = plan->totals.of[m];
        if (m != MEASURE_REVENUE || !isnan(total.today))
            TABLE_ADD(table, value_text(MEASURES[m]), value_number(total.today),
                      value_number(total.planned), value_number(total.change),
                      value_number(total.low), value_number(total.high),
                      value_text(measure_basis(plan->journey, m).text));
    }
    return table;
}

static void add_changes(Buffer *text, const PlanJourney *plan, const Measure *measures,
                        size_t count)
{
    const size_t start = text->length;
    for (const Measure *measure = measures; measure < measures + count; measure++) {
        const Total total = plan->totals.of[*measure];
        if (*measure == MEASURE_KEPT && plan->journey->link == LINK_NONE)
            buffer_printf(text, "no change in players kept is promised");
        else if (!isnan(total.change))
            buffer_printf(text, "%s%s %s%% (%s to %s)", text->length > start ? ", " : "",
                          *measure == MEASURE_KEPT ? "players kept" : MEASURES[*measure],
                          text_change(100 * total.change, 1).text,
                          text_change(100 * total.low, 1).text,
                          text_change(100 * total.high, 1).text);
    }
    buffer_printf(text, text->length > start ? "." : "there is no forecast.");
}

char *totals_headline(const PlanJourney *plan)
{
    const Measure measures[] = {MEASURE_KEPT, plan->journey->has_purchases ? MEASURE_PURCHASES
                                                                           : MEASURE_ATTEMPTS};
    Buffer text = {0};
    buffer_printf(&text, "Planned: ");
    add_changes(&text, plan, measures, COUNT_OF(measures));
    return buffer_release(&text);
}

char *totals_describe(const PlanJourney *plan)
{
    static const Measure ORDER[] = {MEASURE_KEPT, MEASURE_REVENUE, MEASURE_PURCHASES,
                                    MEASURE_BOOSTERS, MEASURE_ATTEMPTS};
    const Journey *journey = plan->journey;
    Buffer text = {0};
    buffer_printf(&text, "Over %s: ", totals_range_name(plan).text);
    add_changes(&text, plan, ORDER, COUNT_OF(ORDER));
    if (!journey_sees_leaving(journey))
        buffer_printf(&text, " Players kept: %s.", journey_basis(journey).text);
    else if (journey->link != LINK_NONE)
        buffer_printf(&text, " From %s.", journey_basis(journey).text);
    if (plan->forecasts && plan->trust.state == TRUST_DOUBTFUL)
        buffer_printf(&text, " A forecast is doubtful.");
    return buffer_release(&text);
}

void totals_add_notes(const PlanJourney *plan, bool warnings, TextList *notes)
{
    char *basis = journey_describe_basis(plan->journey);
    if (!warnings || plan->journey->link <= LINK_NONE)
        list_add(notes, "%s", basis);
    free(basis);
    if (plan->journey->disputed && !plan->journey->active_as_lost)
        list_add(notes, "The intervals are wide because the levels and the players disagree: a run "
                        "of bad luck does not drive players away as the differences between levels "
                        "suggest. An A/B test would settle it.");
    if (plan->forecasts && (!warnings || plan->trust.state == TRUST_DOUBTFUL))
        list_add(notes, "%s %s. %s",
                 plan->trust.state == TRUST_DOUBTFUL ? "At least one of the new completion rates is"
                                                     : "The new completion rates are",
                 trust_name(plan->trust).text, trust_reason(plan->trust));
    if (plan->unforecast)
        list_add(notes, "Left out, with no forecast at the new limit: %s.",
                 text_counted(plan->unforecast, "change").text);
    journey_add_gaps(plan->journey, notes);
}

Label totals_range_name(const PlanJourney *plan)
{
    const Scenario *today = &plan->today;
    uint32_t first = NO_ID, last = NO_ID;
    for (uint32_t i = 0; i < today->count; i++)
        if (today->first + i < plan->journey->length || !isnan(plan->planned.steps[i].rate) ||
            !isnan(today->steps[i].rate)) {
            last = today->steps[i].version;
            first = first == NO_ID ? last : first;
        }
    if (first == NO_ID)
        return text_label("these levels");
    const char *from = slice_level_id(plan->journey->slice, first);
    return first == last
               ? text_label("level %s", from)
               : text_label("levels %s to %s", from, slice_level_id(plan->journey->slice, last));
}

static void add_section(Page *page, const PlanJourney *plan, bool tidy)
{
    page_section(page, "journey", "Players and purchases");
    if (plan->changed)
        page_text(page, STYLE_STRONG, "With %s changed, per player who starts %s:",
                  text_counted(plan->changed, "level").text, totals_range_name(plan).text);
    else
        page_text(page, STYLE_STRONG, "No change is planned in %s. Per player who starts there:",
                  totals_range_name(plan).text);
    Table *table = totals_table(plan);
    table->columns[table->column_count - 1].optional = tidy; /* the notes say it */
    page_table(page, table);
    TextList notes = {0};
    totals_add_notes(plan, false, &notes);
    for (size_t i = 0; i < notes.count; i++)
        page_text(page, i || plan->journey->link <= LINK_NONE ? STYLE_DIM : STYLE_PLAIN, "%s",
                  notes.items[i]);
    list_free(&notes);
}

void totals_add_section(Page *page, const PlanJourney *plan)
{
    add_section(page, plan, true);
}

Page *totals_page(const PlanJourney *plan, bool tidy)
{
    Page *page = page_new(NULL);
    add_section(page, plan, tidy);
    return page;
}
