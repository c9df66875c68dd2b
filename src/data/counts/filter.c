#include "data/counts/filter.h"

#include <stdio.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"

enum { DEFAULT_CHURN_DAYS = 7, MOST_ATTEMPTS = 1000000, MOST_CHURN_DAYS = 3650 };

const Filter FILTER_DEFAULT = {
    .since = TIME_NONE,
    .until = TIME_NONE,
    .started_since = TIME_NONE,
    .started_until = TIME_NONE,
    .churn_days = DEFAULT_CHURN_DAYS,
};

Filter filter_for_bots(Unit unit)
{
    Filter filter = FILTER_DEFAULT;
    filter.unit = unit;
    filter.count_replays = filter.count_cheats = filter.count_outdated = true;
    return filter;
}

static const char *const AIDS[] = {"without", "with", "any"};
static const char *const UNITS[] = {"auto", "moves", "seconds"};
static const char *const SWITCH[] = {"no", "yes"};

/* FIRST..LAST, where either may be missing, or one value that is both. */
typedef struct {
    Label first, last;
} Range;

static Range split_range(const char *text)
{
    const char *dots = strstr(text, "..");
    if (!dots)
        return (Range){text_label("%s", text), text_label("%s", text)};
    return (Range){text_label("%.*s", (int)(dots - text), text), text_label("%s", dots + 2)};
}

static bool read_start(const char *text, Time *time)
{
    *time = calendar_parse(text);
    return *time != TIME_NONE || !*text;
}

/* The end of a period takes in the whole of a bare date. */
static bool read_end(const char *text, Time *time)
{
    if (!read_start(text, time))
        return false;
    if (*text)
        *time += strchr(text, ':') ? 1 : TIME_DAY;
    return true;
}

static bool read_count(const char *text, int most, int *count)
{
    double number = 0;
    if (*text && !(text_to_number(text, &number) && number >= 1 && number <= most))
        return false;
    *count = (int)number;
    return *count == number;
}

/* The word's index; 0 for no word, and -1 for an unknown one. */
static int read_word(const char *text, const char *const *words, int count)
{
    for (int i = 0; i < count; i++)
        if (strcmp(text, words[i]) == 0)
            return i;
    return *text ? -1 : 0;
}

static bool read_text(char *field, size_t size, const char *text, size_t length)
{
    snprintf(field, size, "%.*s", (int)length, text);
    return length < size;
}

static bool set_since(Filter *filter, const char *value)
{
    return read_start(value, &filter->since);
}

static bool set_until(Filter *filter, const char *value)
{
    return read_end(value, &filter->until);
}

static bool set_attempt(Filter *filter, const char *value)
{
    const Range range = split_range(value);
    return read_count(range.first.text, MOST_ATTEMPTS, &filter->first_attempt) &&
           read_count(range.last.text, MOST_ATTEMPTS, &filter->last_attempt) &&
           (!filter->last_attempt || filter->first_attempt <= filter->last_attempt);
}

static bool set_aid(Filter *filter, const char *value)
{
    const int word = read_word(value, AIDS, COUNT_OF(AIDS));
    filter->aid = (Aid)word;
    return word >= 0;
}

static bool read_switch(const char *text, bool *on)
{
    const int word = read_word(text, SWITCH, COUNT_OF(SWITCH));
    *on = word > 0;
    return word >= 0;
}

static bool set_quits(Filter *filter, const char *value)
{
    return read_switch(value, &filter->count_quits);
}

static bool set_replays(Filter *filter, const char *value)
{
    return read_switch(value, &filter->count_replays);
}

static bool set_cheats(Filter *filter, const char *value)
{
    return read_switch(value, &filter->count_cheats);
}

static bool set_outdated(Filter *filter, const char *value)
{
    return read_switch(value, &filter->count_outdated);
}

static bool set_cohort(Filter *filter, const char *value)
{
    const Range range = split_range(value);
    filter->attribute[0] = filter->value[0] = '\0';
    if (read_start(range.first.text, &filter->started_since) &&
        read_end(range.last.text, &filter->started_until))
        return filter->started_until == TIME_NONE || filter->started_since < filter->started_until;
    filter->started_since = filter->started_until = TIME_NONE;
    const char *colon = strchr(value, ':');
    return colon && colon > value && colon[1] &&
           read_text(filter->attribute, sizeof filter->attribute, value, colon - value) &&
           read_text(filter->value, sizeof filter->value, colon + 1, strlen(colon + 1));
}

static bool set_group(Filter *filter, const char *value)
{
    return read_text(filter->group, sizeof filter->group, value, strlen(value));
}

static bool set_unit(Filter *filter, const char *value)
{
    const int word = read_word(value, UNITS, COUNT_OF(UNITS));
    filter->unit = (Unit)word;
    return word >= 0;
}

static bool set_churn(Filter *filter, const char *value)
{
    filter->churn_days = DEFAULT_CHURN_DAYS;
    return !*value || read_count(value, MOST_CHURN_DAYS, &filter->churn_days);
}

static const struct {
    const char *key, *expected;
    bool (*set)(Filter *filter, const char *value);
} TERMS[] = {
    {"since", "a date such as 2026-03-01", set_since},
    {"until", "a date such as 2026-03-31", set_until},
    {"attempt", "a number or a range such as 2..5", set_attempt},
    {"aid", "without, with or any", set_aid},
    {"count-quits", "yes or no", set_quits},
    {"count-replays", "yes or no", set_replays},
    {"count-cheats", "yes or no", set_cheats},
    {"count-outdated", "yes or no", set_outdated},
    {"cohort", "DATE..DATE or ATTRIBUTE:VALUE", set_cohort},
    {"group", "a name of under 128 bytes", set_group},
    {"unit", "auto, moves or seconds", set_unit},
    {"churn-days", "a number from 1 to 3650", set_churn},
};

static bool set_term(Filter *filter, const char *key, const char *value, Error *error)
{
    Suggestion suggestion = {.word = key};
    for (size_t i = 0; i < COUNT_OF(TERMS); i++) {
        if (strcmp(key, TERMS[i].key) == 0)
            return TERMS[i].set(filter, value ? value : "") ||
                   error_set(error, ERROR_USAGE, "%s needs %s, not '%s'", key, TERMS[i].expected,
                             value ? value : "");
        text_suggest(&suggestion, TERMS[i].key);
    }
    return error_set(error, ERROR_USAGE, "attempts cannot be filtered by '%s'; the nearest is '%s'",
                     key, suggestion.nearest);
}

static bool check_dates(const Filter *filter, Error *error)
{
    return filter->until == TIME_NONE || filter->since < filter->until ||
           error_set(error, ERROR_USAGE, "since is later than until");
}

bool filter_from_config(Filter *filter, const Config *config, Error *error)
{
    const FilterConfig *given = &config->filter;
    *filter = FILTER_DEFAULT;
    filter->count_quits = given->count_quits;
    filter->count_replays = given->count_replays;
    filter->count_cheats = given->count_cheats;
    filter->count_outdated = given->count_outdated;
    filter->churn_days = given->churn_days;
    filter->unit = config->input.unit;
    return set_term(filter, "since", given->since, error) &&
           set_term(filter, "until", given->until, error) &&
           set_term(filter, "attempt", given->attempt, error) &&
           set_term(filter, "aid", given->aid, error) &&
           set_term(filter, "cohort", given->cohort, error) &&
           set_term(filter, "group", given->group, error) && check_dates(filter, error);
}

/* The text up to a space outside double quotes; a backslash protects the next byte. */
static char *next_term(const char **terms)
{
    Buffer term = {0};
    const char *at = *terms;
    for (bool quoted = false; *at && (quoted || *at != ' '); at++) {
        if (*at == '"') {
            quoted = !quoted;
            continue;
        }
        at += *at == '\\' && at[1];
        buffer_add(&term, at, 1);
    }
    *terms = at;
    return buffer_release(&term);
}

bool filter_parse(Filter *filter, const char *terms, Error *error)
{
    Filter changed = *filter;
    bool ok = true;
    while (ok && *(terms += strspn(terms, " "))) {
        char *term = next_term(&terms), *equals = strchr(term, '=');
        if (equals) {
            *equals = '\0';
            ok = set_term(&changed, term, equals + 1, error);
        } else if (strncmp(term, "count-", strlen("count-")) == 0) {
            ok = set_term(&changed, term, "yes", error);
        } else {
            ok = error_set(error, ERROR_USAGE, "'%s' is not KEY=VALUE, such as aid=any", term);
        }
        free(term);
    }
    if (!ok || !check_dates(&changed, error))
        return false;
    *filter = changed;
    return true;
}

static void add_term(Buffer *terms, const char *key, const char *value)
{
    const char *quote = strchr(value, ' ') ? "\"" : "";
    if (!*value)
        return;
    buffer_printf(terms, "%s%s=%s", terms->length ? " " : "", key, quote);
    for (; *value; value++)
        buffer_printf(terms, "%s%c", *value == '"' || *value == '\\' ? "\\" : "", *value);
    buffer_printf(terms, "%s", quote);
}

static Label write_moment(Time time)
{
    Label label = calendar_format_time(time);
    label.text[strcspn(label.text, " ")] = 'T';
    const int milliseconds = (int)(time % TIME_SECOND);
    return milliseconds > 0 ? text_label("%.19s.%03d", label.text, milliseconds) : label;
}

static Label write_start(Time time)
{
    return time == TIME_NONE || time % TIME_DAY == 0 ? calendar_format_date(time)
                                                     : write_moment(time);
}

static Label write_end(Time time)
{
    if (time == TIME_NONE)
        return (Label){0};
    return time % TIME_DAY == 0 ? calendar_format_date(time - TIME_DAY) : write_moment(time - 1);
}

static Label write_count(int count)
{
    return count ? text_label("%d", count) : (Label){0};
}

static void add_range(Buffer *terms, const char *key, Label first, Label last)
{
    char *range = text_format("%s..%s", first.text, last.text);
    add_term(terms, key, strcmp(first.text, last.text) == 0 ? first.text : range);
    free(range);
}

char *filter_describe(const Filter *filter)
{
    Buffer terms = {0};
    add_term(&terms, "since", write_start(filter->since).text);
    add_term(&terms, "until", write_end(filter->until).text);
    add_range(&terms, "attempt", write_count(filter->first_attempt),
              write_count(filter->last_attempt));
    add_term(&terms, "aid", filter->aid != AID_WITHOUT ? AIDS[filter->aid] : "");
    add_term(&terms, "count-quits", filter->count_quits ? "yes" : "");
    add_term(&terms, "count-replays", filter->count_replays ? "yes" : "");
    add_term(&terms, "count-cheats", filter->count_cheats ? "yes" : "");
    add_term(&terms, "count-outdated", filter->count_outdated ? "yes" : "");
    add_range(&terms, "cohort", write_start(filter->started_since),
              write_end(filter->started_until));
    char *cohort = text_format("%s:%s", filter->attribute, filter->value);
    add_term(&terms, "cohort", *filter->attribute ? cohort : "");
    free(cohort);
    add_term(&terms, "group", filter->group);
    add_term(&terms, "unit", filter->unit != UNIT_AUTO ? UNITS[filter->unit] : "");
    if (filter->churn_days != DEFAULT_CHURN_DAYS)
        add_term(&terms, "churn-days", write_count(filter->churn_days).text);
    return buffer_release(&terms);
}

bool filter_equal(const Filter *a, const Filter *b)
{
    char *first = filter_describe(a), *second = filter_describe(b);
    const bool equal = strcmp(first, second) == 0;
    free(first);
    free(second);
    return equal;
}
