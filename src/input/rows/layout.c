#include "input/rows/layout.h"

#include "base/memory.h"
#include "input/rows/count_columns.h"
#include "input/rows/notation.h"

bool rules_parse(ReadingRules *rules, const InputConfig *config, FileKind kind, Error *error)
{
    const bool telemetry = kind == FILE_TELEMETRY;
    *rules =
        (ReadingRules){.config = config, .feature_count = telemetry ? config->features.count : 0};
    if (rules->feature_count > MAX_FEATURES)
        return error_set(error, ERROR_USAGE, "--feature names more than %d columns", MAX_FEATURES);
    return mapping_parse(&rules->mapping, kind, &config->columns, error) &&
           outcomes_parse(&rules->outcomes, &config->outcomes, error) &&
           (!telemetry || where_parse(&rules->where, &config->where, error));
}

void rules_free(ReadingRules *rules)
{
    outcomes_free(&rules->outcomes);
    where_free(&rules->where);
}

static void expect_column(Reader *reader, const char *name)
{
    if (name && *name && reader->columns.count < MAX_COLUMNS &&
        columns_find(&reader->columns, name) == NO_COLUMN)
        list_add(&reader->columns, "%s", name);
}

/* A path that the user names may only start after the lines that gave the columns. */
static void expect_stated_paths(const ReadingRules *rules, Reader *reader)
{
    for (Role role = 0; role < ROLE_NONE; role++)
        expect_column(reader, rules->mapping.stated[role]);
    for (size_t i = 0; i < rules->where.count; i++)
        expect_column(reader, rules->where.conditions[i].column);
    for (size_t i = 0; i < rules->feature_count; i++)
        expect_column(reader, rules->config->features.items[i]);
}

static bool shape_totals(const TextList *columns, int roles[ROLE_NONE], Error *error)
{
    if (roles[ROLE_OUTCOME] != NO_COLUMN) {
        const char *attempts = columns->items[roles[ROLE_ATTEMPTS]];
        const char *outcome = columns->items[roles[ROLE_OUTCOME]];
        const char *wins =
            roles[ROLE_WINS] == NO_COLUMN ? outcome : columns->items[roles[ROLE_WINS]];
        return error_set(error, ERROR_DATA,
                         "there is both an outcome, '%s', and a number of attempts, '%s'. Which "
                         "is a row?\n"
                         "  one attempt, with its number:  %s\n"
                         "  several attempts alike:        %s\n"
                         "  totals of a player or a level: --column outcome= %s",
                         outcome, attempts, role_flag(ROLE_ATTEMPT, attempts).text,
                         role_flag(ROLE_COUNT, attempts).text, role_flag(ROLE_WINS, wins).text);
    }
    /* In a studio's totals, boosters are a sum that does not say which attempts had them. */
    const bool reduced = columns_find(columns, REDUCED_MARK) != NO_COLUMN;
    for (Role role = 0; role < ROLE_NONE && !reduced; role++)
        if (role != ROLE_PLAYER && role != ROLE_LEVEL && role != ROLE_ATTEMPTS &&
            role != ROLE_WINS && role != ROLE_FAILS && role != ROLE_QUITS && role != ROLE_TIME &&
            role != ROLE_VERSION && role != ROLE_GROUP && role != ROLE_MOVE_LIMIT &&
            role != ROLE_TIME_LIMIT)
            roles[role] = NO_COLUMN;
    return roles[ROLE_PLAYER] != NO_COLUMN || columns_lack_role(columns, ROLE_PLAYER, error);
}

bool layout_shape(const TextList *columns, int roles[ROLE_NONE], Shape *shape, Error *error)
{
    if (roles[ROLE_LEVEL] == NO_COLUMN)
        return columns_lack_role(columns, ROLE_LEVEL, error);
    for (Role role = 0; role < ROLE_NONE; role++)
        roles[role] = role_is_of_summaries(role) && role != ROLE_QUITS ? NO_COLUMN : roles[role];
    const bool adds_up = roles[ROLE_WINS] != NO_COLUMN && roles[ROLE_FAILS] != NO_COLUMN &&
                         roles[ROLE_OUTCOME] == NO_COLUMN;
    if (roles[ROLE_ATTEMPTS] != NO_COLUMN || adds_up) {
        *shape = SHAPE_TOTALS;
        return shape_totals(columns, roles, error);
    }
    *shape = roles[ROLE_COUNT] == NO_COLUMN ? SHAPE_ATTEMPTS : SHAPE_COUNTED;
    roles[ROLE_WINS] = roles[ROLE_FAILS] = roles[ROLE_QUITS] = NO_COLUMN;
    return roles[ROLE_OUTCOME] != NO_COLUMN || columns_lack_role(columns, ROLE_OUTCOME, error);
}

Label layout_dated_clock(const Layout *layout, const FileCell *cells)
{
    if (layout->date == NO_COLUMN)
        return (Label){""};
    return text_label("%s %s", cells[layout->date].text, cells[layout->roles[ROLE_TIME]].text);
}

int layout_per_second(const char *column)
{
    static const char *const endings[] = {"_ms", "_MS", " ms", "Ms", "(ms)", "durationms"};
    const size_t length = strlen(column);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (length >= strlen(endings[i]) &&
            !strcmp(column + length - strlen(endings[i]), endings[i]))
            return 1000;
    return text_contains(column, "millis") ? 1000 : 1;
}

static bool find_named_columns(Layout *layout, const TextList *columns, Error *error)
{
    const ReadingRules *rules = layout->rules;
    layout->conditions = NEW(int, rules->where.count);
    for (size_t i = 0; i < rules->where.count; i++) {
        const char *name = rules->where.conditions[i].column;
        if ((layout->conditions[i] = columns_find(columns, name)) == NO_COLUMN)
            return columns_lack_name(columns, name, "--where", error);
    }
    for (size_t i = 0; i < rules->feature_count; i++)
        layout->features[i] = columns_find(columns, rules->config->features.items[i]);
    return true;
}

static bool find_roles(Layout *layout, const Reader *reader, Error *error)
{
    const ReadingRules *rules = layout->rules;
    layout->rivals = (Rivals){.reader = reader,
                              .mapping = &rules->mapping,
                              .outcomes = &rules->outcomes,
                              .time_format = rules->config->time_format,
                              .where = &rules->where,
                              .conditions = layout->conditions};
    const TextList *columns = &reader->columns;
    const bool reduced = columns_find(columns, REDUCED_MARK) != NO_COLUMN;
    if (rules->mapping.kind != FILE_TELEMETRY || reduced || !summary_is_likely(&layout->rivals))
        return rivals_assign(&layout->rivals, layout->roles, error) &&
               (reduced || count_columns_find(&layout->rivals, layout->roles, error)) &&
               layout_shape(columns, layout->roles, &layout->shape, error);
    layout->shape = SHAPE_SUMMARY;
    layout->notation = notation_detect(reader, rules->config, (bool[MAX_COLUMNS]){0});
    return summary_find_columns(&layout->summary, &layout->rivals, layout->roles, &layout->notation,
                                error);
}

static int find_date(const TextList *columns)
{
    for (size_t column = 0; column < columns->count; column++) {
        const Key key = key_of(columns->items[column]);
        if (key_place(&key, "date eventdate dt day") >= 0)
            return (int)column;
    }
    return NO_COLUMN;
}

/* What only the values can tell. */
static bool study_values(Layout *layout, const Reader *reader, Error *error)
{
    int *roles = layout->roles;
    bool numeric[MAX_COLUMNS] = {0};
    for (Role role = ROLE_COUNT; role < ROLE_NONE; role++)
        if (roles[role] != NO_COLUMN && role != ROLE_TIME && role != ROLE_VERSION &&
            role != ROLE_GROUP && !role_is_boosters(role))
            numeric[roles[role]] = true;
    for (size_t i = 0; i < layout->rules->feature_count; i++)
        if (layout->features[i] != NO_COLUMN)
            numeric[layout->features[i]] = true;
    if (layout->shape != SHAPE_SUMMARY)
        layout->notation = notation_detect(reader, layout->rules->config, numeric);

    if (roles[ROLE_MOVES_LEFT_SHARE] == NO_COLUMN &&
        notation_is_shares(reader, roles[ROLE_MOVES_LEFT], layout->notation)) {
        roles[ROLE_MOVES_LEFT_SHARE] = roles[ROLE_MOVES_LEFT];
        roles[ROLE_MOVES_LEFT] = NO_COLUMN;
    }
    if (notation_is_percents(reader, roles[ROLE_MOVES_LEFT_SHARE], layout->notation))
        layout->whole_share = 100;
    if (notation_is_clocks(reader, roles[ROLE_TIME]))
        layout->date = find_date(&reader->columns);
    if (!layout->rules->config->time_format && notation_is_serial(reader, roles[ROLE_TIME]))
        return error_set(error, ERROR_DATA,
                         "'%s' may hold a spreadsheet's serial dates: say --time-format serial, "
                         "or --time-format %%s for seconds",
                         reader->columns.items[roles[ROLE_TIME]]);
    return true;
}

bool layout_build(Layout *layout, const ReadingRules *rules, Reader *reader, Error *error)
{
    *layout = (Layout){.rules = rules, .per_second = 1, .whole_share = 1, .date = NO_COLUMN};
    for (Role role = 0; role < ROLE_NONE; role++)
        layout->roles[role] = NO_COLUMN;
    if (!reader->syntax.separator && !stream_ended(reader->stream))
        expect_stated_paths(rules, reader);
    const TextList *columns = &reader->columns;
    if (!find_named_columns(layout, columns, error) || !find_roles(layout, reader, error) ||
        !study_values(layout, reader, error))
        return error_prefix(error, "%s", reader->name);
    if (layout->roles[ROLE_SECONDS] != NO_COLUMN)
        layout->per_second = layout_per_second(columns->items[layout->roles[ROLE_SECONDS]]);
    return true;
}

void layout_free(Layout *layout)
{
    free(layout->conditions);
}
