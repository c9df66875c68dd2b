/* Limits, logged or revealed, and the versions that they make. */
#include "unit/unit.h"

#include "base/random.h"
#include "base/stats.h"
#include "support/sample.h"

/* Attempts on level 1, spread evenly over some days, that need 24 +- 6 moves. */
typedef struct {
    int limit, count;
    double from, to; /* days; both 0 for no times */
    double bombs;    /* the share that fail on move 12 */
    double buyers;   /* the share of failures that buy 5 moves, with no column that says so */
    bool logged;     /* the rows name their limit */
    const char *version;
} Period;

static void play(Sample *sample, Period period)
{
    Random random = random_stream(period.limit, period.count, (uint64_t)period.from);
    for (int i = 0; i < period.count; i++) {
        const int needed = (int)fmax(3, round(24 + 6 * random_normal(&random)));
        const bool bombed = random_uniform(&random) < period.bombs && needed > 12;
        const int end = bombed ? 12 : period.limit + 5 * (random_uniform(&random) < period.buyers);
        const double day = period.from + (period.to - period.from) * (i + 0.5) / period.count;
        sample_rows(sample, "player level outcome moves_used move_limit version time",
                    "%d-%g-%d-%d 1 %s %d %s %s %s", period.limit, period.from, period.count, i,
                    needed <= end ? "win" : "fail", MIN(needed, end),
                    period.logged ? text_label("%d", period.limit).text : "-",
                    period.version ? period.version : "-",
                    period.to ? text_label("%.6f", day).text : "-");
    }
}

static double true_rate(int limit)
{
    return stats_normal_cdf((limit + 0.5 - 24) / 6);
}

static void assert_version(const Slice *slice, uint32_t v, int limit, bool live)
{
    assert_int_equal(slice->versions[v].limit, limit);
    assert_int_equal(slice->versions[v].live, live);
}

TEST(a_changed_limit_is_a_new_version_and_only_it_is_live)
{
    Sample *sample = sample_new();
    play(sample, (Period){25, 5, 10, 11, .logged = true});
    play(sample, (Period){20, 200, 0, 10, .logged = true});
    const Slice *slice = sample_slice(sample, "");
    assert_version(slice, 0, 20, false);
    assert_version(slice, 1, 25, true);
    assert_string_equal(slice->versions[1].name, "2");
    assert_true(slice->versions[1].previous == 0 && !slice->versions[1].limit_inferred);
    assert_int_equal(slice_find(slice, "1", "1"), 0);
    slice = sample_slice(sample, "until=2026-01-05");
    assert_version(slice, 0, 20, true);
    assert_version(slice, 1, 25, false);
    sample_free(sample);
}

TEST(both_arms_of_a_test_are_live_but_not_a_stragglers_version)
{
    Sample *sample = sample_new();
    play(sample, (Period){18, 300, 0, 10, .logged = true, .version = "old"});
    play(sample, (Period){18, 1, 19.99, 20, .logged = true, .version = "old"});
    play(sample, (Period){20, 900, 10, 20, .logged = true, .version = "A"});
    play(sample, (Period){20, 100, 10, 20, .logged = true, .version = "B"});
    const Slice *slice = sample_slice(sample, "");
    assert_int_equal(slice->live_count, 2);
    assert_true(sample_version(slice, "1", "A")->live && sample_version(slice, "1", "B")->live);
    sample_free(sample);
}

TEST(a_stray_row_after_the_end_does_not_hide_the_live_version)
{
    for (int strays = 1; strays <= 4; strays++) {
        Sample *sample = sample_new();
        play(sample, (Period){20, 200, 0, 10, .logged = true});
        play(sample, (Period){24, 200, 10, 20, .logged = true});
        play(sample, (Period){strays % 2 ? 20 : 99, (strays + 1) / 2, 21, 22, .logged = true});
        const Slice *slice = sample_slice(sample, "");
        assert_version(slice, 0, 20, false);
        assert_version(slice, 1, 24, true);
        sample_free(sample);
    }
}

TEST(moves_left_after_a_purchase_make_no_new_version)
{
    Sample *sample = sample_new();
    sample_rows(sample, "level outcome moves_used moves_left count",
                "1 win 18 2 50; 1 fail 20 0 30; 1 win 23 2 15; 1 fail 25 0 5");
    const Slice *slice = sample_slice(sample, "");
    assert_int_equal(slice->version_count, 1);
    assert_near(slice_rate(slice, 0), 0.5, 1e-12);
    sample_rows(sample, "level outcome moves_used moves_left count", "1 win 19 6 20");
    assert_int_equal(sample_slice(sample, "")->version_count, 2);
    sample_free(sample);
}

TEST(moves_left_alone_are_said_to_hide_a_change_of_limit)
{
    Sample *sample = sample_new();
    sample_rows(sample, "level outcome moves_left", "1 win 2; 1 fail 0");
    assert_true(sample_warns(sample_slice(sample, ""), "say nothing without the limit"));
    sample_table(&sample->game.level_table, "level move_limit", "1 20");
    assert_true(sample_warns(sample_slice(sample, ""), "cannot always show a change of limit"));
    sample_free(sample);
}

TEST(a_version_that_nobody_fails_is_doubted)
{
    Sample *sample = sample_new();
    sample_rows(sample, "level outcome moves_used moves_left count",
                "1 win 18 2 50; 1 fail 20 0 90; 1 win 18 3 40");
    assert_true(sample_warns(sample_slice(sample, ""), "nobody fails with a limit of 21"));
    sample_free(sample);
}

TEST(wins_that_belie_the_levels_table_are_warned_of)
{
    Sample *sample = sample_new();
    sample_rows(sample, "level outcome moves_used count", "1 win 15 60; 1 win 20 40; 1 fail - 90");
    for (int limit = 16; limit <= 24; limit += 4) {
        sample_table(&sample->game.level_table, "level move_limit", "1 %d", limit);
        assert_int_equal(sample_warns(sample_slice(sample, ""), "the wins end at 20"), limit != 20);
    }
    sample_free(sample);
}

TEST(scattered_failures_reveal_no_limit)
{
    Sample *sample = sample_new();
    play(sample, (Period){20, 100, .logged = true});
    for (int moves = 10; moves <= 40; moves++)
        sample_rows(sample, "level outcome moves_used count", "2 win %d 5; 2 fail %d 5", moves,
                    moves);
    assert_int_equal(sample_version(sample_slice(sample, ""), "2", NULL)->limit, 0);
    sample_free(sample);
}

TEST(a_limit_that_was_rolled_back_is_live_again)
{
    Sample *sample = sample_new();
    play(sample, (Period){20, 100, 0, 10, .logged = true});
    play(sample, (Period){25, 100, 10, 20, .logged = true});
    play(sample, (Period){20, 10, 20, 21, .logged = true});
    const Slice *slice = sample_slice(sample, "");
    assert_version(slice, 0, 20, true);
    assert_version(slice, 1, 25, false);
    sample_free(sample);
}

TEST(one_logged_version_with_two_limits_gets_two_names)
{
    Sample *sample = sample_new();
    play(sample, (Period){20, 10, 0, 1, .logged = true, .version = "v1"});
    play(sample, (Period){25, 10, 1, 2, .logged = true, .version = "v1"});
    assert_string_equal(sample_version(sample_slice(sample, ""), "1", NULL)->name, "v1/25");
    sample_free(sample);
}

TEST(without_times_the_levels_table_says_what_is_live)
{
    Sample *sample = sample_new();
    play(sample, (Period){20, 50, .logged = true});
    play(sample, (Period){25, 50, .logged = true});
    const Slice *slice = sample_slice(sample, "");
    assert_true(slice->live_count == 2 && sample_warns(slice, "which version is live"));
    sample_table(&sample->game.level_table, "level move_limit", "1 20");
    slice = sample_slice(sample, "");
    assert_version(slice, 0, 25, false);
    assert_version(slice, 1, 20, true);
    sample_free(sample);
}

TEST(failures_reveal_the_limit_despite_bombs_and_bought_moves)
{
    Sample *sample = sample_new();
    play(sample, (Period){22, 6000, 0, 10, .bombs = 0.3, .buyers = 0.1});
    const Slice *slice = sample_slice(sample, "");
    assert_true(slice->has.limits && slice->version_count == 1 && slice->versions->limit_inferred);
    assert_version(slice, 0, 22, true);
    assert_near(slice_rate(slice, 0), true_rate(12) + 0.7 * (true_rate(22) - true_rate(12)), 0.02);
    sample_free(sample);
}

static void assert_split(int before, int after, int later_count, bool table)
{
    Sample *sample = sample_new();
    if (table)
        sample_table(&sample->game.level_table, "level move_limit", "1 %d", after);
    play(sample, (Period){before, 3000, 0, 10, .buyers = 0.05});
    play(sample, (Period){after, later_count, 10, 20, .buyers = 0.05});
    const Slice *slice = sample_slice(sample, "");
    assert_int_equal(slice->version_count, 2);
    assert_version(slice, 0, before, false);
    assert_version(slice, 1, after, true);
    assert_near(slice->versions[1].moves.attempt_count, later_count, 10);
    assert_near(slice_rate(slice, 0), true_rate(before), 0.03);
    assert_true(sample_warns(slice, "split into versions"));
    sample_free(sample);
}

TEST(an_unlogged_change_is_split_by_time)
{
    for (int table = 0; table < 2; table++) {
        assert_split(20, 25, 3000, table);
        assert_split(26, 22, 3000, table);
        assert_split(22, 23, 150, table);
        assert_split(27, 20, 60, table);
    }
}

TEST(an_unlogged_change_that_times_cannot_split_is_warned_of)
{
    for (int days = 0; days <= 10; days += 10) {
        Sample *sample = sample_new();
        play(sample, (Period){20, 1000, 0, days, .logged = false});
        play(sample, (Period){25, 1000, 0, days, .logged = false});
        const Slice *slice = sample_slice(sample, "");
        assert_int_equal(slice->version_count, 1);
        assert_true(sample_warns(slice, "pile up at 20 moves as well as at the limit of 25"));
        sample_free(sample);
    }
}

TEST(a_stale_levels_table_is_overruled)
{
    for (int table = 18; table <= 30; table += 12) {
        Sample *sample = sample_new();
        sample_table(&sample->game.level_table, "level move_limit", "1 %d", table);
        play(sample, (Period){24, 300, .logged = false});
        const Slice *slice = sample_slice(sample, "");
        assert_true(slice->has.limits && sample_warns(slice, "were played with 24"));
        assert_version(slice, 0, 24, true);
        sample_free(sample);
    }
}

TEST(rows_without_a_limit_join_the_version_of_their_time)
{
    Sample *sample = sample_new();
    play(sample, (Period){20, 100, 0, 10, .logged = true});
    play(sample, (Period){25, 100, 10, 20, .logged = true});
    sample_rows(sample, "level outcome moves_used time", "1 win 9 5; 1 win 9 15; 1 win 9 30");
    const Slice *slice = sample_slice(sample, "");
    assert_int_equal(slice->version_count, 2);
    assert_int_equal(slice->versions[1].moves.attempt_count, 102);
    sample_free(sample);
}

TEST(a_source_with_no_limit_keeps_each_failure_where_it_ended)
{
    Sample *sample = sample_new();
    sample_rows(sample, "level outcome moves_used count",
                "1 win 10 30; 1 win 25 20; 1 win 40 10; 1 fail 7 1; 1 fail 33 1; 1 fail 52 1");
    const Slice *slice = sample_slice(sample, "");
    assert_true(!slice->has.limits && slice->has.failures);
    assert_true(slice->versions->limit == 0 &&
                histogram_at(&slice->versions->moves, 52).fails == 1);

    sample_table(&sample->game.level_table, "level move_limit", "1 30");
    slice = sample_slice(sample, "");
    assert_true(!slice->has.limits && slice->versions->limit == 30);
    assert_int_equal(histogram_at(&slice->versions->moves, 40).wins, 10);
    assert_near(slice_rate(slice, 0), 50.0 / 63, 1e-12);
    sample_free(sample);
}

TEST(a_playtests_cap_is_not_its_limit)
{
    Sample *sample = sample_new();
    sample_table(&sample->game.level_table, "level move_limit", "1 30");
    sample_rows(sample, "level outcome moves_used count",
                "1 win 25 50; 1 win 40 40; 1 fail 200 10");
    const Slice *slice = sample_slice(sample, "");
    assert_false(slice->has.limits);
    assert_near(slice_rate(slice, 0), 0.5, 1e-12);
    sample_free(sample);
}

TEST(a_limit_that_takes_in_bought_moves_is_no_new_version)
{
    Sample *sample = sample_new();
    sample_rows(sample, "level outcome moves_used move_limit extra_moves",
                "1 win 18 20 0; 1 fail 20 20 0; 1 win 23 25 5; 1 fail 30 30 10");
    const Slice *slice = sample_slice(sample, "");
    assert_int_equal(slice->version_count, 1);
    assert_true(histogram_at(&slice->versions->moves, 20).fails == 3 &&
                slice->versions->bought_wins[3] == 1);
    sample_free(sample);
}

TEST(a_limited_source_with_only_wins_has_no_rate)
{
    Sample *sample = sample_new();
    sample_rows(sample, "level outcome moves_used move_limit count",
                "1 win 10 20 500; 1 win 20 20 500; 1 win 22 20 1");
    const Slice *slice = sample_slice(sample, "");
    assert_true(slice->has.limits && !slice->has.failures && isnan(slice_rate(slice, 0)));
    assert_true(sample_warns(slice, "Only wins are logged"));
    sample_rows(sample, "level outcome moves_used move_limit count", "1 quit 5 20 999");
    assert_near(slice_rate(sample_slice(sample, "count-quits"), 0), 0.5, 1e-12);
    sample_free(sample);
}

TEST(failures_with_no_move_count_make_the_slowest_win_the_limit)
{
    Sample *sample = sample_new();
    sample_rows(sample, "level outcome moves_used count", "1 win 10 5; 1 win 20 5; 1 fail - 9");
    const Slice *slice = sample_slice(sample, "");
    assert_true(slice->has.limits && sample_warns(slice, "slowest win, 20 moves"));
    assert_int_equal(histogram_at(&slice->versions->moves, 20).fails, 9);
    sample_free(sample);
}

TEST(blank_versions_join_the_only_named_one_with_their_limit)
{
    Sample *sample = sample_new();
    play(sample, (Period){20, 80, 0, 10, .logged = true, .version = "a"});
    play(sample, (Period){25, 50, 0, 10, .logged = true, .version = "b"});
    play(sample, (Period){20, 20, 0, 10, .logged = true});
    const Slice *slice = sample_slice(sample, "");
    assert_true(slice->version_count == 2 && !sample_warns(slice, "have no version"));
    assert_int_equal(sample_version(slice, "1", "a")->moves.attempt_count, 100);
    play(sample, (Period){20, 70, 0, 10, .logged = true, .version = "c"});
    slice = sample_slice(sample, "");
    assert_true(slice->version_count == 4 && sample_warns(slice, "have no version"));
    sample_free(sample);
}

TEST(blank_versions_from_an_earlier_time_stay_apart)
{
    Sample *sample = sample_new();
    play(sample, (Period){20, 100, 0, 10, .logged = true});
    play(sample, (Period){20, 100, 10, 20, .logged = true, .version = "redesign"});
    const Slice *slice = sample_slice(sample, "");
    assert_true(slice->version_count == 2 && sample_warns(slice, "have no version"));
    sample_free(sample);
}

TEST(a_level_limited_in_the_other_unit_has_only_a_rate)
{
    Sample *sample = sample_new();
    sample_rows(sample, "level outcome moves_used move_limit seconds time_limit count",
                "1 win 15 20 60 - 40; 1 win 22 20 70 - 10; 1 fail 20 20 80 - 50;"
                "2 win 30 - 40 60 70; 2 fail 34 - 60 60 30; 3 win 9 20 30 60 5");
    for (int timed = 0; timed < 2; timed++) {
        const Slice *slice = sample_slice(sample, timed ? "unit=seconds" : "unit=moves");
        const Version *own = &slice->versions[timed], *other = &slice->versions[!timed];
        assert_true(own->moves.size && slice->versions[2].moves.size);
        assert_true(!other->limit && !other->moves.size);
        assert_near(slice_rate(slice, 0), 0.4, 1e-12);
        assert_near(slice_rate(slice, 1), 0.7, 1e-12);
        assert_true(sample_warns(slice, timed ? "--unit moves" : "--unit seconds"));
    }
    sample_free(sample);
}

RUN_TESTS(cmocka_unit_test(a_changed_limit_is_a_new_version_and_only_it_is_live),
          cmocka_unit_test(both_arms_of_a_test_are_live_but_not_a_stragglers_version),
          cmocka_unit_test(a_stray_row_after_the_end_does_not_hide_the_live_version),
          cmocka_unit_test(moves_left_after_a_purchase_make_no_new_version),
          cmocka_unit_test(moves_left_alone_are_said_to_hide_a_change_of_limit),
          cmocka_unit_test(a_version_that_nobody_fails_is_doubted),
          cmocka_unit_test(wins_that_belie_the_levels_table_are_warned_of),
          cmocka_unit_test(scattered_failures_reveal_no_limit),
          cmocka_unit_test(a_limit_that_was_rolled_back_is_live_again),
          cmocka_unit_test(one_logged_version_with_two_limits_gets_two_names),
          cmocka_unit_test(without_times_the_levels_table_says_what_is_live),
          cmocka_unit_test(failures_reveal_the_limit_despite_bombs_and_bought_moves),
          cmocka_unit_test(an_unlogged_change_is_split_by_time),
          cmocka_unit_test(an_unlogged_change_that_times_cannot_split_is_warned_of),
          cmocka_unit_test(a_stale_levels_table_is_overruled),
          cmocka_unit_test(rows_without_a_limit_join_the_version_of_their_time),
          cmocka_unit_test(a_source_with_no_limit_keeps_each_failure_where_it_ended),
          cmocka_unit_test(a_playtests_cap_is_not_its_limit),
          cmocka_unit_test(a_limit_that_takes_in_bought_moves_is_no_new_version),
          cmocka_unit_test(a_limited_source_with_only_wins_has_no_rate),
          cmocka_unit_test(failures_with_no_move_count_make_the_slowest_win_the_limit),
          cmocka_unit_test(blank_versions_join_the_only_named_one_with_their_limit),
          cmocka_unit_test(blank_versions_from_an_earlier_time_stay_apart),
          cmocka_unit_test(a_level_limited_in_the_other_unit_has_only_a_rate))
