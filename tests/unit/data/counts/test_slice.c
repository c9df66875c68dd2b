/* The cleaning rules, on games small enough to count by hand. */
#include "unit/unit.h"

#include "base/memory.h"
#include "support/sample.h"

#define AIDED "player level outcome moves_used move_limit boosters extra_moves"

static void assert_tally(Tally tally, int wins, int attempts)
{
    assert_int_equal(tally.wins, wins);
    assert_int_equal(tally.attempts, attempts);
}

static void assert_counts(const Slice *slice, const char *level, int wins, int attempts)
{
    const Histogram *moves = &sample_version(slice, level, NULL)->moves;
    assert_tally((Tally){moves->win_count, moves->attempt_count}, wins, attempts);
}

static Pair pair_of(const Slice *slice, const char *player, size_t nth)
{
    Pair history[8] = {0};
    pairs_history(&slice->pairs, names_find(&slice->game->players, player), history);
    return history[nth];
}

static void assert_pair(Pair pair, int attempts, int wins)
{
    assert_tally((Tally){pair.wins, pair.attempts}, wins, attempts);
}

static Sample *aided_game(void)
{
    Sample *sample = sample_new();
    sample_rows(sample, AIDED,
                "a 1 fail 20 20 0 0; a 1 quit 3 20 0 0; a 1 win 15 20 1 0; e 1 win 12 20 0 0;"
                "b 1 fail 8 20 0 0; b 1 fail - 20 0 0; b 1 win 23 20 0 5;"
                "c 1 fail 25 20 0 5; c 1 quit 22 20 0 5; c 1 win 21 20 - -; d 1 win - 20 0 0");
    return sample;
}

TEST(unaided_attempts_count_and_bought_moves_fail_at_the_limit)
{
    Sample *sample = aided_game();
    const Slice *slice = sample_slice(sample, "");
    const Version *version = sample_version(slice, "1", NULL);
    assert_counts(slice, "1", 2, 9);
    assert_int_equal(version->moves.size, 21);
    assert_int_equal(histogram_at(&version->moves, 12).wins, 1);
    assert_int_equal(histogram_at(&version->moves, 8).fails, 1);
    assert_int_equal(histogram_at(&version->moves, 20).fails, 6);
    assert_int_equal(version->moves.player_count, 5);
    assert_true(version->bought_wins[3] == 1 && version->bought_wins[1] == 1);
    assert_true(version->bought_fails[5] == 1 && version->bought_fails[2] == 0);
    assert_tally(version->unaided, 2, 9);
    assert_tally(version->boosted, 1, 1);
    assert_tally(version->bought, 2, 4);
    assert_tally(version->first_try, 2, 5);
    assert_true(version->all_attempts == 11 && version->quits == 1);
    assert_true(version->boosting_players == 1 && version->buying_players == 2);
    sample_free(sample);
}

TEST(the_filter_can_count_aid_quits_and_a_range_of_tries)
{
    Sample *sample = aided_game();
    assert_counts(sample_slice(sample, "aid=any"), "1", 3, 10);
    assert_counts(sample_slice(sample, "aid=with"), "1", 1, 1);
    assert_counts(sample_slice(sample, "attempt=1"), "1", 2, 5);
    assert_counts(sample_slice(sample, "attempt=3.."), "1", 0, 2);
    const Slice *slice = sample_slice(sample, "count-quits=yes");
    assert_counts(slice, "1", 2, 10);
    assert_int_equal(histogram_at(&slice->versions[0].moves, 3).fails, 1);
    sample_free(sample);
}

TEST(a_pair_runs_to_the_first_win_with_quits_and_aid_but_no_replays)
{
    Sample *sample = aided_game();
    sample_rows(sample, AIDED, "a 1 win 12 20 0 0; f 1 fail 20 20 0 0; f 1 fail 20 20 0 0");
    const Slice *slice = sample_slice(sample, "");
    assert_pair(pair_of(slice, "a", 0), 3, 1);
    assert_pair(pair_of(slice, "f", 0), 2, 0);
    assert_true(slice->pair_count == 6 && slice->unwon_pair_count == 1);
    const Version *version = slice->versions;
    assert_true(version->reached == 6 && version->passed == 5);
    assert_true(version->tries[1] == 2 && version->tries[3] == 3);
    sample_free(sample);
}

TEST(tries_are_ordered_by_time_or_number_and_a_win_ends_a_tie)
{
    Sample *sample = sample_new();
    sample_rows(sample, "player level outcome time attempt",
                "a 1 fail 3.5 -; a 1 win 2.5 -; a 1 fail 1.5 -;"
                "b 1 win 4 -; b 1 fail 4 -; b 1 fail 4 -;"
                "c 1 win - 3; c 1 fail - 1; c 1 fail - 4; c 1 fail - 2; d 1 win - 6");
    const Slice *slice = sample_slice(sample, "");
    assert_pair(pair_of(slice, "a", 0), 2, 1);
    assert_pair(pair_of(slice, "b", 0), 3, 1);
    assert_pair(pair_of(slice, "c", 0), 3, 1);
    assert_pair(pair_of(slice, "d", 0), 6, 1);
    sample_free(sample);
}

TEST(totals_are_summed_and_give_rates_when_alone)
{
    Sample *sample = sample_new();
    sample_rows(sample, "player level attempts wins", "a 1 3 0; b 1 4 0; a 1 6 2; a 2 1 1");
    const Slice *slice = sample_slice(sample, "");
    assert_pair(pair_of(slice, "a", 0), 9, 2);
    assert_counts(slice, "1", 2, 13);
    assert_true(slice->has.players && !slice->has.moves && !slice->has.histories);
    sample_free(sample);
}

TEST(counted_rows_and_totals_together_equal_the_raw_rows)
{
    Sample *raw = sample_new(), *reduced = sample_new();
    sample_rows(raw, "player level outcome moves_used move_limit time",
                "a 1 fail 20 20 1; a 1 fail 20 20 1.1; a 1 win 24 25 5; b 1 win 24 25 6");
    sample_rows(reduced, "level outcome moves_used move_limit time count",
                "1 win 24 25 5 2; 1 fail 20 20 1 2");
    sample_rows(reduced, "player level move_limit time attempts wins",
                "b 1 25 6 1 1; a 1 25 5 1 1; a 1 20 1 2 0");
    const Slice *slices[] = {sample_slice(raw, ""), sample_slice(reduced, "")};
    for (int i = 0; i < 2; i++) {
        assert_int_equal(slices[i]->version_count, 2);
        assert_int_equal(slices[i]->attempt_count, 4);
        assert_counts(slices[i], "1", 2, 2);
        assert_int_equal(slices[i]->versions[1].moves.player_count, 2);
        assert_pair(pair_of(slices[i], "a", 0), 2, 0);
        assert_pair(pair_of(slices[i], "a", 1), 1, 1);
    }
    assert_true(slices[0]->versions[1].bands && !slices[1]->versions[1].bands);
    sample_free(raw);
    sample_free(reduced);
}

TEST(moves_are_worked_out_from_what_was_left)
{
    Sample *sample = sample_new();
    sample_table(&sample->game.level_table, "level move_limit", "1 20; 2 30");
    sample_rows(sample, "level outcome moves_used moves_left left_share",
                "1 win - 3 -; 1 fail - 0 -; 1 win - 21 -; 2 win - - 100000; 2 fail - - 0;"
                "3 win 10 5 -; 3 fail 15 0 -; 3 fail 4 0 -");
    const Slice *slice = sample_slice(sample, "");
    assert_int_equal(slice->version_count, 3);
    assert_true(histogram_at(&slice->versions[0].moves, 17).wins == 1 &&
                histogram_at(&slice->versions[0].moves, 20).fails == 1);
    assert_true(histogram_at(&slice->versions[1].moves, 27).wins == 1 &&
                histogram_at(&slice->versions[1].moves, 30).fails == 1);
    assert_true(slice->versions[2].limit == 15 &&
                histogram_at(&slice->versions[2].moves, 4).fails == 1);
    assert_true(sample_warns(slice, "1 row with more moves left"));
    sample_free(sample);
}

TEST(a_time_limit_makes_seconds_the_unit)
{
    Sample *sample = sample_new();
    sample_rows(sample, "level outcome moves_used seconds", "1 win 9 45; 1 fail 7 61");
    assert_int_equal(sample_slice(sample, "")->unit, UNIT_MOVES);
    sample_table(&sample->game.level_table, "level time_limit", "1 60");
    const Slice *slice = sample_slice(sample, "");
    assert_string_equal(slice_unit_name(slice), "seconds");
    assert_true(histogram_at(&slice->versions->moves, 45).wins == 1 &&
                histogram_at(&slice->versions->moves, 60).fails == 1);
    assert_int_equal(slice->versions->bought.attempts, 0);
    assert_int_equal(sample_slice(sample, "unit=moves")->unit, UNIT_MOVES);
    sample_free(sample);
}

TEST(levels_go_in_natural_order_unless_the_table_gives_one)
{
    Sample *sample = sample_new();
    sample_rows(sample, "level outcome", "10 win; 2 win; 9 fail");
    const Slice *slice = sample_slice(sample, "");
    assert_string_equal(slice_level_id(slice, 2), "10");
    assert_int_equal(slice_find(slice, "level_9", NULL), 1);
    sample_table(&sample->game.level_table, "level order move_limit", "10 1 5; new 2 7; 9 3 5");
    slice = sample_slice(sample, "");
    const char *const order[] = {"10", "new", "9", "2"};
    for (uint32_t v = 0; v < COUNT_OF(order); v++)
        assert_string_equal(slice_level_id(slice, v), order[v]);
    assert_true(slice->versions[1].live && slice->versions[1].limit == 7);
    assert_true(isnan(slice_rate(slice, 1)));
    sample_free(sample);
}

static Sample *dated_game(void)
{
    Sample *sample = sample_new();
    sample_table(&sample->game.player_table, "player country", "a DE; b FR; c DE");
    sample_rows(sample, "player level outcome time group",
                "a 1 fail 0.5 A; a 1 win 1.5 A; a 2 fail 2.5 A;"
                "b 1 win 1.6 B; c 1 win 9.5 B; c 2 fail 10.5 B; d 1 fail 12.5 A");
    return sample;
}

TEST(dates_cohorts_and_groups_select_attempts)
{
    Sample *sample = dated_game();
    assert_counts(sample_slice(sample, "until=2026-01-02"), "1", 2, 3);
    assert_counts(sample_slice(sample, "group=B"), "1", 2, 2);
    assert_counts(sample_slice(sample, "cohort=country:DE"), "1", 2, 3);
    assert_counts(sample_slice(sample, "cohort=2026-01-02..2026-01-10"), "1", 2, 2);
    const Slice *slice = sample_slice(sample, "since=2026-01-02");
    assert_counts(slice, "1", 3, 4);
    assert_int_equal(pair_of(slice, "a", 0).version, 1); /* level 1 was begun before */
    assert_true(sample_warns(sample_slice(sample, "since=2027-01-01"), "No attempt matches"));
    sample_free(sample);
}

TEST(a_player_active_at_the_end_has_not_churned)
{
    Sample *sample = dated_game();
    const Slice *slice = sample_slice(sample, "");
    assert_true(slice->versions[0].churned == 0 && slice->versions[1].churned == 1);
    assert_int_equal(slice->lifetimes[0].last_time - slice->lifetimes[0].first_time, 2 * TIME_DAY);
    for (int cohort = 0; cohort < COHORTS; cohort++)
        assert_int_equal(slice->versions[0].cohorts[cohort].wins, cohort < 3);
    assert_int_equal(sample_slice(sample, "churn-days=2")->versions[1].churned, 2);
    assert_int_equal(sample_slice(sample, "until=2026-01-05")->versions[1].churned, 0);
    sample_free(sample);
}

TEST(one_wrong_clock_does_not_make_everyone_churn)
{
    Sample *sample = sample_new();
    for (int player = 0; player < 1000; player++)
        sample_rows(sample, "player level outcome time", "%d %d fail 3.5", player, player % 5);
    sample_rows(sample, "player level outcome time", "late 0 fail 2035-01-01");
    const Slice *slice = sample_slice(sample, "");
    assert_int_equal(slice->versions[0].churned + slice->versions[1].churned, 0);
    assert_true(sample_warns(slice, "taken to end on 2026-01-04"));
    assert_string_equal(calendar_format_date(slice->last_time).text, "2026-01-04");
    sample_free(sample);
}

TEST(a_filter_that_the_data_cannot_support_names_the_column)
{
    const char *const cases[][2] = {
        {"since=2026-01-01", "a time column"}, {"attempt=1", "an attempt column"},
        {"aid=with", "a boosters column"},     {"group=A", "a group column"},
        {"cohort=a:b", "a player column"},
    };
    Sample *sample = sample_new();
    sample_rows(sample, "level outcome", "1 win");
    const Game *game = sample_slice(sample, "")->game;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Filter filter = FILTER_DEFAULT;
        Error error;
        assert_true(filter_parse(&filter, cases[i][0], &error));
        assert_null(slice_build(game, &filter, NULL, &error));
        assert_contains(error.message, cases[i][1]);
    }
    sample_free(sample);
}

TEST(near_misses_suit_goals_logged_as_counts_or_as_shares)
{
    Sample *counts = sample_new(), *shares = sample_new();
    sample_rows(counts, "level outcome goal_left",
                "1 fail 50000; 1 fail 5000; 1 fail 6000; 1 win 0");
    sample_rows(shares, "level outcome goal_left", "1 fail 900; 1 fail 100; 1 fail 200; 1 fail -");
    const Slice *slices[] = {sample_slice(counts, ""), sample_slice(shares, "")};
    for (int i = 0; i < 2; i++)
        assert_true(slices[i]->versions->goals_known == 3 && slices[i]->versions->near_misses == 1);
    sample_free(counts);
    sample_free(shares);
}

TEST(an_attempt_in_two_files_counts_once)
{
    Sample *sample = sample_new();
    sample_rows(sample, "player level outcome time", "a 1 fail 1.1; a 1 fail 1.2; b 1 fail 1.2");
    sample_next_file(sample);
    sample_rows(sample, "player level outcome time", "a 1 fail 1.2; a 1 win 1.3; a 1 win 1.3");
    const Slice *slice = sample_slice(sample, "count-replays");
    assert_counts(slice, "1", 2, 5);
    assert_pair(pair_of(slice, "a", 0), 3, 1);
    assert_true(sample_warns(slice, "Files overlap: 1 attempt"));
    assert_true(sample_warns(slice, "Possible duplicates, all counted: 1 row"));
    sample_free(sample);
}

TEST(shards_with_bare_dates_add_up_but_imports_overlap)
{
    Sample *sample = sample_new();
    for (int shard = 0; shard < 2; shard++) {
        sample_rows(sample, "player level outcome time", "a 1 fail 1");
        sample_next_file(sample);
    }
    assert_counts(sample_slice(sample, ""), "1", 0, 2);
    assert_true(sample_warns(sample_slice(sample, ""), "added up as shards"));
    sample->game.origin.import++;
    sample_rows(sample, "player level outcome time", "a 1 fail 1; a 1 fail 1; a 1 win 1");
    assert_counts(sample_slice(sample, ""), "1", 1, 3);
    sample_free(sample);
}

TEST(a_days_total_is_replaced_by_a_fuller_one)
{
    Sample *sample = sample_new();
    sample_rows(sample, "player level time attempts wins", "a 1 1 4 0; a 1 2 2 0");
    sample_next_file(sample);
    sample_rows(sample, "player level time attempts wins", "a 1 2 5 1");
    assert_pair(pair_of(sample_slice(sample, ""), "a", 0), 9, 1);
    sample_free(sample);
}

TEST(histories_that_start_midway_are_warned_of)
{
    Sample *sample = sample_new();
    sample_rows(sample, "player level outcome", "a 1 win; a 2 win; a 3 fail; b 1 win; b 2 fail");
    assert_false(sample_warns(sample_slice(sample, ""), "midway"));
    sample_rows(sample, "player level outcome", "c 2 win; c 3 win; d 3 win");
    assert_true(sample_warns(sample_slice(sample, ""), "50.0% of the players' histories"));
    sample_free(sample);
}

typedef struct {
    HistoryVisitor visitor;
    Attempt attempts[3];
    float features[3];
} Recorder;

static void record(HistoryVisitor *self, uint32_t player, const Attempt *attempts, size_t count)
{
    Recorder *recorder = (Recorder *)self;
    for (size_t i = 0; player == 0 && i < count; i++) {
        recorder->attempts[i] = attempts[i];
        recorder->features[i] = attempts[i].features[0];
    }
}

TEST(a_walk_gives_settled_attempts_in_order_of_time)
{
    Sample *sample = sample_new();
    sample_rows(
        sample, "player level outcome moves_used move_limit time @combo",
        "a 1 win 9 10 3.5 -; b 1 win 5 10 1.5 4; a 1 win 12 10 2.5 7; a 1 fail 10 10 1.5 8");
    Recorder recorder = {.visitor.visit = record};
    Error error;
    assert_true(slice_walk(sample_slice(sample, ""), &recorder.visitor, NULL, &error));
    const Attempt *attempts = recorder.attempts;
    assert_true(attempts[1].number == 2 && attempts[1].bought && !attempts[1].replay);
    assert_true(attempts[2].moves == 9 && attempts[2].replay && !attempts[2].counted);
    assert_true(recorder.features[0] == 8 && recorder.features[1] == 7 &&
                isnan(recorder.features[2]));
    sample_free(sample);
}

TEST(a_cancelled_slice_is_not_given)
{
    Sample *sample = aided_game();
    const Game *game = sample_slice(sample, "")->game;
    Progress progress = {0};
    Error error;
    progress_cancel(&progress);
    assert_null(slice_build(game, &FILTER_DEFAULT, &progress, &error));
    assert_int_equal(error.kind, ERROR_CANCELLED);
    sample_free(sample);
}

RUN_TESTS(cmocka_unit_test(unaided_attempts_count_and_bought_moves_fail_at_the_limit),
          cmocka_unit_test(the_filter_can_count_aid_quits_and_a_range_of_tries),
          cmocka_unit_test(a_pair_runs_to_the_first_win_with_quits_and_aid_but_no_replays),
          cmocka_unit_test(tries_are_ordered_by_time_or_number_and_a_win_ends_a_tie),
          cmocka_unit_test(totals_are_summed_and_give_rates_when_alone),
          cmocka_unit_test(counted_rows_and_totals_together_equal_the_raw_rows),
          cmocka_unit_test(moves_are_worked_out_from_what_was_left),
          cmocka_unit_test(a_time_limit_makes_seconds_the_unit),
          cmocka_unit_test(levels_go_in_natural_order_unless_the_table_gives_one),
          cmocka_unit_test(dates_cohorts_and_groups_select_attempts),
          cmocka_unit_test(a_player_active_at_the_end_has_not_churned),
          cmocka_unit_test(one_wrong_clock_does_not_make_everyone_churn),
          cmocka_unit_test(a_filter_that_the_data_cannot_support_names_the_column),
          cmocka_unit_test(near_misses_suit_goals_logged_as_counts_or_as_shares),
          cmocka_unit_test(an_attempt_in_two_files_counts_once),
          cmocka_unit_test(shards_with_bare_dates_add_up_but_imports_overlap),
          cmocka_unit_test(a_days_total_is_replaced_by_a_fuller_one),
          cmocka_unit_test(histories_that_start_midway_are_warned_of),
          cmocka_unit_test(a_walk_gives_settled_attempts_in_order_of_time),
          cmocka_unit_test(a_cancelled_slice_is_not_given))
