#include "unit/unit.h"

#include <locale.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/calendar.h"
#include "base/list.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/progress.h"
#include "base/random.h"
#include "base/stats.h"

TEST(errors_hold_no_control_characters)
{
    Error error;
    assert_false(error_set(&error, ERROR_DATA, "bad '%s'\nsecond line", "\033[2J\xc2\x9b\xff"));
    assert_false(error_prefix(&error, "a.csv:%d", 7));
    assert_string_equal(error.message, "a.csv:7: bad '?[2J?\?\?'\nsecond line");
    assert_int_equal(error.kind, ERROR_DATA);
}

TEST(utf8_round_trips_and_malformed_bytes_are_single)
{
    for (uint32_t code = 1; code <= 0x10ffff; code += 1 + code / 50) {
        char bytes[5] = {0};
        const int length = text_encode(code, bytes);
        const char *at = bytes;
        const bool surrogate = code >= 0xd800 && code <= 0xdfff;
        assert_int_equal(text_next(&at), surrogate ? TEXT_INVALID : code);
        assert_int_equal(at - bytes, surrogate ? 1 : length);
    }
    const char *overlong = "\xe0\x80\xaf", *cut = "\xe2\x82";
    assert_int_equal(text_next(&overlong), TEXT_INVALID);
    assert_int_equal(text_next(&cut), TEXT_INVALID);
}

TEST(width_counts_columns)
{
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        skip();
    assert_int_equal(text_width("関卡7"), 5);
    assert_int_equal(text_width("e\xcc\x81"), 1);
}

TEST(ids_sort_naturally)
{
    const char *sorted[] = {"", "02", "2", "2b", "10", "99999999999999999999999", "a9", "a10", "b"};
    for (size_t i = 0; i < COUNT_OF(sorted); i++) {
        for (size_t j = 0; j < COUNT_OF(sorted); j++) {
            const int order = text_compare_natural(sorted[i], sorted[j]);
            assert_int_equal((order > 0) - (order < 0), (i > j) - (i < j));
        }
    }
}

TEST(numbers_are_read_whole_and_written_in_thousands)
{
    double number;
    assert_true(text_to_number("1.5e3", &number));
    assert_near(number, 1500, 0);
    const char *refused[] = {"", "1,5", "3 moves", "nan", "inf", "1e999", "0x10"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_false(text_to_number(refused[i], &number));
    assert_string_equal(text_count(-123456).text, "-123,456");
    assert_string_equal(text_counted(1, "level").text, "1 level");
    assert_string_equal(text_counted(1000, "level").text, "1,000 levels");
    assert_string_equal(text_percent(NAN).text, "-");
    assert_string_equal(text_fixed(-0.004, 2).text, "0.00");
    assert_string_equal(text_fixed(-0.006, 2).text, "-0.01");
    assert_string_equal(text_change(0.04, 1).text, "0.0");
    assert_string_equal(text_change(0.06, 1).text, "+0.1");
}

TEST(a_split_list_is_trimmed)
{
    TextList list = {0};
    list_split(&list, " a b ,, c,", ",");
    assert_int_equal(list.count, 2);
    assert_true(list_has(&list, "a b") && list_has(&list, "c"));
    char *joined = list_join(&list, "; ");
    assert_string_equal(joined, "a b; c");
    free(joined);
    list_free(&list);
}

TEST(a_cursor_never_reads_past_its_bytes)
{
    Cursor cursor = {"abcdef", 6, false};
    uint32_t word;
    cursor_read(&cursor, &word, sizeof word);
    assert_false(cursor.failed);
    assert_null(cursor_array(&cursor, SIZE_MAX / 2, 4));
    cursor_read(&cursor, &word, sizeof word);
    assert_true(cursor.failed);
    assert_int_equal(word, 0);
}

TEST(dates_agree_with_the_c_library)
{
    for (time_t at = -86400LL * 25000; at < 86400LL * 50000; at += 86400 * 17 + 3607) {
        const Time time = at * TIME_SECOND;
        assert_int_equal(calendar_parse(calendar_format_time(time).text), time);
    }
    assert_int_equal(calendar_parse("2026-01-01T01:30:00.25+01:30"), 1767225600250);
    assert_int_equal(calendar_parse("2026-01-01 00:00:00 UTC"), 1767225600000);
    const char *refused[] = {"2026-02-29", "2026-1-5", "2026-01-01 25:00", "2026-01-01 10:00 CST",
                             "20"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_int_equal(calendar_parse(refused[i]), TIME_NONE);
}

/* The expected values are SciPy's. */
TEST(statistics_skip_nan_and_share_ranks)
{
    const double x[] = {3, 1, 4, 1, NAN, 5, 9, 2}, y[] = {2, 7, 1, 8, 5, 2, 8, 1};
    assert_near(stats_variance(x, 8), 7.9523809524, 1e-9);
    assert_near(stats_quantile(x, 8, 0.9), 6.6, 1e-9);
    assert_near(stats_pearson(x, y, 8), 0.096114173708, 1e-9);
    assert_near(stats_spearman(x, y, 8), -0.08334762599, 1e-9);
    assert_near(stats_wilson(3, 20, Z_95).low, 0.052368745896, 1e-9);
    assert_near(stats_wilson(3, 20, Z_95).high, 0.36041886474, 1e-9);
    assert_true(isnan(stats_pearson(x, (double[]){1, 1, 1}, 3)));

    double means[8];
    stats_moving_mean(x, 8, 4, means);
    assert_near(means[0], 2, 1e-12);
    assert_near(means[4], 10.0 / 3, 1e-12);
}

TEST(draws_follow_their_distributions)
{
    enum { DRAWS = 100000 };
    static double draws[DRAWS];
    Random random = random_stream(1, 2, 3);
    for (int i = 0; i < DRAWS; i++)
        draws[i] = random_normal(&random);
    assert_near(stats_quantile(draws, DRAWS, 0.025), -Z_95, 0.03);
    assert_near(stats_variance(draws, DRAWS), 1, 0.02);
    const double shapes[] = {0.4, 6};
    for (size_t s = 0; s < COUNT_OF(shapes); s++) {
        for (int i = 0; i < DRAWS; i++)
            draws[i] = random_gamma(&random, shapes[s]);
        assert_near(stats_mean(draws, DRAWS) / shapes[s], 1, 0.02);
        assert_near(stats_variance(draws, DRAWS) / shapes[s], 1, 0.05);
    }
}

TEST(cancelling_reaches_a_step)
{
    Progress whole = {0}, step = {.outer = &whole};
    Error error;
    progress_begin(&step, "Testing", 4);
    assert_true(progress_advance(&step, 1));
    assert_near(progress_fraction(&step), 0.25, 0);
    progress_cancel(&whole);
    assert_false(progress_check(&step, &error));
    assert_int_equal(error.kind, ERROR_CANCELLED);
}

TEST(a_file_changes_only_when_committed)
{
    char path[] = "/tmp/levelscope-test-XXXXXX";
    close(mkstemp(path));
    Output output;
    Error error;
    struct stat status;
    for (int commit = 0; commit < 2; commit++) {
        assert_true(output_open(&output, path, &error));
        fputs("whole", output.stream);
        if (commit)
            assert_true(output_commit(&output, &error));
        else
            output_abandon(&output);
        assert_int_equal(stat(path, &status), 0);
        assert_int_equal(status.st_size, commit ? 5 : 0);
        assert_int_equal(status.st_mode & 0777, 0600);
    }
    unlink(path);
    assert_false(output_open(&output, "/no/such/folder/file", &error));
    assert_contains(error.message, "/no/such/folder/file: No such file");
}

RUN_TESTS(cmocka_unit_test(errors_hold_no_control_characters),
          cmocka_unit_test(utf8_round_trips_and_malformed_bytes_are_single),
          cmocka_unit_test(width_counts_columns), cmocka_unit_test(ids_sort_naturally),
          cmocka_unit_test(numbers_are_read_whole_and_written_in_thousands),
          cmocka_unit_test(a_split_list_is_trimmed),
          cmocka_unit_test(a_cursor_never_reads_past_its_bytes),
          cmocka_unit_test(dates_agree_with_the_c_library),
          cmocka_unit_test(statistics_skip_nan_and_share_ranks),
          cmocka_unit_test(draws_follow_their_distributions),
          cmocka_unit_test(cancelling_reaches_a_step),
          cmocka_unit_test(a_file_changes_only_when_committed))
