#include "unit/unit.h"

#include "base/memory.h"
#include "support/sample.h"
#include "tuning/targets.h"

TEST(targets_are_rates_percentages_attempts_or_bands)
{
    static const struct {
        const char *text;
        double low, high;
    } CASES[] = {
        {"0.4", 0.4, 0.4},
        {"40%", 0.4, 0.4},
        {" 2.5 attempts", 0.4, 0.4},
        {"2.5", 0.4, 0.4},
        {"1", 1, 1},
        {"20 attempts", 0.05, 0.05},
        {"35..45%", 0.35, 0.45},
        {"0.3 .. 0.5", 0.3, 0.5},
        {"2..4 attempts", 0.25, 0.5},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Target target;
        Error error;
        assert_true(target_parse(&target, CASES[i].text, &error));
        assert_near(target.low, CASES[i].low, 1e-12);
        assert_near(target.high, CASES[i].high, 1e-12);
    }
}

TEST(what_is_unclear_or_impossible_is_refused)
{
    static const char *const TEXTS[] = {"",    "40",  "0",    "-1",   "120%", "0.5 attempts",
                                        "nan", "inf", "hard", "0.3.."};
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        Target target;
        Error error;
        assert_false(target_parse(&target, TEXTS[i], &error));
        assert_int_equal(error.kind, ERROR_USAGE);
    }
}

/* Levels 1 to 8, without 3. */
static Sample *seven_levels(const char *columns, const char *table)
{
    Sample *sample = sample_new();
    sample_rows(sample, "level outcome", "1 win; 2 win; 4 win; 5 win; 6 win; 7 win; 8 win");
    sample_table(&sample->game.level_table, columns, "%s", table);
    return sample;
}

static void assert_targets(const Slice *slice, const TuningConfig *config, const char *expected,
                           const char *warning)
{
    Error error;
    Targets *targets = targets_build(slice, config, false, &error);
    Buffer text = {0};
    for (uint32_t v = 0; v < slice->version_count; v++)
        buffer_printf(&text, "%s%s", v ? " " : "", target_describe(targets->of[v]).text);
    assert_string_equal(buffer_text(&text), expected);
    assert_int_equal(targets->warnings.count, warning != NULL);
    if (warning)
        assert_contains(targets->warnings.items[0], warning);
    buffer_free(&text);
    targets_free(targets);
}

TEST(the_table_beats_a_band_which_beats_a_pattern)
{
    Sample *sample = seven_levels("level target label", "5 0.11 hard; 6 - Hard");
    const Slice *slice = sample_slice(sample, "");
    TuningConfig config = {0};
    list_split(&config.patterns, "1..7=0.9,0.8 1..7=70%", " ");
    list_add(&config.bands, "hard=20..30%%");
    assert_targets(slice, &config, "90.0% 80.0% 90.0% 11.0% 20.0-30.0% 90.0% -", NULL);
    config.target = text_copy("2 attempts");
    assert_targets(slice, &config, "50.0% 50.0% 50.0% 50.0% 50.0% 50.0% 50.0%", NULL);
    free(config.target);
    list_free(&config.patterns);
    list_free(&config.bands);
    sample_free(sample);
}

TEST(a_column_of_targets_has_one_unit)
{
    static const char *const CASES[][3] = {
        {"1 60; 2 45; 4 5", "60.0% 45.0% 5.0% - - - -", "percentages"},
        {"1 2; 2 4; 4 20", "50.0% 25.0% 5.0% - - - -", "attempts per win"},
        {"1 0.5; 2 0.25; 4 soon", "50.0% 25.0% - - - - -", "'soon' for level 4"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Sample *sample = seven_levels("level target", CASES[i][0]);
        assert_targets(sample_slice(sample, ""), &(TuningConfig){0}, CASES[i][1], CASES[i][2]);
        sample_free(sample);
    }
}

TEST(ranges_go_by_id)
{
    Sample *sample = seven_levels("level label", "1 easy");
    const Slice *slice = sample_slice(sample, "");
    Range range;
    Error error;
    assert_true(range_parse(&range, slice, "3..100", &error));
    assert_true(range.first == 2 && range.last == 6);
    assert_true(range_parse(&range, slice, "..2", &error));
    assert_true(range.first == 0 && range.last == 1);
    assert_true(range_parse(&range, slice, "5", &error));
    assert_true(range.first == 3 && range.last == 3);
    assert_false(range_parse(&range, slice, "3", &error));
    assert_false(range_parse(&range, slice, "6..2", &error));
    assert_false(range_parse(&range, slice, "boss..", &error));
    assert_contains(error.message, "no level 'boss'");
    sample_free(sample);
}

RUN_TESTS(cmocka_unit_test(targets_are_rates_percentages_attempts_or_bands),
          cmocka_unit_test(what_is_unclear_or_impossible_is_refused),
          cmocka_unit_test(the_table_beats_a_band_which_beats_a_pattern),
          cmocka_unit_test(a_column_of_targets_has_one_unit), cmocka_unit_test(ranges_go_by_id))
