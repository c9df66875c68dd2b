#include "input/sql/rows.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "input/rows/values.h"
#include "input/sql/time.h"

/* As cell_spells_error. */
#define ERROR_PATTERN                                                                              \
    "^(#.+[!?#]|#(NV|N/D|N/B|N[.]D[.]|Н/Д|YOK|DIV/0|NUM|VALUE|REF|NAME|ERROR)|Err:.*)$"

/* What key_of drops: ASCII but for letters, digits and the per cent sign. */
#define PUNCTUATION "[ -$&-/:-@\\[-`{-~]"

const char *sql_role(Sql *sql, Role role)
{
    return role == ROLE_GROUP ? sql_name(sql, role_name(role)) : role_name(role);
}

static const char *spellings_of(Sql *sql, const char *const *spelling)
{
    TextList spellings = {0};
    list_add(&spellings, "%s", "");
    for (; *spelling; spelling++)
        list_add(&spellings, "%s", *spelling);
    const char *list = sql_strings(sql, &spellings);
    list_free(&spellings);
    return list;
}

static const char *null_spellings(Sql *sql)
{
    return spellings_of(sql, NULL_SPELLINGS);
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
    const char *text = raw_text(sql, table, condition->column, true);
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

static void add_select(Sql *sql, const RawTable *table, Expression *expression, const char *place)
{
    const char *lead = "  SELECT\n    ";
    for (Role role = 0; role < ROLE_NONE; role++) {
        if (raw_has(table, role)) {
            sql_add(sql, "%s%s AS %s", lead, expression(sql, table, role), sql_role(sql, role));
            lead = ",\n    ";
        }
    }
    if (raw_has(table, ROLE_PLAYER))
        sql_add(sql, "%s%s AS logged", lead, place);
}

static const char *as_text(Sql *sql, const RawTable *table, Role role)
{
    const Join *join = &table->join;
    if (role == ROLE_TIME && table->date != NO_COLUMN) {
        const char *clock = raw_text(sql, table, table->columns.items[table->roles[role]], true);
        return sql_piece(sql, "CASE WHEN %s IN %s THEN ''" NEXT_LINE "ELSE %s || ' ' || %s END",
                         clock, null_spellings(sql),
                         raw_text(sql, table, table->columns.items[table->date], true), clock);
    }
    if (!join->count || table->roles[role] != join->column)
        return raw_text(sql, table, table->columns.items[table->roles[role]], role == ROLE_TIME);
    const char *parts = "':'";
    for (size_t i = 0; i < join->count; i++) {
        const char *part = raw_text(sql, table, table->columns.items[join->parts[i]], false);
        parts = sql_piece(sql, "%s," NEXT_LINE "CASE WHEN %s NOT IN %s THEN %s END", parts, part,
                          null_spellings(sql), plain_id(sql, part));
    }
    return sql_piece(sql, "concat_ws(%s)", parts);
}

/* As cell_narrow. */
static const char *as_narrow(Sql *sql, const RawTable *table, Role role)
{
    (void)table;
    const char *name = sql_role(sql, role);
    const char *narrow = sql_piece(sql, "translate(%s, wide_forms, narrow_forms)", name);
    return sql_piece(
        sql, "CASE WHEN %s THEN %s" NEXT_LINE "WHEN %s" NEXT_LINE "THEN trim(%s) ELSE %s END",
        sql_matches(sql, name, "^[ -~]*$"), name, sql_matches(sql, narrow, "^[ -~]*$"), narrow,
        name);
}

/* A semicolon would end the statement for some clients, so that one form is left out. */
static void add_wide_forms(Sql *sql)
{
    Buffer wide = {0}, narrow = {0};
    for (const WideForms *forms = WIDE_FORMS; forms->count; forms++)
        for (int i = 0; i < forms->count; i++) {
            char bytes[4], ascii = (char)(forms->ascii + forms->step * i);
            if (ascii == ';')
                continue;
            buffer_add(&wide, bytes, text_encode(forms->first + i, bytes));
            buffer_add(&narrow, &ascii, 1);
        }
    sql_add(sql, ",\n    %s AS wide_forms,\n    %s AS narrow_forms", sql_string(sql, wide.bytes),
            sql_string(sql, narrow.bytes));
    buffer_free(&wide);
    buffer_free(&narrow);
}

/* As number_parse: a mark before groups of three digits parts thousands, unless it is the decimal
 * mark. Any other comma is a decimal one. */
static const char *plain_number(Sql *sql, const char *text, Decimal decimal)
{
    const char mark = decimal == DECIMAL_COMMA ? '.' : ',';
    const char *grouped = sql_piece(sql, "^[1-9][0-9]{0,2}([%c ][0-9]{3})+([.,][0-9]+)?$", mark);
    return sql_piece(sql,
                     "CASE WHEN %s" NEXT_LINE "THEN replace(%s, ',', '.')" NEXT_LINE
                     "WHEN %s THEN replace(%s, ',', '.') ELSE %s END",
                     sql_matches(sql, text, grouped),
                     sql_without(sql, text, sql_piece(sql, "[%c ]", mark)),
                     sql_matches(sql, text, "^[-+]?[0-9]*,[0-9]+ ?%?$"), text, text);
}

/* Each role's text in the one spelling that the next step reads. */
static const char *as_spelt(Sql *sql, const RawTable *table, Role role)
{
    const char *name = sql_role(sql, role);
    const char *missing = sql_piece(sql, "%s IN %s", name, null_spellings(sql));
    const char *spelt = name;
    if (role == ROLE_OUTCOME)
        return sql_lower(sql, name);
    if (role == ROLE_TIME) {
        spelt = sql_iso_time(sql, name, table->time_format);
    } else if (ROLE_RANGES[role].most) {
        spelt = sql_lower(sql, plain_number(sql, name, table->decimal));
    } else {
        missing =
            sql_piece(sql, "%s" NEXT_LINE "OR %s", missing, sql_matches(sql, name, ERROR_PATTERN));
    }
    if (role == ROLE_PLAYER || role == ROLE_LEVEL)
        missing = sql_piece(sql, "%s" NEXT_LINE "OR %s IN %s", missing, name,
                            spellings_of(sql, NOBODY_SPELLINGS));
    return sql_piece(sql, "CASE WHEN %s THEN NULL" NEXT_LINE "ELSE %s END", missing, spelt);
}

static const char *stated_outcomes(Sql *sql, const Outcomes *outcomes)
{
    const char *cases = "";
    for (OutcomeMeaning meaning = MEANS_FAIL; meaning < MEANS_START; meaning++)
        for (size_t i = 0; i < outcomes->stated[meaning].count; i++)
            cases = sql_piece(sql, "%sWHEN %s IN (outcome, %s) THEN '%s'" NEXT_LINE, cases,
                              sql_lower(sql, sql_string(sql, outcomes->stated[meaning].items[i])),
                              plain_id(sql, "outcome"), meaning_name(meaning));
    return cases;
}

static const char *outcome_value(Sql *sql, const Outcomes *outcomes)
{
    const char *key = sql_without(sql, "outcome", PUNCTUATION);
    const char *cases = sql_piece(
        sql,
        "%sWHEN %s THEN 'win'" NEXT_LINE "WHEN %s THEN 'fail'" NEXT_LINE
        "WHEN outcome = %s THEN 'unknown'",
        stated_outcomes(sql, outcomes), sql_matches(sql, "outcome", "^1([.,](00?|0000+))?$"),
        sql_matches(sql, "outcome", "^0([.,](00?|0000+))?$"), sql_string(sql, "\\n"));
    for (OutcomeMeaning meaning = MEANS_FAIL; meaning < MEANS_UNKNOWN; meaning++) {
        TextList keys = {0};
        outcomes_usual(meaning, &keys);
        cases = sql_piece(sql, "%s" NEXT_LINE "WHEN %s IN\n        %s THEN '%s'", cases, key,
                          sql_strings(sql, &keys), meaning_name(meaning));
        list_free(&keys);
    }
    return sql_piece(sql, "CASE" NEXT_LINE "%s" NEXT_LINE "ELSE 'unknown' END", cases);
}

/* Words parted by spaces, as a pattern's choices. */
static const char *any_of(Sql *sql, const char *words)
{
    char *choices = text_copy(words);
    for (char *space; (space = strchr(choices, ' '));)
        *space = '|';
    const char *pattern = sql_piece(sql, "%s", choices);
    free(choices);
    return pattern;
}

/* As number_of_items, but only whether there are any. An item's name goes first, then what wraps
 * its amount. */
static const char *booster_cases(Sql *sql, const char *name)
{
    const char *none = sql_piece(sql, "^(([0.]*|%s)(,|$))*$", any_of(sql, NO_ITEM));
    const char *amount = sql_piece(sql, "[{,][ \"']*(%s)[ \"']*[:=]", any_of(sql, AMOUNT_KEYS));
    const char *some = sql_piece(sql, "%s[ \"']*(0*[1-9]|true)", amount);
    const char *amounts =
        sql_without(sql, sql_piece(sql, "translate(%s, chr(59) || '|=>', ',,::')", name),
                    "[^,]*:|[ \"'\\[\\]{}]");
    return sql_piece(
        sql,
        NEXT_LINE "WHEN %s THEN 1" NEXT_LINE "WHEN %s THEN 0" NEXT_LINE "WHEN %s THEN -1" NEXT_LINE
                  "WHEN %s THEN 0" NEXT_LINE "ELSE 1",
        sql_matches(sql, name, some), sql_matches(sql, name, amount),
        sql_matches(sql, amounts, "(^|,)(#|(-0*[1-9][0-9]*|-?[0-9]*[.]0*[1-9][0-9]*)(,|$))"),
        sql_matches(sql, sql_without(sql, amounts, "[!-$&-+/<-@\\\\^-`~-]"), none));
}

/* -1 for what is no number. */
static const char *number_cases(Sql *sql, const RawTable *table, Role role)
{
    const char *name = role_name(role);
    const int per = role == ROLE_SECONDS
                        ? layout_per_second(table->columns.items[table->roles[role]])
                    : role == ROLE_MOVES_LEFT_SHARE ? table->whole_share
                                                    : 1;
    const char *rest = NEXT_LINE "ELSE -1";
    if (role_is_boosters(role))
        rest = booster_cases(sql, name);
    if (role == ROLE_EXTRA_MOVES || role == ROLE_REPLAY)
        rest = sql_piece(sql,
                         NEXT_LINE "WHEN %s IN ('true', 't', 'yes', 'y') THEN 1" NEXT_LINE
                                   "WHEN %s IN ('false', 'f', 'no', 'n') THEN 0 ELSE -1",
                         name, name);
    if (role == ROLE_MOVES_LEFT_SHARE)
        rest = sql_piece(sql, NEXT_LINE "WHEN %s THEN %s / 100 ELSE -1",
                         sql_matches(sql, name, "^[0-9]+([.][0-9]+)? ?%$"),
                         sql_as_number(sql, sql_without(sql, name, "[ %]")));
    return sql_piece(sql, "WHEN %s" NEXT_LINE "  THEN %s%s%s",
                     sql_matches(sql, name, NUMBER_PATTERN), sql_as_number(sql, name),
                     per > 1 ? sql_piece(sql, " / %d", per) : "", rest);
}

static const char *as_value(Sql *sql, const RawTable *table, Role role)
{
    const char *name = sql_role(sql, role), *cases;
    if (role == ROLE_OUTCOME)
        return outcome_value(sql, &table->rules->outcomes);
    if (role == ROLE_TIME)
        cases = sql_time_cases(sql, table->rules->config->time_format);
    else if (ROLE_RANGES[role].most)
        cases = number_cases(sql, table, role);
    else if (role == ROLE_LEVEL)
        cases = sql_piece(sql, "WHEN %s THEN %s" NEXT_LINE "ELSE %s",
                          sql_matches(sql, "lower(level)", "^level[-_ ]?[0-9]+$"),
                          sql_without(sql, "level", "^[^0-9]+"), plain_id(sql, name));
    else
        return plain_id(sql, name);
    return sql_piece(sql, "CASE" NEXT_LINE "WHEN %s IS NULL THEN NULL" NEXT_LINE "%s END", name,
                     cases);
}

static void add_faults(Sql *sql, const RawTable *table)
{
    sql_add(sql, "    WHEN outcome = 'unknown' THEN 'outcome is missing or unknown'\n"
                 "    WHEN level IS NULL THEN 'level is missing'\n");
    for (Role role = 0; role < ROLE_NONE; role++) {
        const RoleRange range = ROLE_RANGES[role];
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

static const char *wanted_rows(Sql *sql, const RawTable *table)
{
    const Where *where = &table->rules->where;
    const char *rows = sql_table(sql, table->name);
    for (size_t i = 0; i < where->count; i++)
        rows = sql_piece(sql, "%s\n  %s %s", rows, i ? "  AND" : "WHERE",
                         condition_text(sql, table, &where->conditions[i]));
    return rows;
}

void sql_add_judged_rows(Sql *sql, const RawTable *table)
{
    sql->from = wanted_rows(sql, table);
    sql->step = "as_text";
    sql_add(sql, "WITH as_text AS (\n");
    add_select(sql, table, as_text, sql_row_place(sql));
    add_wide_forms(sql);
    sql_next_step(sql, "narrowed");
    add_select(sql, table, as_narrow, "logged");
    sql_next_step(sql, "spelt");
    add_select(sql, table, as_spelt, "logged");
    if (raw_has(table, ROLE_TIME))
        sql_add_time_parts(sql);
    sql_next_step(sql, "as_values");
    add_select(sql, table, as_value, "logged");
    sql_next_step(sql, "judged");
    sql_add(sql, "  SELECT *, CASE\n");
    add_faults(sql, table);
    sql_add(sql, "  END AS fault\n  FROM as_values\n  WHERE outcome <> 'start'\n)");
}
