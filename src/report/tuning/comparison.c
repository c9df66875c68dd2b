#include "report/tuning/comparison.h"

#include <string.h>

#include "data/counts/churn.h"
#include "moves/model.h"
#include "render/glyph.h"
#include "report/tuning/change_columns.h"
#include "tuning/groups.h"

static const Version *version_of(Side side)
{
    return &side.slice->versions[side.version];
}

const char *comparison_verdict(const Comparison *comparison)
{
    return !comparison->like.clear           ? "unclear"
           : comparison->like.difference > 0 ? "easier"
                                             : "harder";
}

Table *behaviours_table(void)
{
    static const Column COLUMNS[] = {
        {"level", "level", "the level's id", .kind = KIND_ID},
        {"measure", "per 1,000 players",
         "who met it: those who stopped there for good, purchases of moves, or boosters used",
         .kind = KIND_TEXT},
        {"before", "before", "in the first group", KIND_NUMBER, .decimals = 1},
        {"after", "after", "in the second group", KIND_NUMBER, .decimals = 1},
        {"difference", "change", "after less before", KIND_NUMBER, .decimals = 1},
        {"low", "low", "of the change's 90% interval", KIND_NUMBER, .decimals = 1},
        {"high", "high", "of the change's 90% interval", KIND_NUMBER, .decimals = 1},
        {"verdict", "verdict", "allowing for the number of levels and of looks", .kind = KIND_TEXT},
    };
    return table_new(COLUMNS, COUNT_OF(COLUMNS));
}

void behaviours_add(Table *table, const Comparison *comparison)
{
    static const char *const NAMES[BEHAVIOURS] = {"churn", "purchases", "boosters"};
    for (Behaviour r = 0; r < BEHAVIOURS; r++) {
        const Difference gap = comparison->behaviours[r];
        if (!isnan(gap.difference))
            TABLE_ADD(
                table,
                value_text(slice_level_id(comparison->after.slice, comparison->after.version)),
                value_text(NAMES[r]), value_number(1000 * gap.before),
                value_number(1000 * gap.after), value_number(1000 * gap.difference),
                value_number(1000 * gap.interval.low), value_number(1000 * gap.interval.high),
                value_text(!gap.clear           ? "unclear"
                           : gap.difference > 0 ? "more"
                                                : "less"));
    }
}

/* Whatever tells it from the other side. The caller frees it. */
static char *side_name(Side side, Side other)
{
    const Filter *filter = &side.slice->filter;
    if (version_of(side)->level != version_of(other)->level)
        return text_format("level %s", slice_level_id(side.slice, side.version));
    if (side.slice == other.slice && groups_owner(side.slice, side.version))
        return text_format("group %s", groups_owner(side.slice, side.version));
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
            table, value_text(names[s]), value_limit(level->limit),
            value_number(level->reached ? (double)level->reached : NAN),
            value_number(level->moves.attempt_count), value_number(sides[s].rate),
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
        shares[i] = histogram_at(moves, i).wins
                        ? stats_ratio(histogram_at(moves, i).wins, moves->attempt_count)
                        : NAN;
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
    const Difference like = comparison->like;
    const bool adjusted = like.difference != comparison->difference;
    page_text(page, STYLE_STRONG, "From %s to %s: %s, %s points%s (%s to %s).", names[0], names[1],
              comparison_verdict(comparison), text_change(100 * like.difference, 1).text,
              adjusted ? " for like players" : "", text_change(100 * like.interval.low, 1).text,
              text_change(100 * like.interval.high, 1).text);
    page_text(page, STYLE_PLAIN, "Completion went from %s to %s.%s",
              text_percent(comparison->before.rate).text, text_percent(comparison->after.rate).text,
              comparison->concurrent && comparison->before.slice == comparison->after.slice
                  ? " Both versions are live at once, as in an A/B test."
                  : "");
    if (adjusted)
        page_text(page, STYLE_PLAIN,
                  "Who played explains %s points: the same two sets of players differ by that much "
                  "on unchanged levels nearby.",
                  text_change(100 * comparison->mix, 1).text);
    else if (isnan(comparison->mix) && version_of(comparison->before)->level == comparison->level)
        page_text(page, STYLE_DIM,
                  "This does not allow for who played: that needs their attempts on unchanged "
                  "levels nearby.");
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
    if (sides[0].slice != sides[1].slice && comparison->concurrent) {
        Table *behaviours = behaviours_table();
        behaviours_add(behaviours, comparison);
        page_section(page, "behaviour", NULL);
        page_table(page, behaviours);
    }
    free(names[0]);
    free(names[1]);
    return page;
}
