#include "unit/unit.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "config/file.h"
#include "config/options.h"

static bool read_text(Config *config, const char *text, Error *error)
{
    char *bytes = text_format("%s\n", text);
    FILE *stream = fmemopen(bytes, strlen(bytes), "r");
    config_init(config);
    const bool ok = config_read(config, stream, "game/c.yaml", error);
    fclose(stream);
    free(bytes);
    return ok;
}

static void assert_refused(const char *text, const char *message)
{
    Config config;
    Error error;
    assert_false(read_text(&config, text, &error));
    assert_int_equal(error.kind, ERROR_USAGE);
    assert_contains(error.message, message);
    config_free(&config);
}

TEST(every_type_of_option_is_read)
{
    Config config;
    Error error;
    assert_true(read_text(&config,
                          "data: [a.csv, /b, '-']\nlevels: levels.csv\nstrict: Yes\nfit: PAPER\n"
                          "factors: 4\nsweeps:\nheader: a, b\ncolumns: {level: stage, time: }\n"
                          "outcomes:\n  fail: [lost, timeout]",
                          &error));
    assert_string_equal(config.input.data.items[0], "game/a.csv");
    assert_string_equal(config.input.data.items[1], "/b");
    assert_string_equal(config.input.data.items[2], "-");
    assert_string_equal(config.input.levels, "game/levels.csv");
    assert_true(config.input.strict);
    assert_int_equal(config.model.fit, FIT_PAPER);
    assert_int_equal(config.model.factors, 4);
    assert_int_equal(config.model.sweeps, 200);
    assert_string_equal(config.input.header.items[1], "b");
    assert_string_equal(config.input.columns.items[1], "time=");
    assert_string_equal(config.input.outcomes.items[1], "fail=timeout");
    config_free(&config);
}

TEST(a_file_of_comments_changes_nothing)
{
    Config config;
    Error error;
    assert_true(read_text(&config, "\xef\xbb\xbf# factors: 3\r\n", &error));
    assert_int_equal(config.model.factors, 2);
    config_free(&config);
}

TEST(mistakes_are_named_with_their_line)
{
    assert_refused("seed: 1\nfactros: 3",
                   "c.yaml:2: unknown key 'factros'; the nearest is 'factors'");
    assert_refused("max-change: 3", "the nearest is 'max_change'");
    assert_refused("\nfactors: 33", "c.yaml:2: factors: '33' is not a whole number from 0 to 32");
    assert_refused("fit: best", "not one of censored|paper");
    assert_refused("seed: [1, 2]", "c.yaml:1: 'seed' takes a single value");
    assert_refused("columns: level", "c.yaml:1: 'columns' takes indented lines");
    assert_refused("seed: 1\nseed: 2", "c.yaml:2: 'seed' is already set on line 1");
    assert_refused("seed: 1\n\tfit: paper", "c.yaml:2: ");
    assert_refused("just words", "key: value");
    assert_refused("seed: 1\n---\nseed: 2", "c.yaml:2: a second document");
    assert_refused("data: &a [x]\nwhere: *a", "c.yaml:2: aliases");
}

TEST(deep_nesting_is_refused)
{
    Buffer text = {0};
    for (int i = 0; i < 200000; i++)
        buffer_add(&text, "[", 1);
    assert_refused(text.bytes, "nested more than 16 deep");
    buffer_free(&text);
}

TEST(names_are_unique_and_choices_follow_their_enums)
{
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        assert_true(!option->flag || option_find_flag(option->flag) == option);
        assert_true(!option->key || option_find_key(option->key) == option);
    }
    assert_string_equal(option_choice("model", MODEL_FM_LOGIT).text, "fm-logit");
    assert_string_equal(option_choice("dialect", DIALECT_DUCKDB).text, "duckdb");
}

RUN_TESTS(cmocka_unit_test(every_type_of_option_is_read),
          cmocka_unit_test(a_file_of_comments_changes_nothing),
          cmocka_unit_test(mistakes_are_named_with_their_line),
          cmocka_unit_test(deep_nesting_is_refused),
          cmocka_unit_test(names_are_unique_and_choices_follow_their_enums))
