#include "players/evaluate/split.h"
#include "support/audience.h"
#include "unit/unit.h"

static SplitRule settled(SplitRule rule, const Slice *slice)
{
    Error error;
    assert_true(split_settle(&rule, slice, &error));
    return rule;
}

TEST(a_long_game_gets_the_papers_split)
{
    Sample *sample = audience_play((Audience){.players = 36, .levels = 260, .newcomers = 5});
    const Slice *slice = sample_slice(sample, "");
    SplitRule rule = settled((SplitRule){.holdout = 0.1}, slice);
    assert_true(rule.in_order);
    assert_int_equal(rule.test_after, 150);
    assert_int_equal(rule.reach, 200);

    Split split;
    split_build(&split, slice, &rule, 30);
    assert_int_equal(split.players, 31);
    assert_int_equal(split.held_out, 4);
    assert_int_equal(split.test_count, 4 * 110);
    for (uint32_t p = 0; p < 36; p++) {
        bool held = p % 10 == 0;
        assert_int_equal(pairs_observed(&split.train, p), p > 30 ? 0 : held ? 30 : 260);
        assert_int_equal(pairs_observed(&split.between, p), held ? 120 : 0);
    }
    Pair history[260];
    assert_int_equal(pairs_history(&split.test, 10, history), 110);
    assert_int_equal(history[0].version, 150);
    split_free(&split);
    sample_free(sample);
}

TEST(a_short_game_scales_down_and_a_large_one_is_sampled)
{
    Sample *sample = audience_play((Audience){.players = 60, .levels = 20});
    const Slice *slice = sample_slice(sample, "");
    SplitRule rule = settled((SplitRule){.most_pairs = 500}, slice);
    assert_int_equal(rule.test_after, 12);
    Split split;
    split_build(&split, slice, &rule, 4);
    assert_int_equal(split.players, 20);
    assert_int_equal(split.held_out, 7);
    split_free(&split);
    sample_free(sample);
}

static uint32_t versions_in(const Pairs *pairs, uint32_t player)
{
    Pair history[30];
    uint32_t set = 0;
    for (size_t i = pairs_history(pairs, player, history); i-- > 0;)
        set |= 1U << history[i].version;
    return set;
}

TEST(scattered_histories_are_split_at_random_and_keep_one_test)
{
    Sample *sample = sample_new();
    for (int player = 0; player < 30; player++)
        for (int level = player % 3; level < 30; level += 3)
            sample_rows(sample, "player level attempts", "%d %d 2", player, level);
    const Slice *slice = sample_slice(sample, "");
    SplitRule rule = settled((SplitRule){.holdout = 0.5}, slice);
    assert_false(rule.in_order);
    assert_int_equal(rule.test_after, 5);

    Split few, many;
    split_build(&few, slice, &rule, 2);
    split_build(&many, slice, &rule, 5);
    uint32_t ever_tested = 0;
    for (uint32_t p = 0; p < 30; p += 2) {
        uint32_t tested = versions_in(&few.test, p), seen = versions_in(&many.train, p);
        assert_int_equal(tested, versions_in(&many.test, p));
        assert_int_equal(tested ^ seen, versions_in(&slice->pairs, p));
        assert_int_equal(versions_in(&few.train, p) & ~seen, 0);
        assert_int_equal(pairs_observed(&few.train, p), 2);
        ever_tested |= tested;
    }
    assert_true(ever_tested & 7);
    split_free(&few);
    split_free(&many);
    sample_free(sample);
}

TEST(too_little_data_is_refused)
{
    const Audience audiences[] = {{.players = 1, .levels = 20}, {.players = 20, .levels = 1}};
    for (int i = 0; i < 2; i++) {
        Sample *sample = audience_play(audiences[i]);
        Error error;
        assert_false(split_settle(&(SplitRule){0}, sample_slice(sample, ""), &error));
        assert_contains(error.message, "too little data");
        sample_free(sample);
    }
}

RUN_TESTS(cmocka_unit_test(a_long_game_gets_the_papers_split),
          cmocka_unit_test(a_short_game_scales_down_and_a_large_one_is_sampled),
          cmocka_unit_test(scattered_histories_are_split_at_random_and_keep_one_test),
          cmocka_unit_test(too_little_data_is_refused))
