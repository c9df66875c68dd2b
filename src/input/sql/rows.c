#include "input/sql/rows.h"

#include "base/memory.h"
#include "input/rows/parser.h"
#include "input/text/timestamp.h"

#define NUMBER "^[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9][0-9]?)?$"
#define NEXT_LINE "\n      "

const char *sql_role(Sql *sql, Role role)
{
    return role == ROLE_GROUP ? sql_name(sql, role_name(role)) : role_name(role);
}

static const char *null_spellings(Sql *sql)
{
    TextList spellings = {0};
    list_add(&spellings, "%s", "");
    for (const char *const *spelling = NULL_SPELLINGS; *spelling; spelling++)
        list_add(&spellings, "%s", *spelling);
    const char *list = sql_strings(sql, &spellings);
    list_free(&spellings);
    return list;
}

/* As id_plain. */
static const char *plain_id(Sql *sql, const char *text)
{
    return sql_piece(sql, "CASE WHEN %s" NEXT_LINE "THEN %s ELSE %s END",
                     sql_matches(sql, text, "^[0-9]+[.,](00?|0000+)$"),
                     sql_without(sql, text, "[.,]0+$"), text);
}

static const char *condition_text(Sql *sql, const RawTable *table, const Condition *condition)
{
    const int column = columns_find(&table->columns, condition->column);
    const char *text =
        sql_as_text(sql, column == NO_COLUMN ? condition->column : table->columns.items[column]);
    const char *values = sql_strings(sql, &condition->values);
    const char *test = sql_piece(sql, "%s IN %s", text, values);
    bool numbers = false, nulls = false;
    for (size_t i = 0; i < condition->values.count; i++) {
        const char *value = condition->values.items[i];
        nulls |= !*value;
        numbers |= *value && !value[strspn(value, "0123456789")];
    }
    if (numbers)
        test = sql_piece(sql, "%s" NEXT_LINE "OR %s IN %s", test, plain_id(sql, text), values);
    if (nulls)
        test = sql_piece(sql, "%s" NEXT_LINE "OR %s IN %s", test, text, null_spellings(sql));
    return sql_piece(sql, "%s(%s)", condition->negated ? "NOT " : "", test);
}

typedef const char *Expression(Sql *sql, const RawTable *table, Role role);

static void add_select(Sql *sql, const RawTable *table, Expression *expression)
{
    const char *lead = "  SELECT\n    ";
    for (Role role = 0; role < ROLE_NONE; role++) {
        if (raw_has(table, role)) {
            sql_add(sql, "%s%s AS %s", lead, expression(sql, table, role), sql_role(sql, role));
            lead = ",\n    ";
        }
    }
}

static const char *as_text(Sql *sql, const RawTable *table, Role role)
{
    const Join *join = &table->join;
    if (!join->count || table->roles[role] != join->column)
        return sql_as_text(sql, table->columns.items[table->roles[role]]);
    const char *parts = "':'";
    for (size_t i = 0; i < join->count; i++) {
        const char *part = sql_as_text(sql, table->columns.items[join->parts[i]]);
        parts = sql_piece(sql, "%s," NEXT_LINE "CASE WHEN %s NOT IN %s THEN %s END", parts, part,
                          null_spellings(sql), plain_id(sql, part));
    }
    return sql_piece(sql, "concat_ws(%s)", parts);
}

static const char *stated_outcomes(Sql *sql, const Outcomes *outcomes)
{
    const char *cases = "";
    for (OutcomeMeaning meaning = MEANS_FAIL; meaning < MEANS_START; meaning++)
        for (size_t i = 0; i < outcomes->stated[meaning].count; i++)
            cases = sql_piece(sql,
                              "%sWHEN lower(%s) IN (lower(outcome), lower(%s)) THEN '%s'" NEXT_LINE,
                              cases, sql_string(sql, outcomes->stated[meaning].items[i]),
                              sql_without(sql, "outcome", "[.,]0+$"), meaning_name(meaning));
    return cases;
}

static const char *outcome_value(Sql *sql, const Outcomes *outcomes)
{
    const char *key = sql_without(sql, "lower(outcome)", "[-_ .:!]");
    const char *cases = sql_piece(sql, "%sWHEN %s THEN 'win'" NEXT_LINE "WHEN %s THEN 'fail'",
                                  stated_outcomes(sql, outcomes),
                                  sql_matches(sql, "outcome", "^1([.,](00?|0000+))?$"),
                                  sql_matches(sql, "outcome", "^0([.,](00?|0000+))?$"));
    for (OutcomeMeaning meaning = MEANS_FAIL; meaning < MEANS_UNKNOWN; meaning++) {
        TextList keys = {0};
        outcomes_usual(meaning, &keys);
        cases = sql_piece(sql, "%s" NEXT_LINE "WHEN %s IN\n        %s THEN '%s'", cases, key,
                          sql_strings(sql, &keys), meaning_name(meaning));
        list_free(&keys);
    }
    return sql_piece(sql, "CASE" NEXT_LINE "%s" NEXT_LINE "ELSE 'unknown' END", cases);
}

static const char *time_cases(Sql *sql)
{
    const char *number = sql_as_number(sql, "time");
    const char *packed = "concat_ws('-', substr(time, 1, 4), substr(time, 5, 2), substr(time, 7))";
    const char *date = "^[0-9]{4}-[0-9]{2}-[0-9]{2}", *clock = "[T ][0-9]{2}:[0-9:.]+";
    const char *zone = " ?(Z|UTC|GMT|[-+][0-9:]+)$";
    const struct {
        const char *pattern, *zoned;
    } forms[] = {
        {"^(199|20[0-9])[0-9](0[1-9]|1[0-2])[0-3][0-9]$",
         sql_piece(sql, "%s || ' 00:00:00+00:00'", packed)},
        {sql_piece(sql, "%s$", date), "time || ' 00:00:00+00:00'"},
        {sql_piece(sql, "%s%s$", date, clock), "time || '+00:00'"},
        {sql_piece(sql, "%s%s%s", date, clock, zone), "time"},
    };
    const char *cases = "";
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        cases = sql_piece(sql, "%sWHEN %s" NEXT_LINE "  THEN %s" NEXT_LINE, cases,
                          sql_matches(sql, "time", forms[i].pattern),
                          sql_as_epoch(sql, forms[i].zoned));
    return sql_piece(sql,
                     "%sWHEN %s" NEXT_LINE "  THEN %s / CASE" NEXT_LINE
                     "    WHEN %s < %g THEN 1" NEXT_LINE "    WHEN %s < %g THEN 1e3" NEXT_LINE
                     "    WHEN %s < %g THEN 1e6 ELSE 1e9 END",
                     cases, sql_matches(sql, "time", NUMBER), number, number, EPOCH_SECONDS_BELOW,
                     number, EPOCH_MILLISECONDS_BELOW, number, EPOCH_MICROSECONDS_BELOW);
}

/* As number_of_items, but only whether there are any. */
static const char *booster_cases(Sql *sql)
{
    char pattern[] = "^(([^,]*:)?([0.]* " NO_ITEM ")(,|$))*$";
    for (char *space; (space = strchr(pattern, ' '));)
        *space = '|';
    const char *items =
        sql_without(sql, "translate(lower(boosters), chr(59) || '|=', ',,:')", "[^a-z0-9,:.]");
    return sql_piece(sql, NEXT_LINE "WHEN %s THEN -1" NEXT_LINE "WHEN %s THEN 0" NEXT_LINE "ELSE 1",
                     sql_matches(sql, "boosters", "^#|[:=] *-"), sql_matches(sql, items, pattern));
}

/* -1 for what is no number. */
static const char *number_cases(Sql *sql, const RawTable *table, Role role)
{
    const char *name = role_name(role);
    const int per =
        role == ROLE_SECONDS ? layout_per_second(table->columns.items[table->roles[role]]) : 1;
    const char *rest = NEXT_LINE "ELSE -1";
    if (role == ROLE_BOOSTERS)
        rest = booster_cases(sql);
    if (role == ROLE_EXTRA_MOVES)
        rest = NEXT_LINE "WHEN lower(extra_moves) IN ('true', 't', 'yes', 'y') THEN 1" NEXT_LINE
                         "WHEN lower(extra_moves) IN ('false', 'f', 'no', 'n') THEN 0 ELSE -1";
    return sql_piece(sql, "WHEN %s" NEXT_LINE "  THEN %s%s%s", sql_matches(sql, name, NUMBER),
                     sql_as_number(sql, name), per > 1 ? sql_piece(sql, " / %d", per) : "", rest);
}

static const char *as_value(Sql *sql, const RawTable *table, Role role)
{
    const char *name = sql_role(sql, role), *cases;
    if (role == ROLE_OUTCOME)
        return outcome_value(sql, &table->rules->outcomes);
    if (role == ROLE_TIME)
        cases = sql_piece(sql, "%s" NEXT_LINE "ELSE -1", time_cases(sql));
    else if (role_range(role).most)
        cases = number_cases(sql, table, role);
    else if (role == ROLE_LEVEL)
        cases = sql_piece(sql, "WHEN %s THEN %s" NEXT_LINE "ELSE %s",
                          sql_matches(sql, "lower(level)", "^level[-_ ]?[0-9]+$"),
                          sql_without(sql, "level", "^[^0-9]+"), plain_id(sql, name));
    else
        cases = sql_piece(sql, "ELSE %s", plain_id(sql, name));
    return sql_piece(sql, "CASE" NEXT_LINE "WHEN %s IN %s THEN NULL" NEXT_LINE "%s END", name,
                     null_spellings(sql), cases);
}

static void add_faults(Sql *sql, const RawTable *table)
{
    sql_add(sql, "    WHEN outcome = 'unknown' THEN 'outcome is missing or unknown'\n"
                 "    WHEN level IS NULL THEN 'level is missing'\n");
    for (Role role = 0; role < ROLE_NONE; role++) {
        const RoleRange range = role_range(role);
        const char *name = role_name(role);
        if (raw_has(table, role) && range.most)
            sql_add(sql, "    WHEN %s NOT BETWEEN 0 AND %d%s\n      THEN '%s is impossible'\n",
                    name, range.most,
                    range.scale ? "" : sql_piece(sql, " OR %s <> floor(%s)", name, name), name);
    }
    if (raw_has(table, ROLE_TIME))
        sql_add(sql, "    WHEN time < 0 THEN 'time cannot be read'\n");
    if (raw_has(table, ROLE_MOVES_LEFT) && raw_has(table, ROLE_MOVE_LIMIT))
        sql_add(sql,
                "    WHEN %smove_limit > 0 AND moves_left > move_limit%s\n"
                "      THEN 'more moves left than the limit'\n",
                raw_has(table, ROLE_MOVES_USED) ? "moves_used IS NULL AND " : "",
                raw_has(table, ROLE_EXTRA_MOVES) ? " + coalesce(extra_moves, 0)" : "");
}

void sql_add_judged_rows(Sql *sql, const RawTable *table)
{
    const Where *where = &table->rules->where;
    sql_add(sql, "WITH as_text AS (\n");
    add_select(sql, table, as_text);
    sql_add(sql, "\n  FROM %s\n", sql_table(sql, table->name));
    for (size_t i = 0; i < where->count; i++)
        sql_add(sql, "  %s %s\n", i ? "  AND" : "WHERE",
                condition_text(sql, table, &where->conditions[i]));
    sql_add(sql, "), as_values AS (\n");
    add_select(sql, table, as_value);
    sql_add(sql, "\n  FROM as_text\n), judged AS (\n  SELECT *, CASE\n");
    add_faults(sql, table);
    sql_add(sql, "  END AS fault\n  FROM as_values\n  WHERE outcome <> 'start'\n)");
}
