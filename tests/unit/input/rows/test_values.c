#include "unit/unit.h"

#include "base/memory.h"
#include "data/rows/ids.h"
#include "input/rows/layout.h"
#include "input/text/timestamp.h"

static const Notation IN_COMMAS = {.customary = DECIMAL_POINT};
static const Notation IN_SEMICOLONS = {.customary = DECIMAL_COMMA};

static void check_number(const char *text, Notation notation, bool whole, NumberStatus status,
                         double expected)
{
    double value;
    assert_int_equal(number_parse(cell_of(text), notation, whole, &value), status);
    if (status == NUMBER_READ || status == NUMBER_PRESUMED)
        assert_near(value, expected, 1e-9);
}

TEST(plain_numbers_need_no_notation)
{
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"12", 12},          {"12.0", 12},           {"12,5", 12.5},           {"-3", -3},
        {"1.500e3", 1500},   {"0,125", 0.125},       {"1234.567", 1234.567},   {"1,234.5", 1234.5},
        {"1.234,5", 1234.5}, {"1,234,567", 1234567}, {"1\u00a0234,5", 1234.5}, {"1'234", 1234},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_number(cases[i].text, IN_COMMAS, true, NUMBER_READ, cases[i].value);
        check_number(cases[i].text, IN_SEMICOLONS, false, NUMBER_READ, cases[i].value);
    }
    static const char *const wrong[] = {"", "x", "1,23,4", "1.2.3", "12 3", "0x10", "inf", "1e999"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        check_number(wrong[i], IN_COMMAS, false, NUMBER_INVALID, 0);
}

TEST(three_digits_after_a_mark_are_never_guessed_silently)
{
    check_number("1,234", IN_COMMAS, true, NUMBER_PRESUMED, 1234);
    check_number("1.234", IN_SEMICOLONS, true, NUMBER_PRESUMED, 1234);
    check_number("1.234", IN_COMMAS, true, NUMBER_AMBIGUOUS, 0);
    check_number("1,000", IN_SEMICOLONS, true, NUMBER_AMBIGUOUS, 0);
    check_number("1,234", IN_COMMAS, false, NUMBER_AMBIGUOUS, 0);
    check_number("1.234", IN_COMMAS, false, NUMBER_READ, 1.234);
    check_number("1.234", (Notation){.known = DECIMAL_COMMA}, true, NUMBER_READ, 1234);
    check_number("1.000", (Notation){.known = DECIMAL_POINT}, true, NUMBER_READ, 1);
    assert_int_equal(number_evidence(cell_of("0,5")), DECIMAL_COMMA);
    assert_int_equal(number_evidence(cell_of("1,234,567")), DECIMAL_POINT);
    assert_int_equal(number_evidence(cell_of("1,234")), DECIMAL_AUTO);
}

TEST(boosters_are_counted_in_any_packing)
{
    static const struct {
        const char *text;
        int count;
    } cases[] = {
        {"magnet:1|toss:0", 1},
        {"magnet:0|toss:0", 0},
        {"magnet=2;toss=3", 5},
        {"magnet", 1},
        {"True", 1},
        {"false", 0},
        {"None", 0},
        {"[ ]", 0},
        {"[\"magnet\", \"toss\"]", 2},
        {"{ \"a\": 0 }", 0},
        {"{\"a\":2,\"b\":1}", 3},
        {"magnet:-1", -1},
        {"#DIV/0!", -1},
        {"magnet:0.0", 0},
        {"3x3_bomb", 1},
        {"no_booster", 0},
        {"undefined", 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(number_of_items(cell_of(cases[i].text)), cases[i].count);
}

static Time time_of(const char *text, const char *format)
{
    Time time;
    assert_int_equal(timestamp_parse(cell_of(text), format, &time), TIMESTAMP_READ);
    return time;
}

TEST(times_in_every_spelling_agree)
{
    const Time moment = INT64_C(1769851815000); /* date -ud '2026-01-31 09:30:15' +%s */
    static const char *const same[] = {
        "2026-01-31 09:30:15",       "2026-01-31T09:30:15Z", "2026-01-31 09:30:15 UTC",
        "2026-01-31T15:00:15+05:30", "1769851815",           "1769851815000",
        "1769851815000000",          "1769851815000000000",  "1.769851815e+12",
        "2026/01/31 9:30:15",        "31 Jan 2026 09:30:15", "31.01.2026 09:30:15",
        "1/31/2026 9:30:15 AM",
    };
    for (size_t i = 0; i < COUNT_OF(same); i++)
        assert_int_equal(time_of(same[i], NULL), moment);
    assert_int_equal(time_of("1769851815.25", NULL), moment + 250);
    assert_int_equal(time_of("20260131", NULL), calendar_date(2026, 1, 31));
    assert_int_equal(time_of("46053.5", "serial"), calendar_date(2026, 1, 31) + TIME_DAY / 2);
    assert_int_equal(time_of("31/01/26 10:30:15 +0100", "%d/%m/%y %T %z"), moment);
}

TEST(a_day_and_month_that_could_be_swapped_need_a_format)
{
    Time time;
    assert_int_equal(timestamp_parse(cell_of("01/02/2024"), NULL, &time), TIMESTAMP_AMBIGUOUS);
    assert_int_equal(time_of("01/02/2024", "%d/%m/%Y"), calendar_date(2024, 2, 1));
    assert_int_equal(time_of("01/02/2024 0:00", "%m/%d/%Y"), calendar_date(2024, 1, 2));
    static const char *const wrong[] = {"01/02/24", "2026-02-30", "soon", "-5", "1e30"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_int_equal(timestamp_parse(cell_of(wrong[i]), NULL, &time), TIMESTAMP_INVALID);
    assert_int_equal(timestamp_parse(cell_of("1/31/2024"), "%d/%m/%Y", &time), TIMESTAMP_INVALID);
}

TEST(outcomes_are_never_guessed)
{
    TextList terms = {0};
    list_split(&terms, "fail=restarted quit=0 win=2", " ");
    Outcomes outcomes = {0};
    Error error;
    assert_true(outcomes_parse(&outcomes, &terms, &error));
    static const struct {
        const char *text;
        OutcomeMeaning meaning;
    } cases[] = {
        {"1.0", MEANS_WIN},
        {"True", MEANS_WIN},
        {"LevelCompleted", MEANS_WIN},
        {"level_fail", MEANS_FAIL},
        {"Start", MEANS_START},
        {"Restarted", MEANS_FAIL},
        {"0", MEANS_QUIT},
        {"2.0", MEANS_WIN},
        {"-1", MEANS_UNKNOWN},
        {"0.1", MEANS_UNKNOWN},
        {"level_end", MEANS_UNKNOWN},
        {"", MEANS_UNKNOWN},
        {"N/A", MEANS_UNKNOWN},
        {"not_complete", MEANS_UNKNOWN},
        {"level", MEANS_UNKNOWN},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(outcomes_meaning(&outcomes, cell_of(cases[i].text)), cases[i].meaning);
    list_add(&terms, "win=RESTARTED");
    assert_false(outcomes_parse(&outcomes, &terms, &error));
    assert_contains(error.message, "both a fail and a win");
    outcomes_free(&outcomes);
    list_free(&terms);
}

TEST(level_ids_have_one_spelling)
{
    static const char *const cases[][2] = {
        {"20.0", "20"},   {"level_20", "20"}, {"Level 20", "20"},       {"20,00", "20"},
        {"1.10", "1.10"}, {"100", "100"},     {"level_2b", "level_2b"}, {"1.000", "1.000"},
        {"007", "007"},   {".0", ".0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        size_t length = strlen(cases[i][0]);
        const char *id = id_of_level(cases[i][0], &length);
        assert_string_equal(text_label("%.*s", (int)length, id).text, cases[i][1]);
    }
}

/* The roles that the columns get, or the error. */
static void check_roles(FileKind kind, const char *names, const char *stated, const char *expected)
{
    TextList columns = {0}, terms = {0};
    list_split(&columns, names, ",");
    list_split(&terms, stated, ",");
    Mapping mapping;
    int roles[ROLE_NONE];
    Error error;
    Buffer found = {0};
    if (mapping_parse(&mapping, kind, &terms, &error) &&
        mapping_assign(&mapping, &columns, roles, &error)) {
        for (int column = 0; column < (int)columns.count; column++) {
            const Role role = role_in(roles, column);
            buffer_printf(&found, "%s%s", column ? "," : "",
                          role == ROLE_NONE ? "-" : role_name(role));
        }
        assert_string_equal(found.bytes, expected);
    } else {
        assert_contains(error.message, expected);
    }
    buffer_free(&found);
    list_free(&columns);
    list_free(&terms);
}

TEST(columns_get_their_roles)
{
    const FileKind kind = FILE_TELEMETRY;
    check_roles(kind, "User ID,LEVEL,Won,MovesUsed", "", "player,level,outcome,moves_used");
    check_roles(kind, "won,outcome,app_version,order,duration_ms", "", "-,outcome,-,-,seconds");
    check_roles(kind, "event_name,result,event_date,event_timestamp", "", "-,outcome,-,time");
    check_roles(kind, "user.id,event_properties.level,app.version", "", "player,level,-");
    check_roles(kind, "level,stage,time", "level=Stage,time=", "-,level,-");
    check_roles(kind, "attempts,won", "attempt=attempts", "attempt,outcome");
    check_roles(kind, "won,success", "", "both 'won' and 'success' could be the outcome column");
    check_roles(kind, "level,level", "", "two columns are named 'level'");
    check_roles(kind, "level", "moves_usd=x", "the nearest is 'moves_used'");
    check_roles(FILE_LEVELS, "id,moves,order,won", "move_limit=", "level,move_limit,order,-");
}

TEST(conditions_on_one_column_pool_their_values)
{
    TextList terms = {0};
    list_split(&terms, "event=a,b;event=7;build!=", ";");
    Where where = {0};
    Error error;
    assert_true(where_parse(&where, &terms, &error));
    assert_int_equal(where.count, 2);
    assert_true(condition_holds(&where.conditions[0], cell_of("b")));
    assert_true(condition_holds(&where.conditions[0], cell_of("7.0")));
    assert_false(condition_holds(&where.conditions[0], cell_of("ab")));
    assert_false(condition_holds(&where.conditions[0], cell_of("")));
    assert_false(condition_holds(&where.conditions[1], cell_of("NULL")));
    assert_true(condition_holds(&where.conditions[1], cell_of("x")));
    where_free(&where);
    list_free(&terms);
}

TEST(milliseconds_are_told_by_the_name)
{
    assert_int_equal(layout_per_second("duration_ms"), 1000);
    assert_int_equal(layout_per_second("playTimeMs"), 1000);
    assert_int_equal(layout_per_second("Time (ms)"), 1000);
    assert_int_equal(layout_per_second("seconds_on_items"), 1);
    assert_int_equal(layout_per_second("s"), 1);
}

RUN_TESTS(cmocka_unit_test(plain_numbers_need_no_notation),
          cmocka_unit_test(three_digits_after_a_mark_are_never_guessed_silently),
          cmocka_unit_test(boosters_are_counted_in_any_packing),
          cmocka_unit_test(times_in_every_spelling_agree),
          cmocka_unit_test(a_day_and_month_that_could_be_swapped_need_a_format),
          cmocka_unit_test(outcomes_are_never_guessed),
          cmocka_unit_test(level_ids_have_one_spelling), cmocka_unit_test(columns_get_their_roles),
          cmocka_unit_test(conditions_on_one_column_pool_their_values),
          cmocka_unit_test(milliseconds_are_told_by_the_name))
