#include "unit/unit.h"

#include "base/memory.h"
#include "data/counts/filter.h"

static Filter parsed(const char *terms)
{
    Filter filter = FILTER_DEFAULT;
    Error error;
    if (!filter_parse(&filter, terms, &error))
        fail_msg("%s", error.message);
    return filter;
}

TEST(until_takes_in_its_whole_day)
{
    const Filter filter = parsed("since=2026-03-01 until=2026-03-01");
    assert_int_equal(filter.since, calendar_date(2026, 3, 1));
    assert_int_equal(filter.until, calendar_date(2026, 3, 2));
}

TEST(a_description_reads_back_as_itself)
{
    const char *const texts[] = {
        "",
        "since=2026-03-01 until=2026-03-31T12:30:00 attempt=2..5 aid=any count-quits=yes",
        "attempt=3.. cohort=2026-01-01..2026-01-31 unit=seconds churn-days=14",
        "attempt=1 cohort=\"country:United States\" group=a\\\"b",
        "cohort=..2026-01-31",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const Filter filter = parsed(texts[i]);
        char *text = filter_describe(&filter);
        assert_string_equal(text, texts[i]);
        assert_int_equal(filter_equal(&filter, &FILTER_DEFAULT), i == 0);
        free(text);
    }
}

TEST(an_empty_value_resets_its_key)
{
    const Filter filter = parsed("aid=any cohort=a:b attempt=2 churn-days=3 since=2026-01-01 "
                                 "aid= cohort= attempt= churn-days= since=");
    assert_true(filter_equal(&filter, &FILTER_DEFAULT));
}

TEST(a_bad_term_is_explained_and_changes_nothing)
{
    const char *const cases[][2] = {
        {"aid=any sinse=2026-01-01", "the nearest is 'since'"},
        {"since=March", "since needs a date"},
        {"attempt=5..2", "attempt needs"},
        {"attempt=1.5", "attempt needs"},
        {"cohort=whales", "ATTRIBUTE:VALUE"},
        {"since=2026-02-01 until=2026-01-31", "later than until"},
        {"hard", "not KEY=VALUE"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Filter filter = FILTER_DEFAULT;
        Error error;
        assert_false(filter_parse(&filter, cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
        assert_true(filter_equal(&filter, &FILTER_DEFAULT));
    }
}

RUN_TESTS(cmocka_unit_test(until_takes_in_its_whole_day),
          cmocka_unit_test(a_description_reads_back_as_itself),
          cmocka_unit_test(an_empty_value_resets_its_key),
          cmocka_unit_test(a_bad_term_is_explained_and_changes_nothing))
