#include "report/journey/funnel.h"

#include "render/glyph.h"
#include "report/journey/totals.h"
#include "report/journey/words.h"

enum { COLUMN_NEW_LIMIT = 2, COLUMN_LOST = 8, COLUMN_STANDS_OUT = 16 };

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

/* What was seen on a level, per player who came there. */
typedef struct {
    double seen, usual;
    int stands_out; /* 1 above, -1 below */
} Comparison;

static const struct {
    Measure measure;
    const char *noun, *verb;
} COMPARED[] = {
    {MEASURE_LEFT, "leavers", "leave"},
    {MEASURE_PURCHASES, "purchases", "buy"},
    {MEASURE_BOOSTERS, "boosters", "boost"},
};

static Comparison compare_level(const Journey *journey, uint32_t version, Measure measure)
{
    const JourneyLevel *level = &journey->levels[version];
    const Expected counts = measure == MEASURE_LEFT        ? level->left
                            : measure == MEASURE_PURCHASES ? level->purchases
                                                           : level->boosters;
    const double players = measure == MEASURE_LEFT ? level->watched : level->players;
    return (Comparison){stats_ratio(counts.seen, players), stats_ratio(counts.expected, players),
                        expected_stands_out(counts)};
}

static Label what_stands_out(const Journey *journey, uint32_t version)
{
    Label text = {""};
    for (size_t i = 0; i < COUNT_OF(COMPARED); i++) {
        const int side = compare_level(journey, version, COMPARED[i].measure).stands_out;
        if (side)
            text = text_label("%s%s%s %s", text.text, *text.text ? ", " : "",
                              side > 0 ? "many" : "few", COMPARED[i].verb);
    }
    return text;
}

/* One stage more than the steps, of those who go on after the last. The caller frees them. */
static Stage *play(const Journey *journey, const Scenario *scenario)
{
    Stage *stages = NEW(Stage, scenario->count + 1);
    double totals[MEASURE_COUNT];
    scenario_play(journey, scenario, (Prices){0}, stages, totals);
    stages[scenario->count].reached = 1 - totals[MEASURE_LEFT];
    return stages;
}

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

static void add_row(Table *table, const PlanJourney *plan, const Stage *stages, uint32_t i)
{
    const Journey *journey = plan->journey;
    const uint32_t version = plan->planned.steps[i].version;
    const int limit = journey->slice->versions[version].limit;
    const Comparison left = compare_level(journey, version, MEASURE_LEFT),
                     bought = compare_level(journey, version, MEASURE_PURCHASES),
                     boosted = compare_level(journey, version, MEASURE_BOOSTERS);
    TABLE_ADD(table, value_text(slice_level_id(journey->slice, version)), count_or_none(limit),
              count_or_none(plan->limits[i] ? plan->limits[i] : limit),
              value_number(stages[i].reached), value_number(stages[i].passed),
              value_number(stages[i].attempts), value_number(stages[i].purchases),
              value_number(stages[i].boosters),
              value_number(1000 * lost_at(stages, plan->planned.count, i)),
              count_or_none(journey->levels[version].players), value_number(left.seen),
              value_number(left.usual), value_number(bought.seen), value_number(bought.usual),
              value_number(boosted.seen), value_number(boosted.usual),
              value_text(what_stands_out(journey, version).text));
}

Table *funnel_table(const PlanJourney *plan)
{
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    Stage *stages = play(plan->journey, &plan->planned);
    for (uint32_t i = 0; i < plan->planned.count; i++)
        add_row(table, plan, stages, i);
    free(stages);
    return table;
}

void funnel_table_tidy(Table *table, const PlanJourney *plan, bool compare)
{
    for (size_t column = COLUMN_NEW_LIMIT; column < table->column_count; column++) {
        bool hidden =
            compare ? column < COLUMN_LOST : column > COLUMN_LOST && column < COLUMN_STANDS_OUT;
        size_t empty = 0;
        while (empty < table->row_count &&
               value_is_missing(table_get(table, empty, column), table->columns[column].kind))
            empty++;
        hidden |= empty == table->row_count || (column == COLUMN_NEW_LIMIT && !plan->changed);
        table->columns[column].optional = hidden;
    }
}

const char *funnel_units(const Journey *journey, bool compare)
{
    if (compare)
        return "Leave, buys and boosts are per 100 who came to the level; lost, per 1,000.";
    return journey_sees_leaving(journey) ? "Per player who starts; lost is per 1,000 of them."
                                         : "Per player who plays every level.";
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

static void add_reached(Chart *chart, const Journey *journey, const Scenario *scenario,
                        Series series)
{
    Stage *stages = play(journey, scenario);
    double *reached = NEW(double, scenario->count);
    for (uint32_t i = 0; i < scenario->count; i++)
        reached[i] = stages[i].reached;
    series.count = scenario->count;
    series.y = reached;
    chart_add(chart, series);
    free(reached);
    free(stages);
}

static Chart *reached_chart(const PlanJourney *plan)
{
    Chart *chart =
        chart_by_level(plan, (Axis){"players who reach it", AXIS_PERCENT, .from_zero = true});
    add_reached(chart, plan->journey, &plan->today,
                (Series){SERIES_LINE, "today", STYLE_DATA,
                         .help = "the share of those who start who get this far",
                         .mark = GLYPH_ACROSS});
    if (plan->changed)
        add_reached(chart, plan->journey, &plan->planned,
                    (Series){SERIES_LINE, "planned", STYLE_PLAN,
                             .help = "the same once the plan has shipped", .mark = GLYPH_DASHES});
    return chart;
}

static Chart *compare_chart(const PlanJourney *plan, Measure measure)
{
    const size_t count = plan->planned.count;
    double *times = NEW(double, 2 * count), *odd = times + count;
    for (size_t i = 0; i < count; i++) {
        const Comparison one =
            compare_level(plan->journey, plan->planned.steps[i].version, measure);
        times[i] = one.stands_out ? NAN : stats_ratio(one.seen, one.usual);
        odd[i] = one.stands_out ? stats_ratio(one.seen, one.usual) : NAN;
    }
    size_t which = 0;
    while (COMPARED[which].measure != measure)
        which++;
    Chart *chart = NULL;
    if (!isnan(stats_mean(times, 2 * count))) {
        chart = chart_by_level(plan,
                               (Axis){text_label("%s, times the usual", COMPARED[which].noun).text,
                                      AXIS_NUMBER, .from_zero = true});
        chart_rule(chart, (Rule){"levels as hard", 1, STYLE_FIT, .horizontal = true,
                                 .help = "what is usual for its difficulty and place"});
        chart_add(chart, (Series){SERIES_POINTS, "a level", STYLE_DATA, count, .y = times,
                                  .mark = GLYPH_BULLET, .help = "at 2, it has twice the usual"});
        if (!isnan(stats_mean(odd, count)))
            chart_add(chart,
                      (Series){SERIES_POINTS, "stands out", STYLE_WARNING, count, .y = odd,
                               .mark = GLYPH_DIAMOND,
                               .help = "further from the usual than levels differ by chance"});
    }
    free(times);
    return chart;
}

Chart *funnel_chart(const PlanJourney *plan, Measure subject)
{
    if (subject != MEASURE_KEPT)
        return compare_chart(plan, subject);
    return isnan(plan->totals.of[MEASURE_KEPT].today) ? NULL : reached_chart(plan);
}

char *funnel_describe_absence(const Journey *journey, Measure subject)
{
    if (subject == MEASURE_KEPT || subject == MEASURE_LEFT)
        return journey_sees_leaving(journey) ? NULL : journey_describe_basis(journey);
    const char *gap = journey_gap(journey, subject);
    return gap ? text_format("The %s cannot be shown: %s.",
                             subject == MEASURE_PURCHASES ? "purchases" : "boosters", gap)
               : NULL;
}

char *funnel_describe(const PlanJourney *plan)
{
    const Scenario *today = &plan->today;
    if (isnan(plan->totals.of[MEASURE_KEPT].today))
        return journey_sees_leaving(plan->journey)
                   ? text_copy("No player has met these levels, and they have no forecast.")
                   : journey_describe_basis(plan->journey);
    Stage *stages = play(plan->journey, today);
    uint32_t worst = 0;
    for (uint32_t i = 1; i < today->count; i++)
        if (isnan(stages[worst].reached) ||
            lost_at(stages, today->count, i) > lost_at(stages, today->count, worst))
            worst = i;
    char *text = text_format(
        "Of 1,000 who start %s today, %s pass them all. Level %s loses most: %s.",
        totals_range_name(plan).text, per_thousand(plan->totals.of[MEASURE_KEPT].today).text,
        slice_level_id(plan->journey->slice, today->steps[worst].version),
        per_thousand(lost_at(stages, today->count, worst)).text);
    free(stages);
    return text;
}

static void add_unusual(Page *page, const PlanJourney *plan)
{
    static const Column UNUSUAL[] = {
        {"level", "level", "the level's id", .kind = KIND_ID},
        {"what", "what", "leavers, purchases or boosters", .kind = KIND_TEXT},
        {"seen", "seen", "per 100 players who came to the level", .kind = KIND_ERROR},
        {"usual", "usual", "the same on levels as hard, this far into the game",
         .kind = KIND_ERROR},
        {"times", "times", "seen / usual", KIND_NUMBER, .decimals = 1},
    };
    Table *table = table_new(UNUSUAL, COUNT_OF(UNUSUAL));
    for (size_t what = 0; what < COUNT_OF(COMPARED); what++)
        for (uint32_t i = 0; i < plan->today.count; i++) {
            const uint32_t version = plan->today.steps[i].version;
            const Comparison one = compare_level(plan->journey, version, COMPARED[what].measure);
            if (one.stands_out)
                TABLE_ADD(table, value_text(slice_level_id(plan->journey->slice, version)),
                          value_text(COMPARED[what].noun), value_number(one.seen),
                          value_number(one.usual), value_number(one.seen / one.usual));
        }
    page_section(page, "unusual", "Levels that stand out");
    page_text(page, STYLE_PLAIN,
              table->row_count
                  ? "Per 100 who came to the level, beside levels as hard and as far into the game:"
                  : "None is clearly unlike the levels that are as hard and as far into the game.");
    page_table(page, table);
}

Page *funnel_page(const PlanJourney *plan, bool tidy)
{
    Page *page = page_new("The journey");
    page->main = "levels";
    page_section(page, "levels", NULL);
    Table *table = funnel_table(plan);
    if (tidy)
        funnel_table_tidy(table, plan, false);
    page_table(page, table);
    page_text(page, STYLE_DIM, "%s", funnel_units(plan->journey, false));
    add_unusual(page, plan);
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
