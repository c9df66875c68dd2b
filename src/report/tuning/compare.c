#include "report/tuning/compare.h"

#include <string.h>

#include "data/counts/churn.h"
#include "moves/model.h"
#include "render/glyph.h"

static const Version *version_of(Side side)
{
    return &side.slice->versions[side.version];
}

static const char *conclusion(const Comparison *comparison)
{
    if (comparison->interval.low > 0)
        return comparison->clear ? "easier" : "maybe easier";
    if (comparison->interval.high < 0)
        return comparison->clear ? "harder" : "maybe harder";
    return "unclear";
}

static Value value_positive(int64_t count)
{
    return value_number(count > 0 ? count : NAN);
}

Table *comparisons_table(const Comparisons *comparisons)
{
    static const Column COLUMNS[] = {
        {"level", "level", "the level's id", .kind = KIND_ID},
        {"limit_before", "limit", "on the first side", .kind = KIND_COUNT},
        {"limit_after", "then", "on the second side", .kind = KIND_COUNT},
        {"rate_before", "before", "the first side's completion rate", .kind = KIND_RATE},
        {"rate_after", "after", "the second side's completion rate", .kind = KIND_RATE},
        {"difference", "change", "after less before", .kind = KIND_POINTS},
        {"low", "low", "of the difference's 90% interval", .kind = KIND_POINTS},
        {"high", "high", "of the difference's 90% interval", .kind = KIND_POINTS},
        {"mix", "mix", "the part that a different mix of players explains", .kind = KIND_POINTS},
        {"verdict", "verdict", "allowing for the number of levels compared", .kind = KIND_TEXT},
        {"concurrent", "A/B", "both sides are live at once", .kind = KIND_FLAG},
        {"attempts_before", "attempts", "on the first side", KIND_COUNT, .optional = true},
        {"attempts_after", "attempts then", "on the second side", KIND_COUNT, .optional = true},
        {"version_before", "version", "on the first side", KIND_ID, .optional = true},
        {"version_after", "version then", "on the second side", KIND_ID, .optional = true},
        {"label", "label", "from the levels table", KIND_TEXT, .optional = true},
    };
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    for (size_t i = 0; i < comparisons->count; i++) {
        const Comparison *item = &comparisons->items[i];
        const Version *before = version_of(item->before), *after = version_of(item->after);
        TABLE_ADD(table, value_text(slice_level_id(item->after.slice, item->after.version)),
                  value_positive(before->limit), value_positive(after->limit),
                  value_number(item->before.rate), value_number(item->after.rate),
                  value_number(item->difference), value_number(item->interval.low),
                  value_number(item->interval.high), value_number(item->mix),
                  value_text(conclusion(item)), value_number(item->concurrent),
                  value_number(before->moves.attempt_count),
                  value_number(after->moves.attempt_count), value_text(before->name),
                  value_text(after->name),
                  value_text(slice_attribute(item->after.slice, item->after.version, "label")));
    }
    return table;
}

static void add_summary(Page *page, const Comparisons *comparisons)
{
    const size_t count = comparisons->count;
    double *differences = NEW(double, count), *mixes = NEW(double, count), easier = 0, harder = 0;
    for (size_t i = 0; i < count; i++) {
        const Comparison *item = &comparisons->items[i];
        differences[i] = item->difference;
        mixes[i] = item->mix;
        easier += item->clear && item->difference > 0;
        harder += item->clear && item->difference < 0;
    }
    page_section(page, "summary", NULL);
    page_fact(page, (Column){"levels", "Levels compared", .kind = KIND_COUNT}, value_number(count));
    page_fact(page, (Column){"easier", "Clearly easier", .kind = KIND_COUNT}, value_number(easier));
    page_fact(page, (Column){"harder", "Clearly harder", .kind = KIND_COUNT}, value_number(harder));
    page_fact(
        page,
        (Column){"mean_difference", "Mean change", "points of completion", .kind = KIND_POINTS},
        value_number(stats_mean(differences, count)));
    page_fact(page,
              (Column){"mean_mix", "Mean mix", "the part that comes from who played",
                       .kind = KIND_POINTS},
              value_number(stats_mean(mixes, count)));
    free(differences);
    free(mixes);
}

Page *comparisons_page(const Comparisons *comparisons)
{
    const char *kind = comparisons->by == BY_GROUP ? "Group " : "";
    char *title =
        comparisons->by == BY_VERSION
            ? text_copy("Levels with two versions")
            : text_format("%s%s (before) against %s%s (after)", kind, comparisons->names[0],
                          *kind ? "group " : "", comparisons->names[1]);
    Page *page = page_new(title);
    free(title);
    page_section(page, "levels", NULL);
    if (!comparisons->count)
        page_text(page, STYLE_WARNING, "%s",
                  comparisons->by == BY_VERSION
                      ? "No level was played in two versions. Compare groups or dates instead."
                      : "No level was played on both sides.");
    page_table(page, comparisons_table(comparisons));
    if (comparisons->count)
        add_summary(page, comparisons);
    return page;
}

/* Whatever tells it from the other side. The caller frees it. */
static char *side_name(Side side, Side other)
{
    const Filter *filter = &side.slice->filter;
    if (version_of(side)->level != version_of(other)->level)
        return text_format("level %s", slice_level_id(side.slice, side.version));
    if (side.slice == other.slice && !side.slice->game->versions.count &&
        version_of(side)->limit != version_of(other)->limit)
        return text_format("%d %s", version_of(side)->limit, slice_unit_name(side.slice));
    if (side.slice == other.slice)
        return text_format("version %s", version_of(side)->name);
    if (strcmp(filter->group, other.slice->filter.group) != 0)
        return text_format("group %s", filter->group);
    return text_format(
        "%s..%s", calendar_format_date(filter->since).text,
        calendar_format_date(filter->until == TIME_NONE ? TIME_NONE : filter->until - 1).text);
}

static Table *sides_table(const Side sides[2], char *const names[2])
{
    static const Column COLUMNS[] = {
        {"side", "side", "the version, group, dates or level", .kind = KIND_TEXT},
        {"move_limit", "limit", "its limit", .kind = KIND_COUNT},
        {"players", "met it", "players, with or without aid", .kind = KIND_COUNT},
        {"attempts", "attempts", "that are counted", .kind = KIND_COUNT},
        {"completion_rate", "win%", "wins per attempt", .kind = KIND_RATE},
        {"first_attempt_rate", "1st try", "won at the first attempt", .kind = KIND_RATE},
        {"moves_left", "to spare", "left on a win, on average", KIND_NUMBER, .decimals = 1},
        {"boosting", "boosted", "players who used boosters", .kind = KIND_RATE},
        {"churn", "churn", "players who stopped here without a win", .kind = KIND_RATE},
    };
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    for (int s = 0; s < 2; s++) {
        const Version *level = version_of(sides[s]);
        const Support has = sides[s].slice->has;
        TABLE_ADD(
            table, value_text(names[s]), value_positive(level->limit),
            value_positive(level->reached), value_number(level->moves.attempt_count),
            value_number(sides[s].rate),
            value_number(
                has.failures ? stats_ratio(level->first_try.wins, level->first_try.attempts) : NAN),
            value_number(moves_left(level).mean),
            value_number(has.boosters ? stats_ratio(level->boosting_players, level->reached) : NAN),
            value_number(churn_share(sides[s].slice, level)));
    }
    return table;
}

static void add_wins(Chart *chart, const Version *level, Series series)
{
    const Histogram *moves = &level->moves;
    double *shares = NEW(double, moves->size);
    for (int i = 0; i < moves->size; i++)
        shares[i] = moves->wins[i] ? stats_ratio(moves->wins[i], moves->attempt_count) : NAN;
    series.count = moves->size;
    series.y = shares;
    chart_add(chart, series);
    free(shares);
}

static Chart *overlay(const Side sides[2], char *const names[2])
{
    const Version *before = version_of(sides[0]), *after = version_of(sides[1]);
    Chart *chart = chart_new(NULL, (Axis){slice_unit_name(sides[0].slice), .kind = AXIS_WHOLE},
                             (Axis){"share of attempts", .kind = AXIS_PERCENT});
    add_wins(chart, before, (Series){SERIES_SHADE, names[0], .style = STYLE_OTHER});
    add_wins(chart, after, (Series){SERIES_POINTS, names[1], STYLE_DATA, .mark = GLYPH_DISC});
    const bool shared = before->limit == after->limit;
    for (int s = shared; s < 2; s++) {
        char *name = shared ? text_copy("limit") : text_format("limit (%s)", names[s]);
        if (version_of(sides[s])->limit)
            chart_rule(chart, (Rule){name, version_of(sides[s])->limit,
                                     s ? STYLE_DATA : STYLE_OTHER, .dotted = !s});
        free(name);
    }
    return chart;
}

static void add_words(Page *page, const Comparison *comparison, char *const names[2])
{
    if (isnan(comparison->difference)) {
        page_text(page, STYLE_WARNING, "One side has no completion rate.");
        return;
    }
    page_text(page, STYLE_STRONG, "From %s to %s: %s, %s → %s, %+.1f points (%+.1f to %+.1f).",
              names[0], names[1], conclusion(comparison),
              text_percent(comparison->before.rate).text, text_percent(comparison->after.rate).text,
              100 * comparison->difference, 100 * comparison->interval.low,
              100 * comparison->interval.high);
    if (comparison->concurrent && comparison->before.slice == comparison->after.slice)
        page_text(page, STYLE_PLAIN, "Both versions are live at once, as in an A/B test.");
    if (!isnan(comparison->mix))
        page_text(
            page, STYLE_PLAIN,
            "A different mix of players explains %+.1f points, which leaves %+.1f for the level.",
            100 * comparison->mix, 100 * (comparison->difference - comparison->mix));
    else if (version_of(comparison->before)->level == comparison->level)
        page_text(page, STYLE_DIM,
                  "The part that comes from the mix of players is not known: it needs "
                  "enough players on both sides, with their attempts on other levels.");
}

Page *comparison_page(const Comparison *comparison)
{
    const Side sides[2] = {comparison->before, comparison->after};
    char *const names[2] = {side_name(sides[0], sides[1]), side_name(sides[1], sides[0])};
    char *title = text_format("Level %s", slice_level_id(sides[1].slice, sides[1].version));
    Page *page = page_new(title);
    free(title);
    page_section(page, "verdict", NULL);
    add_words(page, comparison, names);
    if (version_of(sides[0])->moves.size && version_of(sides[1])->moves.size) {
        page_section(page, "histograms", "When the wins came");
        page_chart(page, overlay(sides, names));
    }
    page_section(page, "sides", NULL);
    page_table(page, sides_table(sides, names));
    free(names[0]);
    free(names[1]);
    return page;
}
