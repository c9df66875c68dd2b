#include "report/journey/usual.h"

#include "base/buffer.h"
#include "render/glyph.h"

enum { MOST_NAMED = 6 }; /* levels in a sentence */

static const Measure SUBJECTS[] = {MEASURE_LEFT, MEASURE_PURCHASES, MEASURE_BOOSTERS};

static const struct {
    const char *noun, *verb;
} WORDS[MEASURE_COUNT] = {
    [MEASURE_LEFT] = {"leavers", "leave"},
    [MEASURE_PURCHASES] = {"purchases", "buy"},
    [MEASURE_BOOSTERS] = {"boosters", "boost"},
};

Usual usual_of(const Journey *journey, uint32_t version, Measure subject)
{
    const JourneyLevel *level = &journey->levels[version];
    const Expected counts = subject == MEASURE_LEFT        ? level->left
                            : subject == MEASURE_PURCHASES ? level->purchases
                                                           : level->boosters;
    const double players = subject == MEASURE_LEFT ? level->watched : level->players;
    return (Usual){stats_ratio(counts.seen, players), stats_ratio(counts.expected, players),
                   expected_stands_out(counts)};
}

const char *usual_noun(Measure subject)
{
    return WORDS[subject].noun;
}

Label usual_what_stands_out(const Journey *journey, uint32_t version)
{
    Label text = {""};
    for (size_t i = 0; i < COUNT_OF(SUBJECTS); i++) {
        const int side = usual_of(journey, version, SUBJECTS[i]).stands_out;
        if (side)
            text = text_label("%s%s%s %s", text.text, *text.text ? ", " : "",
                              side > 0 ? "many" : "few", WORDS[SUBJECTS[i]].verb);
    }
    return text;
}

/* " over 7 days ago": later arrivals cannot yet be seen to have left. */
static Label when_they_came(const Journey *journey, Measure subject)
{
    const Slice *slice = journey->slice;
    if (subject != MEASURE_LEFT || slice->has.summary)
        return (Label){""};
    return text_label(" over %s ago", text_counted(slice->filter.churn_days, "day").text);
}

char *usual_describe_level(const Journey *journey, uint32_t version, Measure subject)
{
    const Usual one = usual_of(journey, version, subject);
    const char *level = slice_level_id(journey->slice, version);
    if (isnan(one.seen))
        return text_format("Level %s: too few players have come here%s to tell.", level,
                           subject == MEASURE_LEFT ? " long enough ago" : "");
    return text_format("Level %s: %.1f %s per 100 who came here%s, where %.1f is usual. %s", level,
                       100 * one.seen, usual_noun(subject), when_they_came(journey, subject).text,
                       100 * one.usual,
                       one.stands_out ? "Its difficulty does not explain that: play it."
                                      : "Levels differ that much by chance.");
}

/* " Clearly more: 17, 43 and 5 others." */
static void name_side(Buffer *text, const PlanJourney *plan, Measure subject, int side)
{
    int count = 0;
    for (uint32_t i = 0; i < plan->planned.count; i++) {
        const uint32_t version = plan->planned.steps[i].version;
        if (usual_of(plan->journey, version, subject).stands_out == side && count++ < MOST_NAMED)
            buffer_printf(text, "%s%s",
                          count > 1  ? ", "
                          : side > 0 ? " Clearly more: "
                                     : " Clearly fewer: ",
                          slice_level_id(plan->journey->slice, version));
    }
    if (count > MOST_NAMED)
        buffer_printf(text, " and %s", text_counted(count - MOST_NAMED, "other").text);
    buffer_printf(text, "%s", count ? "." : "");
}

char *usual_describe(const PlanJourney *plan, Measure subject)
{
    Buffer text = {0};
    buffer_printf(&text, "Each level's %s, beside levels as hard and as far into the game.",
                  usual_noun(subject));
    const size_t start = text.length;
    name_side(&text, plan, subject, 1);
    name_side(&text, plan, subject, -1);
    if (text.length == start)
        buffer_printf(&text, " None stands out.");
    return buffer_release(&text);
}

bool usual_draw(Chart *chart, const PlanJourney *plan, Measure subject)
{
    const size_t count = plan->planned.count;
    double *times = NEW(double, 2 * count), *odd = times + count;
    for (size_t i = 0; i < count; i++) {
        const Usual one = usual_of(plan->journey, plan->planned.steps[i].version, subject);
        times[i] = one.stands_out ? NAN : stats_ratio(one.seen, one.usual);
        odd[i] = one.stands_out ? stats_ratio(one.seen, one.usual) : NAN;
    }
    chart_add(chart,
              (Series){SERIES_BARS, "a level", STYLE_DATA, count, .y = times,
                       .help = "at 1 it has the usual for its difficulty, and at 2 twice that"});
    if (!isnan(stats_mean(odd, count)))
        chart_add(chart, (Series){SERIES_POINTS, "stands out", STYLE_WARNING, count, .y = odd,
                                  .mark = GLYPH_DIAMOND, .peaks = true,
                                  .help = "further from the usual than levels differ by chance"});
    const bool any = !isnan(stats_mean(times, 2 * count));
    free(times);
    return any;
}

void usual_add_section(Page *page, const PlanJourney *plan)
{
    static const Column COLUMNS[] = {
        {"level", "level", "the level's id", .kind = KIND_ID},
        {"what", "what", "leavers, purchases or boosters", .kind = KIND_TEXT},
        {"seen", "seen", "per 100 players who came to the level", .kind = KIND_ERROR},
        {"usual", "usual", "the same on levels as hard, this far into the game",
         .kind = KIND_ERROR},
        {"times", "times", "seen / usual", KIND_NUMBER, .decimals = 1},
    };
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    bool compared = false, has_leavers = false;
    for (size_t what = 0; what < COUNT_OF(SUBJECTS); what++)
        for (uint32_t i = 0; i < plan->today.count; i++) {
            const uint32_t version = plan->today.steps[i].version;
            const Usual one = usual_of(plan->journey, version, SUBJECTS[what]);
            compared |= !isnan(one.seen / one.usual);
            has_leavers |= one.stands_out && SUBJECTS[what] == MEASURE_LEFT;
            if (one.stands_out)
                TABLE_ADD(table, value_text(slice_level_id(plan->journey->slice, version)),
                          value_text(usual_noun(SUBJECTS[what])), value_number(one.seen),
                          value_number(one.usual), value_number(one.seen / one.usual));
        }
    page_section(page, "unusual", "Levels that stand out");
    page_text(page, STYLE_PLAIN,
              table->row_count
                  ? "Per 100 who came to the level, beside levels as hard and as far into the game:"
              : compared
                  ? "None is clearly unlike the levels that are as hard and as far into the game."
                  : "The data shows no leavers, purchases or boosters to compare them on.");
    page_table(page, table);
    const Label when = when_they_came(plan->journey, MEASURE_LEFT);
    if (has_leavers && *when.text)
        page_text(page, STYLE_DIM, "Leavers are counted among those who came%s.", when.text);
}
