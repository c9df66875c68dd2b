#include "players/explain/grouping.h"

#include <gsl/gsl_sort.h>
#include <string.h>

#include "base/memory.h"
#include "players/explain/skill_bands.h"

enum {
    DAYS_AS_DAYS = 10,   /* starts over a longer span go by the week */
    DAYS_AS_WEEKS = 100, /* and past this, by the month */
    FEW_VALUES = 12,     /* a numeric attribute with more is cut into ranges */
};

static const char *const PERIODS[] = {"day", "week", "month", "start"};

static void add_group(Grouping *grouping, Who who)
{
    RESERVE(grouping->who, grouping->capacity, grouping->count + 1);
    grouping->who[grouping->count++] = who;
}

/* Weeks begin on Monday; 1 January 1970 was a Thursday. */
static Time period_start(Time time, Period period)
{
    int64_t day = (int64_t)floor((double)time / TIME_DAY);
    if (period == PERIOD_WEEK)
        day -= ((day + 3) % 7 + 7) % 7;
    if (period == PERIOD_MONTH)
        day -= strtol(strrchr(calendar_format_date(time).text, '-') + 1, NULL, 10) - 1;
    return day * TIME_DAY;
}

static Period choose_period(Time first, Time last)
{
    int64_t days = (last - first) / TIME_DAY;
    return days < DAYS_AS_DAYS ? PERIOD_DAY : days < DAYS_AS_WEEKS ? PERIOD_WEEK : PERIOD_MONTH;
}

/* The starts of the latest periods that cover [first, last], oldest first. */
static size_t list_periods(Time first, Time last, Period period, Time starts[GROUPING_MOST])
{
    size_t count = 0;
    for (Time time = last; time >= first && count < GROUPING_MOST; time = starts[0] - 1) {
        memmove(starts + 1, starts, count++ * sizeof *starts);
        starts[0] = period_start(time, period);
    }
    return count;
}

static void group_by_start(Grouping *grouping, const Insights *insights, Period period)
{
    const Lifetime *lifetimes = insights->slice->lifetimes;
    Time first = insights->slice->last_time, last = insights->slice->first_time;
    for (uint32_t i = 0; i < insights->player_count; i++) {
        Time time = lifetimes[insights->players[i]].first_time;
        first = time == TIME_NONE ? first : MIN(first, time);
        last = MAX(last, time);
    }
    period = period == PERIOD_START ? choose_period(first, last) : period;
    grouping->by.period = period;

    Time starts[GROUPING_MOST];
    size_t count = list_periods(first, last, period, starts);
    add_group(grouping, (Who){.kind = WHO_EARLIER});
    for (size_t i = 0; i < count; i++)
        add_group(grouping, (Who){WHO_STARTED, .start = starts[i]});
    add_group(grouping, (Who){.kind = WHO_UNKNOWN});
    for (uint32_t i = 0; i < insights->player_count; i++) {
        Time time = lifetimes[insights->players[i]].first_time;
        uint32_t group = time == TIME_NONE ? count + 1 : 0;
        while (group < count && time >= starts[group])
            group++;
        grouping->groups[insights->players[i]] = group;
    }
}

static void group_by_skill(Grouping *grouping, const Insights *insights, int parts)
{
    for (int band = 1; band <= parts; band++)
        add_group(grouping, (Who){WHO_BAND, .low = band, .high = parts});
    add_group(grouping, (Who){.kind = WHO_UNJUDGED});
    SkillBands *bands = skill_bands_build(insights, parts, 0, 0);
    for (uint32_t i = 0; i < insights->player_count; i++) {
        int band = bands->bands[insights->players[i]];
        grouping->groups[insights->players[i]] = band ? band - 1 : parts;
    }
    skill_bands_free(bands);
}

/* Ranges of about equal size, which never part equal values. `rows` is as in group_by_attribute. */
static void group_by_range(Grouping *grouping, const Insights *insights, const Attribute *attribute,
                           const uint32_t *rows, int parts)
{
    double *sorted = NEW(double, insights->player_count), *tops = NEW(double, parts);
    size_t known = 0, count = 0;
    for (uint32_t i = 0; i < insights->player_count; i++)
        if (!isnan(attribute_number(attribute, rows[i])))
            sorted[known++] = attribute_number(attribute, rows[i]);
    gsl_sort(sorted, 1, known);
    for (size_t from = 0, to = 0; from < known; from = to) {
        to = MAX(from + 1, (count + 1) * known / parts);
        while (to < known && sorted[to] == sorted[to - 1])
            to++;
        tops[count++] = sorted[to - 1];
        add_group(grouping, (Who){WHO_RANGE, .low = sorted[from], .high = sorted[to - 1]});
    }
    add_group(grouping, (Who){.kind = WHO_UNKNOWN});
    for (uint32_t i = 0; i < insights->player_count; i++) {
        uint32_t group = 0;
        while (group < count && !(attribute_number(attribute, rows[i]) <= tops[group]))
            group++;
        grouping->groups[insights->players[i]] = group;
    }
    free(sorted);
    free(tops);
}

static int compare_values(const void *a, const void *b)
{
    return text_compare_natural(((const Who *)a)->value, ((const Who *)b)->value);
}

static void group_by_value(Grouping *grouping, const Insights *insights, const Attribute *attribute,
                           const uint32_t *rows)
{
    uint32_t *sizes = NEW(uint32_t, attribute->values.count + 1), count = 0;
    for (uint32_t i = 0; i < insights->player_count; i++)
        if (attribute_text(attribute, rows[i]))
            sizes[attribute->cells[rows[i]]]++;
    for (; count < GROUPING_MOST; count++) {
        uint32_t commonest = 0;
        for (uint32_t value = 1; value < attribute->values.count; value++)
            commonest = sizes[value] > sizes[commonest] ? value : commonest;
        if (sizes[commonest] == 0)
            break;
        sizes[commonest] = 0;
        add_group(grouping, (Who){WHO_VALUE, .value = names_get(&attribute->values, commonest)});
    }
    free(sizes);

    add_group(grouping, (Who){.kind = WHO_OTHER});
    add_group(grouping, (Who){.kind = WHO_UNKNOWN});
    qsort(grouping->who, count, sizeof *grouping->who, compare_values);
    for (uint32_t i = 0; i < insights->player_count; i++) {
        const char *text = attribute_text(attribute, rows[i]);
        uint32_t group = text ? 0 : count + 1;
        while (group < count && strcmp(text, grouping->who[group].value) != 0)
            group++;
        grouping->groups[insights->players[i]] = group;
    }
}

static void group_by_attribute(Grouping *grouping, const Insights *insights,
                               const Attribute *attribute, int parts)
{
    const Game *game = insights->slice->game;
    uint32_t *rows = NEW(uint32_t, insights->player_count); /* of the players table */
    for (uint32_t i = 0; i < insights->player_count; i++)
        rows[i] =
            names_find(&game->player_table.ids, names_get(&game->players, insights->players[i]));
    if (attribute->numeric && attribute->values.count > FEW_VALUES)
        group_by_range(grouping, insights, attribute, rows, parts);
    else
        group_by_value(grouping, insights, attribute, rows);
    free(rows);
}

void grouping_choices(const Slice *slice, TextList *choices)
{
    if (slice->has.times)
        list_add(choices, "start");
    list_add(choices, "skill");
    const Attributes *table = &slice->game->player_table;
    for (size_t column = 0; column < table->column_count; column++)
        list_add(choices, "%s", table->columns[column].name);
}

static bool refuse(const Slice *slice, const char *by, Error *error)
{
    TextList choices = {0};
    grouping_choices(slice, &choices);
    char *names = list_join(&choices, ", ");
    error_format(error, ERROR_USAGE,
                 "cannot make cohorts by '%s'; this game has: %s. A players table (--players) adds "
                 "its columns",
                 by, names);
    free(names);
    list_free(&choices);
    return false;
}

static Period period_named(const char *name)
{
    Period period = PERIOD_DAY;
    while (period < PERIOD_NONE && strcmp(name, PERIODS[period]) != 0)
        period++;
    return period;
}

bool grouping_check(const Slice *slice, const char *by, Error *error)
{
    if (!by || attributes_find(&slice->game->player_table, by) || strcmp(by, "skill") == 0)
        return true;
    if (period_named(by) == PERIOD_NONE)
        return refuse(slice, by, error);
    return slice->lifetimes ||
           error_set(error, ERROR_DATA, "cohorts by start date need a time column");
}

bool grouping_build(Grouping *grouping, const Insights *insights, const char *by, int parts,
                    Error *error)
{
    const Slice *slice = insights->slice;
    if (!grouping_check(slice, by, error))
        return false;
    const Attribute *attribute = attributes_find(&slice->game->player_table, by);
    *grouping =
        (Grouping){{attribute, PERIOD_NONE}, .groups = NEW(uint32_t, slice->pairs.player_count)};
    if (attribute)
        group_by_attribute(grouping, insights, attribute, parts);
    else if (period_named(by) == PERIOD_NONE)
        group_by_skill(grouping, insights, parts);
    else
        group_by_start(grouping, insights, period_named(by));
    return true;
}

void grouping_free(Grouping *grouping)
{
    free(grouping->who);
    free(grouping->groups);
}
