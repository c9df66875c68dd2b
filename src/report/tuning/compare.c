#include "report/tuning/compare.h"

#include "data/counts/churn.h"
#include "report/tuning/change_columns.h"
#include "report/tuning/comparison.h"
#include "tuning/groups.h"

/* clang-format off */
#define BEHAVIOUR_COLUMNS(name, what) \
    {name "_before", name, what ", in the first group", KIND_NUMBER, .decimals = 3}, \
    {name "_after", name " then", what ", in the second group", KIND_NUMBER, .decimals = 3}, \
    {name "_difference", name " change", "after less before", KIND_NUMBER, .decimals = 3}, \
    {name "_low", name " low", "of that change's 90% interval", KIND_NUMBER, .decimals = 3}, \
    {name "_high", name " high", "of that change's 90% interval", KIND_NUMBER, .decimals = 3}
/* clang-format on */

#define BEHAVIOUR_VALUES(gap)                                                                      \
    value_number((gap).before), value_number((gap).after), value_number((gap).difference),         \
        value_number((gap).interval.low), value_number((gap).interval.high)

static const Column COLUMNS[] = {
    {"level", "level", "the level's id", .kind = KIND_ID},
    {"limit_before", "limit", "on the first side", .kind = KIND_COUNT},
    {"limit_after", "then", "on the second side", .kind = KIND_COUNT},
    {"rate_before", "before", "the first side's completion rate", .kind = KIND_RATE},
    {"rate_after", "after", "the second side's completion rate", .kind = KIND_RATE},
    {"difference", "change", "after less before", .kind = KIND_POINTS},
    {"low", "raw low", "of the change's 90% interval", .kind = KIND_POINTS},
    {"high", "raw high", "of the change's 90% interval", .kind = KIND_POINTS},
    {"mix", "mix", "the part that the same players show on unchanged levels", .kind = KIND_POINTS},
    {"verdict", "verdict", "for like players, allowing for the number of levels and of looks",
     .kind = KIND_TEXT},
    {"concurrent", "A/B", "both sides are live at once", .kind = KIND_FLAG},
    {"attempts_before", "attempts", "on the first side", KIND_COUNT, .optional = true},
    {"attempts_after", "attempts then", "on the second side", KIND_COUNT, .optional = true},
    {"version_before", "version", "on the first side", KIND_ID, .optional = true},
    {"version_after", "version then", "on the second side", KIND_ID, .optional = true},
    {"label", "label", "from the levels table", KIND_TEXT, .optional = true},
    {"like_difference", "like", "the change for like players", .kind = KIND_POINTS},
    {"like_low", "low", "of a 90% interval for it that holds at every look", .kind = KIND_POINTS},
    {"like_high", "high", "of a 90% interval for it that holds at every look", .kind = KIND_POINTS},
    BEHAVIOUR_COLUMNS("churn", "the share of players who stopped here for good"),
    BEHAVIOUR_COLUMNS("purchases", "purchases of moves for each player"),
    BEHAVIOUR_COLUMNS("boosters", "boosters used by each player"),
};

enum { RAW_LOW = 6, RAW_HIGH, CONCURRENT = 10, FIRST_BEHAVIOUR = 19 };

/* People read the verdict after the figures that it rests on. */
static void tidy(Table *table, CompareBy by)
{
    table->columns[RAW_LOW].optional = table->columns[RAW_HIGH].optional = true;
    table->columns[CONCURRENT].optional = by != BY_VERSION;
    table_move_column(table, "like_difference", "verdict");
    table_move_column(table, "like_low", "verdict");
    table_move_column(table, "like_high", "verdict");
}

static void add_row(Table *table, const Comparison *item)
{
    const Slice *slice = item->after.slice;
    const Version *before = &item->before.slice->versions[item->before.version],
                  *after = &slice->versions[item->after.version];
    TABLE_ADD(
        table, value_text(slice_level_id(slice, item->after.version)), value_limit(before->limit),
        value_limit(after->limit), value_number(item->before.rate), value_number(item->after.rate),
        value_number(item->difference), value_number(item->interval.low),
        value_number(item->interval.high), value_number(item->mix),
        value_text(comparison_verdict(item)), value_number(item->concurrent),
        value_number(before->moves.attempt_count), value_number(after->moves.attempt_count),
        value_text(before->name), value_text(after->name),
        value_text(slice_attribute(slice, item->after.version, "label")),
        value_number(item->like.difference), value_number(item->like.interval.low),
        value_number(item->like.interval.high), BEHAVIOUR_VALUES(item->behaviours[BEHAVIOUR_CHURN]),
        BEHAVIOUR_VALUES(item->behaviours[BEHAVIOUR_PURCHASES]),
        BEHAVIOUR_VALUES(item->behaviours[BEHAVIOUR_BOOSTERS]));
}

static bool is_within(const Comparison *item, Range range)
{
    return range_holds(range, item->after.slice, item->after.version);
}

Table *comparisons_table(const Comparisons *comparisons, Range range, bool for_people)
{
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    for (size_t c = FIRST_BEHAVIOUR; c < COUNT_OF(COLUMNS); c++)
        table->columns[c].optional = for_people || comparisons->by != BY_GROUP;
    for (size_t i = 0; i < comparisons->count; i++)
        if (is_within(&comparisons->items[i], range))
            add_row(table, &comparisons->items[i]);
    if (for_people)
        tidy(table, comparisons->by);
    return table;
}

static void add_summary(Page *page, const Comparisons *comparisons, Range range)
{
    double *differences = NEW(double, comparisons->count), *mixes = NEW(double, comparisons->count),
           easier = 0, harder = 0;
    size_t count = 0;
    for (const Comparison *item = comparisons->items;
         item < comparisons->items + comparisons->count; item++) {
        if (!is_within(item, range))
            continue;
        differences[count] = item->difference;
        mixes[count++] = item->mix;
        easier += item->like.clear && item->like.difference > 0;
        harder += item->like.clear && item->like.difference < 0;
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
              (Column){"mean_mix", "Mean mix", "from who played, or a change to the whole game",
                       .kind = KIND_POINTS},
              value_number(stats_mean(mixes, count)));
    page_text(page, STYLE_DIM,
              "The verdict rests on \"like\", the change between players of equal skill. It is "
              "safe to look at it every day.%s",
              isnan(stats_mean(mixes, count)) ? " Here it cannot allow for who played: that needs "
                                                "their attempts on unchanged levels nearby."
                                              : "");
    free(differences);
    free(mixes);
}

static GroupSizes group_sizes(const Comparisons *comparisons, double intended)
{
    return groups_check_sizes(comparisons->slices[0]->player_count,
                              comparisons->slices[1]->player_count, intended);
}

void comparisons_warn(const Comparisons *comparisons, double intended, TextList *warnings)
{
    if (comparisons->by != BY_GROUP)
        return;
    const GroupSizes sizes = group_sizes(comparisons, intended);
    if (sizes.mismatch)
        list_add(warnings,
                 "Group %s has %s and group %s has %s. That is further from a split of %.3g:%.3g "
                 "than chance allows, so players may have been assigned or logged unevenly, and "
                 "the test may mislead. If another split was meant, give --intended-split.",
                 comparisons->names[0], text_counted((int64_t)sizes.players[0], "player").text,
                 comparisons->names[1], text_count((int64_t)sizes.players[1]).text, 100 * intended,
                 100 * (1 - intended));
}

static void add_sizes(Page *page, const Comparisons *comparisons, double intended)
{
    const GroupSizes sizes = group_sizes(comparisons, intended);
    if (isnan(sizes.chance))
        return;
    page_section(page, "groups", NULL);
    page_fact(
        page,
        (Column){"players_before", "Players before", comparisons->names[0], .kind = KIND_COUNT},
        value_number(sizes.players[0]));
    page_fact(page,
              (Column){"players_after", "Players after", comparisons->names[1], .kind = KIND_COUNT},
              value_number(sizes.players[1]));
    page_fact(page,
              (Column){"split_chance", "Chance of such a split",
                       "if players were assigned as intended", .kind = KIND_RATE},
              value_number(sizes.chance));
}

/* Of many levels, only those that were changed or that differ. */
static void add_behaviours(Page *page, const Comparisons *comparisons, Range range, size_t listed)
{
    enum { FEW = 10 };
    const Slice *slice = comparisons->slices[0];
    Table *table = behaviours_table();
    for (const Comparison *item = comparisons->items;
         item < comparisons->items + comparisons->count; item++)
        if (is_within(item, range) &&
            (listed <= FEW || comparison_is_of_change(item) || comparison_stands_out(item)))
            behaviours_add(table, item);
    page_section(page, "behaviour", "Churn, purchases and boosters");
    if (!slice->has.histories)
        page_text(page, STYLE_DIM, "These need single attempts with a player column.");
    else if (!churn_is_known(slice) || !slice->has.extra_moves || !slice->has.boosters)
        page_text(page, STYLE_DIM,
                  "Churn needs a time column and more than --churn-days of data, purchases need "
                  "extra_moves, and boosters need boosters.");
    else if (!table->row_count)
        page_text(page, STYLE_PLAIN, "No level clearly differs in these.");
    page_table(page, table);
    if (table->row_count)
        page_text(page, STYLE_DIM,
                  "Low and high hold for one look at one figure. A verdict needs more, since among "
                  "many figures and daily looks some will stand out by chance.");
}

Page *comparisons_page(const Comparisons *comparisons, Range range, double intended,
                       bool for_people)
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
    Table *table = comparisons_table(comparisons, range, for_people);
    if (!table->row_count)
        page_text(page, STYLE_WARNING, "%s",
                  comparisons->count ? "No level of the range was played on both sides."
                  : comparisons->by == BY_VERSION
                      ? "No level was played in two versions. Compare groups or dates instead."
                      : "No level was played on both sides.");
    page_table(page, table);
    if (table->row_count && comparisons->by == BY_GROUP)
        add_behaviours(page, comparisons, range, table->row_count);
    if (table->row_count)
        add_summary(page, comparisons, range);
    if (comparisons->by == BY_GROUP)
        add_sizes(page, comparisons, intended);
    return page;
}
