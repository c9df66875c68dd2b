#include "report/journey/funnel.h"

#include <string.h>

#include "render/glyph.h"
#include "report/journey/totals.h"
#include "report/journey/usual.h"
#include "report/journey/words.h"

static const Column COLUMNS[] = {
    {"level", "level", "the level's id", .kind = KIND_ID},
    {"move_limit", "limit", "today's limit", .kind = KIND_COUNT},
    {"new_limit", "new", "its limit under the plan", .kind = KIND_COUNT},
    {"reached", "reached", "of those who start the range, who get this far", .kind = KIND_RATE},
    {"passed", "passed", "of those who start the range, who win this level", .kind = KIND_RATE},
    {"attempts", "attempts", "on this level, per player who starts the range", .kind = KIND_NUMBER},
    {"purchases", "purchases", "of moves, per player who starts the range", KIND_NUMBER,
     .decimals = 3},
    {"boosters", "boosters", "used, per player who starts the range", KIND_NUMBER, .decimals = 3},
    {"lost_per_1000", "lost", "players who leave here, per 1,000 who start the range", KIND_NUMBER,
     .decimals = 1},
    {"players", "players", "seen on the level, at today's limit", .kind = KIND_COUNT},
    {"leave_rate", "leave", "of those who came here, who left before or just after winning",
     .kind = KIND_RATE},
    {"usual_leave_rate", "usual", "the same on levels as hard, this far into the game",
     .kind = KIND_RATE},
    {"purchase_rate", "buys", "purchases seen, per 100 players who came here", KIND_ERROR,
     .decimals = 1},
    {"usual_purchase_rate", "usual", "the same on levels as hard, this far into the game",
     KIND_ERROR, .decimals = 1},
    {"booster_rate", "boosts", "boosters seen, per 100 players who came here", KIND_ERROR,
     .decimals = 1},
    {"usual_booster_rate", "usual", "the same on levels as hard, this far into the game",
     KIND_ERROR, .decimals = 1},
    {"stands_out", "stands out", "what is further from the usual than levels differ by chance",
     .kind = KIND_TEXT},
};

/* The columns that people see for each subject. */
static const char *const SHOWN[MEASURE_COUNT] = {
    [MEASURE_KEPT] = "new_limit reached passed attempts purchases boosters lost_per_1000",
    [MEASURE_LEFT] = "players leave_rate usual_leave_rate lost_per_1000",
    [MEASURE_PURCHASES] = "players purchase_rate usual_purchase_rate",
    [MEASURE_BOOSTERS] = "players booster_rate usual_booster_rate",
};

static double lost_at(const Stage *stages, uint32_t count, uint32_t step)
{
    uint32_t next = step + 1;
    while (!isnan(stages[step].reached) && next < count && isnan(stages[next].reached))
        next++;
    return stages[step].reached - stages[next].reached;
}

static Value count_or_none(double count)
{
    return value_number(count > 0 ? count : NAN);
}

static void add_row(Table *table, const PlanJourney *plan, uint32_t i)
{
    const Stage *stages = plan->planned.stages;
    const Journey *journey = plan->journey;
    const uint32_t version = plan->planned.steps[i].version;
    const int limit = journey->slice->versions[version].limit;
    const Usual left = usual_of(journey, version, MEASURE_LEFT),
                bought = usual_of(journey, version, MEASURE_PURCHASES),
                boosted = usual_of(journey, version, MEASURE_BOOSTERS);
    TABLE_ADD(table, value_text(slice_level_id(journey->slice, version)), count_or_none(limit),
              count_or_none(plan->limits[i] ? plan->limits[i] : limit),
              value_number(stages[i].reached), value_number(stages[i].passed),
              value_number(stages[i].attempts), value_number(stages[i].purchases),
              value_number(stages[i].boosters),
              value_number(1000 * lost_at(stages, plan->planned.count, i)),
              count_or_none(journey->levels[version].players), value_number(left.seen),
              value_number(left.usual), value_number(bought.seen), value_number(bought.usual),
              value_number(boosted.seen), value_number(boosted.usual),
              value_text(usual_what_stands_out(journey, version).text));
}

Table *funnel_table(const PlanJourney *plan)
{
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    for (uint32_t i = 0; i < plan->planned.count; i++)
        add_row(table, plan, i);
    return table;
}

static bool is_empty(const Table *table, size_t column)
{
    for (size_t row = 0; row < table->row_count; row++)
        if (!value_is_missing(table_get(table, row, column), table->columns[column].kind))
            return false;
    return true;
}

void funnel_table_tidy(Table *table, const PlanJourney *plan, Measure subject)
{
    TextList shown = {0};
    list_split(&shown, SHOWN[subject], " ");
    list_split(&shown, "move_limit stands_out", " ");
    for (size_t i = 1; i < table->column_count; i++) {
        Column *column = &table->columns[i];
        column->optional = !list_has(&shown, column->name) || is_empty(table, i) ||
                           (strcmp(column->name, "new_limit") == 0 && !plan->changed);
    }
    list_free(&shown);
}

const char *funnel_units(const Journey *journey, Measure subject)
{
    if (subject != MEASURE_KEPT)
        return "per 100 who came to the level";
    return journey_sees_leaving(journey) ? "per new player; lost per 1,000"
                                         : "per player, if none leaves";
}

static Chart *chart_by_level(const PlanJourney *plan, Axis y)
{
    const Scenario *steps = &plan->planned;
    const char **ids = NEW(const char *, steps->count);
    for (uint32_t i = 0; i < steps->count; i++)
        ids[i] = slice_level_id(plan->journey->slice, steps->steps[i].version);
    Chart *chart =
        chart_new(NULL, (Axis){"level", AXIS_WHOLE, .labels = ids, .label_count = steps->count}, y);
    free(ids);
    return chart;
}

static void add_reached(Chart *chart, const Scenario *scenario, Series series)
{
    double *reached = NEW(double, scenario->count);
    for (uint32_t i = 0; i < scenario->count; i++)
        reached[i] = scenario->stages[i].reached;
    series.count = scenario->count;
    series.y = reached;
    chart_add(chart, series);
    free(reached);
}

/* Bars are too coarse to set the plan against, so with a plan both are lines. */
static Chart *reached_chart(const PlanJourney *plan)
{
    Chart *chart =
        chart_by_level(plan, (Axis){"players who reach it", AXIS_PERCENT, .from_zero = true});
    add_reached(chart, &plan->today,
                (Series){plan->changed ? SERIES_LINE : SERIES_BARS, "today", STYLE_DATA,
                         .help = "the share of those who start who get this far"});
    if (plan->changed)
        add_reached(chart, &plan->planned,
                    (Series){SERIES_LINE, "planned", STYLE_PLAN,
                             .help = "the same once the plan has shipped", .mark = GLYPH_DASHES});
    return chart;
}

Chart *funnel_chart(const PlanJourney *plan, Measure subject)
{
    if (subject == MEASURE_KEPT)
        return isnan(plan->totals.of[MEASURE_KEPT].today) ? NULL : reached_chart(plan);
    const Label title = text_label("%s, times the usual", usual_noun(subject));
    Chart *chart = chart_by_level(plan, (Axis){title.text, AXIS_NUMBER, .from_zero = true});
    if (usual_draw(chart, plan, subject))
        return chart;
    chart_free(chart);
    return NULL;
}

/* Why the data lacks the subject, or NULL. */
static char *describe_absence(const Journey *journey, Measure subject)
{
    if (subject == MEASURE_KEPT || subject == MEASURE_LEFT)
        return journey_sees_leaving(journey) ? NULL : journey_describe_basis(journey);
    const char *gap = journey_gap(journey, subject);
    return gap ? text_format("The %s cannot be shown: %s.", usual_noun(subject), gap) : NULL;
}

char *funnel_describe(const PlanJourney *plan)
{
    const Scenario *today = &plan->today;
    if (isnan(plan->totals.of[MEASURE_KEPT].today))
        return journey_sees_leaving(plan->journey)
                   ? text_copy("No player has met these levels, and they have no forecast.")
                   : journey_describe_basis(plan->journey);
    const Stage *stages = today->stages;
    uint32_t worst = 0;
    for (uint32_t i = 1; i < today->count; i++)
        if (isnan(stages[worst].reached) ||
            lost_at(stages, today->count, i) > lost_at(stages, today->count, worst))
            worst = i;
    return text_format("Of 1,000 who start, %s pass %s. Level %s loses most: %s.",
                       per_thousand(plan->totals.of[MEASURE_KEPT].today).text,
                       totals_range_name(plan).text,
                       slice_level_id(plan->journey->slice, today->steps[worst].version),
                       per_thousand(lost_at(stages, today->count, worst)).text);
}

char *funnel_heading(const PlanJourney *plan, Measure subject)
{
    char *absence = describe_absence(plan->journey, subject);
    if (subject != MEASURE_KEPT)
        return absence ? absence : usual_describe(plan, subject);
    char *today = absence ? absence : funnel_describe(plan);
    if (!plan->changed)
        return today;
    char *planned = totals_headline(plan), *both = text_format("%s\n%s", today, planned);
    free(today);
    free(planned);
    return both;
}

char *funnel_describe_level(const PlanJourney *plan, uint32_t step, Measure subject)
{
    const Journey *journey = plan->journey;
    const uint32_t version = plan->planned.steps[step].version;
    if (subject != MEASURE_KEPT)
        return usual_describe_level(journey, version, subject);
    const char *id = slice_level_id(journey->slice, version);
    const JourneyLevel *level = &journey->levels[version];
    if (isnan(level->reached))
        return text_format("Level %s is not yet on players' way.", id);
    const int side = usual_of(journey, version, MEASURE_LEFT).stands_out;
    return text_format(
        "Level %s today: of 1,000 who start the game, %s get here and %s are lost. %s", id,
        per_thousand(level->reached).text, per_thousand(level->lost).text,
        side ? text_label("A level as hard would lose %s.", per_thousand(level->lost_expected).text)
                   .text
             : "That is about usual for a level as hard.");
}

Page *funnel_page(const PlanJourney *plan, bool tidy)
{
    Page *page = page_new("The journey");
    page->main = "levels";
    page_section(page, "levels", NULL);
    Table *table = funnel_table(plan);
    if (tidy)
        funnel_table_tidy(table, plan, MEASURE_KEPT);
    page_table(page, table);
    page_text(page, STYLE_DIM, "The figures are %s.", funnel_units(plan->journey, MEASURE_KEPT));
    if (journey_sees_leaving(plan->journey) && !plan->journey->slice->has.summary)
        page_text(page, STYLE_DIM, "A player has left after %s of silence (--churn-days).",
                  text_counted(plan->journey->slice->filter.churn_days, "day").text);
    usual_add_section(page, plan);
    page_section(page, "funnel", "The funnel");
    char *summary = funnel_describe(plan);
    page_text(page, STYLE_STRONG, "%s", summary);
    free(summary);
    page_chart(page, funnel_chart(plan, MEASURE_KEPT));
    if (plan->changed) {
        totals_add_section(page, plan);
        return page;
    }
    TextList notes = {0};
    journey_add_gaps(plan->journey, &notes);
    for (size_t i = 0; i < notes.count; i++)
        page_text(page, STYLE_DIM, "%s", notes.items[i]);
    list_free(&notes);
    return page;
}
