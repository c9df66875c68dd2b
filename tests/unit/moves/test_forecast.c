#include "base/memory.h"
#include <omp.h>

#include "report/moves/forecast_words.h"
#include "support/crowd.h"
#include "unit/unit.h"

typedef struct {
    double error, bias, coverage, width;
} Accuracy;

static Accuracy measure(const MoveModel *model, const Crowd *crowd, int delta)
{
    Accuracy sum = {0};
    for (int level = 1; level <= crowd->levels; level++) {
        const uint32_t version = slice_find(model->slice, text_label("%d", level).text, NULL);
        const int limit = crowd_limit(crowd, level) + delta;
        const Forecast forecast = moves_forecast(model, version, limit, SKILL_ALL);
        const double truth = crowd_rate(crowd, level, limit);
        sum.error += fabs(forecast.rate - truth) / crowd->levels;
        sum.bias += (forecast.rate - truth) / crowd->levels;
        sum.coverage += (double)(forecast.low <= truth && truth <= forecast.high) / crowd->levels;
        sum.width += (forecast.high - forecast.low) / crowd->levels;
    }
    return sum;
}

typedef struct {
    Sample *sample;
    MoveModel *model;
} Played;

static Played play(const Crowd *crowd)
{
    Sample *sample = sample_new();
    crowd_play(crowd, sample);
    return (Played){sample, crowd_model(sample)};
}

static Played from_rows(const char *columns, const char *rows)
{
    Sample *sample = sample_new();
    sample_rows(sample, columns, "%s", rows);
    return (Played){sample, crowd_model(sample)};
}

static void finish(Played played)
{
    moves_free(played.model);
    sample_free(played.sample);
}

static void check_properties(const MoveModel *model, uint32_t version, Skill skill)
{
    double before = 0;
    for (int limit = 1; limit <= MAX_MOVES; limit += limit < 100 ? 1 : 990) {
        const Forecast forecast = moves_forecast(model, version, limit, skill);
        assert_between(forecast.rate, before - 1e-12, 1);
        assert_between(forecast.low, 0, forecast.rate + 1e-12);
        assert_between(forecast.high, forecast.rate - 1e-12, 1);
        assert_true(forecast.high > forecast.low || forecast.rate > 0.999);
        before = forecast.rate;
    }
    Histogram moves = moves_histogram(model, version, skill);
    const Forecast today = moves_forecast(model, version, moves_limit(model, version), skill);
    assert_near(today.rate, histogram_rate(&moves), 1e-15);
    histogram_free(&moves);
}

TEST(it_rises_with_the_limit_through_the_observed_rate)
{
    const Played played = play(&(Crowd){12, 150, .skill = 0.5, .bomb = 0.05, .buy = 0.2});
    for (uint32_t version = 0; version < 12; version++)
        for (Skill skill = SKILL_WEAK; skill <= SKILL_ALL; skill++)
            check_properties(played.model, version, skill);
    const int limit = moves_limit(played.model, 0);
    assert_int_equal(moves_forecast(played.model, 0, limit - 1, SKILL_ALL).basis, BASIS_WINS);
    assert_int_equal(moves_forecast(played.model, 0, limit, SKILL_ALL).basis, BASIS_OBSERVED);
    assert_string_equal(
        forecast_basis_name(moves_forecast(played.model, 0, limit + 1, SKILL_ALL)).text,
        "extrapolated");
    assert_true(moves_forecast(played.model, 0, 2 * limit, SKILL_ALL).far);
    finish(played);
}

static void check_unbiased(const Crowd *crowd)
{
    const Played played = play(crowd);
    for (int delta = -5; delta <= 5; delta += 10) {
        const Accuracy accuracy = measure(played.model, crowd, delta);
        assert_near(accuracy.bias, 0, 0.01);
        assert_between(accuracy.error, 0, 0.016);
    }
    assert_true(measure(played.model, crowd, 8).width > measure(played.model, crowd, 1).width);
    finish(played);
}

TEST(it_finds_the_true_rate)
{
    check_unbiased(&(Crowd){30, 1500, .seed = 1});
}

TEST(early_failures_do_not_bias_it)
{
    check_unbiased(&(Crowd){30, 1500, .bomb = 0.2});
}

/* The same attempts, as if the log did not say how the purchases ended. */
static MoveModel *without_bought_wins(const Slice *slice)
{
    for (uint32_t v = 0; v < slice->version_count; v++)
        memset(slice->versions[v].bought_wins, 0, sizeof slice->versions[v].bought_wins);
    Error error;
    return moves_build(slice, NULL, FIT_CENSORED, NULL, &error);
}

TEST(bought_moves_do_not_bias_it)
{
    check_unbiased(&(Crowd){30, 1500, .buy = 0.4});
    /* Purchases count most where wins are few. They tell levels apart, and leave the mean alone. */
    const Crowd crowd = {60, 150, .buy = 0.4};
    const Played played = play(&crowd);
    assert_near(measure(played.model, &crowd, 0).bias, 0, 0.008);
    const Accuracy heard = measure(played.model, &crowd, 5);
    MoveModel *deaf = without_bought_wins(played.model->slice);
    assert_near(heard.bias, measure(deaf, &crowd, 5).bias, 0.001);
    assert_between(heard.width / measure(deaf, &crowd, 5).width, 0.8, 0.995);
    moves_free(deaf);
    finish(played);
}

TEST(late_wins_are_not_extrapolated)
{
    const Crowd crowd = {30, 1500, .rush = 0.6};
    const Played played = play(&crowd);
    assert_int_equal(played.model->cumulatives[0].late_moves, 2);
    assert_near(measure(played.model, &crowd, 5).bias, 0, 0.015);
    finish(played);
}

TEST(a_flat_or_a_lumpy_histogram_has_no_late_wins)
{
    static const int WINS[][12] = {{40, 40, 40, 40, 40, 40, 40, 40, 40, 40, 40, 40},
                                   {4, 4, 4, 12, 3, 20, 23, 27, 15, 3, 20, 15}};
    for (size_t shape = 0; shape < COUNT_OF(WINS); shape++) {
        Played played = {.sample = sample_new()};
        const char *columns = "level outcome moves_used move_limit count";
        for (int i = 0; i < 12; i++)
            sample_rows(played.sample, columns, "1 win %d 20 %d", 9 + i, 20 * WINS[shape][i]);
        sample_rows(played.sample, columns, "1 fail 20 20 120");
        played.model = crowd_model(played.sample);
        assert_int_equal(played.model->cumulatives[0].late_moves, 0);
        assert_near(moves_forecast(played.model, 0, 15, SKILL_ALL).rate,
                    shape ? 70.0 / 156 : 280.0 / 486, 1e-9);
        finish(played);
    }
}

TEST(an_unlogged_change_of_limit_does_not_bias_it)
{
    double biases[2];
    for (int hidden = 0; hidden < 2; hidden++) {
        const Crowd after = {20, 1200, .first_day = 30, .hide_limit = hidden};
        Played played = {.sample = sample_new()};
        crowd_play(&(Crowd){20, 1200, .extra = -4, .hide_limit = hidden}, played.sample);
        crowd_play(&after, played.sample);
        played.model = crowd_model(played.sample);
        assert_int_equal(played.model->slice->version_count, 40);
        assert_near(measure(played.model, &after, 0).bias, 0, 0.01);
        biases[hidden] = measure(played.model, &after, 5).bias;
        finish(played);
    }
    assert_near(biases[1], biases[0], 0.001);
    assert_near(biases[1], 0, 0.015);
}

TEST(the_mix_of_skill_follows_the_limit)
{
    const Crowd crowd = {40, 1000, .skill = 0.45};
    const Played played = play(&crowd);
    const double mixed = measure(played.model, &crowd, -4).bias;
    for (uint32_t version = 0; version < 40; version++) {
        const int limit = moves_limit(played.model, version) + 3;
        const double middle = moves_forecast(played.model, version, limit, SKILL_MIDDLE).rate;
        assert_between(middle, moves_forecast(played.model, version, limit, SKILL_WEAK).rate,
                       moves_forecast(played.model, version, limit, SKILL_STRONG).rate);
        played.model->mixes[version].known = false;
    }
    const double pooled = measure(played.model, &crowd, -4).bias;
    assert_between(pooled, 0.02, 1);
    assert_near(mixed, 0, pooled / 3);
    finish(played);
}

TEST(players_who_try_once_keep_their_mix)
{
    Sample *sample = sample_new();
    crowd_play(&(Crowd){20, 300, .skill = 0.6}, sample);
    Error error;
    MoveModel *model =
        moves_build(sample_slice(sample, "attempt=1"), NULL, FIT_CENSORED, NULL, &error);
    const int limit = moves_limit(model, 0) - 3;
    assert_near(moves_forecast(model, 0, limit, SKILL_ALL).rate,
                cumulative_won(&model->cumulatives[0], limit), 1e-9);
    finish((Played){sample, model});
}

TEST(small_samples_get_intervals_that_cover)
{
    const Crowd crowd = {300, 25, .skill = 0.3};
    const Played played = play(&crowd);
    /* On a few dozen attempts the intervals lean to the safe side. */
    for (int delta = 2; delta <= 5; delta += 3)
        assert_between(measure(played.model, &crowd, delta).coverage, 0.85, 0.98);
    /* With a borrowed shape, five more moves add little to the error of today's rate. */
    assert_between(measure(played.model, &crowd, 5).error, 0,
                   1.15 * measure(played.model, &crowd, 0).error);
    finish(played);
}

TEST(one_odd_level_does_not_widen_the_others)
{
    const Crowd crowd = {30, 1000, .seed = 1};
    const Played plain = play(&crowd);
    Played odd = {.sample = sample_new()};
    crowd_play(&crowd, odd.sample);
    sample_rows(
        odd.sample, "level outcome moves_used move_limit count",
        "x win 10 30 6; x win 20 30 6; x win 26 30 3000; x win 27 30 3000; x fail 30 30 4000");
    odd.model = crowd_model(odd.sample);
    assert_between(measure(odd.model, &crowd, 5).width / measure(plain.model, &crowd, 5).width, 0.8,
                   1.5);
    finish(plain);
    finish(odd);
}

TEST(the_thread_count_changes_nothing)
{
    const Crowd crowd = {40, 60, .skill = 0.4, .buy = 0.1};
    omp_set_num_threads(1);
    const Played one = play(&crowd);
    omp_set_num_threads(3);
    const Played three = play(&crowd);
    assert_near(measure(one.model, &crowd, 4).error, measure(three.model, &crowd, 4).error, 0);
    for (int version = 0; version < 40; version++)
        assert_near(one.model->levels[version].fit.curve.n,
                    three.model->levels[version].fit.curve.n, 0);
    finish(one);
    finish(three);
}

TEST(odd_levels_get_sensible_answers)
{
    const Played played =
        from_rows("level outcome moves_used move_limit count",
                  "one win 9 20 1; lost fail 20 20 50; easy win 7 20 30; easy win 9 20 30;"
                  "spike win 20 20 90; spike fail 20 20 10; bombed fail 3 20 40; zero win 0 1 5;"
                  "zero fail 1 1 5; blind win - 20 5; blind win 12 20 5; blind fail - 20 10");
    const MoveModel *model = played.model;
    for (uint32_t version = 0; version < model->slice->version_count; version++)
        check_properties(model, version, SKILL_ALL);
    const uint32_t lost = slice_find(model->slice, "lost", NULL);
    assert_int_equal(model->levels[lost].fit.status, STATUS_FEW);
    assert_string_equal(forecast_basis_name(moves_forecast(model, lost, 21, SKILL_ALL)).text,
                        "extrapolated (pooled) (too far)");
    assert_near(moves_forecast(model, slice_find(model->slice, "bombed", NULL), 99, SKILL_ALL).rate,
                0, 0);
    assert_int_equal(moves_forecast(model, lost, 21, SKILL_WEAK).basis, BASIS_NONE);
    finish(played);
}

TEST(a_limit_can_be_imposed_where_there_is_none)
{
    const Played played =
        from_rows("level outcome moves_used count", "1 win 5 2; 1 fail 6 4; 1 win 8 2; 1 win 30 2");
    assert_int_equal(moves_limit(played.model, 0), 30);
    assert_near(moves_forecast(played.model, 0, 7, SKILL_ALL).rate, 0.2, 1e-12);
    const Forecast forecast = moves_forecast(played.model, 0, 8, SKILL_ALL);
    assert_near(forecast.rate, 1 - 0.8 * 0.5, 1e-12); /* Kaplan and Meier */
    assert_near(cumulative_trials(&played.model->cumulatives[0], 8),
                0.6 / (0.4 * (2.0 / 80 + 2.0 / 8)), 1e-12);
    assert_int_equal(forecast.basis, BASIS_IMPOSED);
    finish(played);
}

TEST(past_the_longest_win_the_doubt_is_still_that_of_the_count)
{
    const Played played =
        from_rows("level outcome moves_used count", "1 win 3 80; 1 win 4 15; 1 win 5 5");
    for (int limit = 5; limit <= 50; limit += 5) {
        const Forecast forecast = moves_forecast(played.model, 0, limit, SKILL_ALL);
        assert_near(forecast.rate, 1, 0);
        assert_near(forecast.low, 100 / (100 + Z_90 * Z_90), 1e-9); /* Wilson's, for 100 of 100 */
    }
    finish(played);
}

TEST(without_moves_only_todays_rate_is_known)
{
    const Played played = from_rows("level outcome move_limit count", "1 win 20 3; 1 fail 20 1");
    assert_int_equal(played.model->levels[0].fit.status, STATUS_NO_MOVES);
    assert_near(moves_forecast(played.model, 0, 20, SKILL_ALL).rate, 0.75, 0);
    assert_int_equal(moves_forecast(played.model, 0, 21, SKILL_ALL).basis, BASIS_NONE);
    finish(played);
}

static void add_curve(Sample *sample, int level, NegBin curve, int limit, int last)
{
    double masses[200];
    negbin_masses(curve, last + 1, masses);
    for (int move = 1; move <= last; move++)
        if (masses[move] > 1e-5)
            sample_rows(sample, "level outcome moves_used move_limit count", "%d win %d %s %.0f",
                        level, move, limit ? text_label("%d", limit).text : "-",
                        1e5 * masses[move]);
}

TEST(a_log_of_wins_alone_uses_the_papers_fit)
{
    const NegBin curve = {20, 0.4, 0};
    Played played = {.sample = sample_new()};
    add_curve(played.sample, 1, curve, 32, 32);
    played.model = crowd_model(played.sample);
    const Forecast forecast = moves_forecast(played.model, 0, 35, SKILL_ALL);
    assert_int_equal(forecast.basis, BASIS_FIT);
    assert_near(forecast.rate, negbin_cdf(curve, 35), 0.01);
    assert_between(forecast.high - forecast.low, 0.3, 1);
    finish(played);
}

TEST(bots_forecast_an_unreleased_level)
{
    enum { LIVE = 20 };
    Sample *game = sample_new(), *bots = sample_new();
    NegBin people = {0};
    for (int level = 1; level <= LIVE + 1; level++) {
        people = (NegBin){16 + level % 9, 0.4, 0};
        add_curve(bots, level, (NegBin){1.3 * people.n, 0.4, 0}, 0, 150);
        sample_table(&game->game.level_table, "level move_limit", "%d 30", level);
        if (level > LIVE)
            break;
        add_curve(game, level, people, 30, 30);
        sample_rows(game, "level outcome moves_used move_limit count", "%d fail 30 30 %.0f", level,
                    1e5 * (1 - negbin_cdf(people, 30)));
    }
    Error error;
    MoveModel *model =
        moves_build(sample_slice(game, ""), sample_slice(bots, ""), FIT_CENSORED, NULL, &error);
    assert_near(model->levels[LIVE].bot_fit.curve.n, 1.3 * people.n, 0.3);
    for (int limit = 27; limit <= 33; limit += 3) {
        const Forecast forecast = moves_forecast(model, LIVE, limit, SKILL_ALL);
        assert_int_equal(forecast.basis, BASIS_BOTS);
        assert_near(forecast.rate, negbin_cdf(people, limit), 0.03);
    }
    finish((Played){game, model});
    sample_free(bots);
}

RUN_TESTS(cmocka_unit_test(it_rises_with_the_limit_through_the_observed_rate),
          cmocka_unit_test(it_finds_the_true_rate), cmocka_unit_test(early_failures_do_not_bias_it),
          cmocka_unit_test(bought_moves_do_not_bias_it),
          cmocka_unit_test(late_wins_are_not_extrapolated),
          cmocka_unit_test(a_flat_or_a_lumpy_histogram_has_no_late_wins),
          cmocka_unit_test(an_unlogged_change_of_limit_does_not_bias_it),
          cmocka_unit_test(the_mix_of_skill_follows_the_limit),
          cmocka_unit_test(players_who_try_once_keep_their_mix),
          cmocka_unit_test(small_samples_get_intervals_that_cover),
          cmocka_unit_test(one_odd_level_does_not_widen_the_others),
          cmocka_unit_test(the_thread_count_changes_nothing),
          cmocka_unit_test(odd_levels_get_sensible_answers),
          cmocka_unit_test(a_limit_can_be_imposed_where_there_is_none),
          cmocka_unit_test(past_the_longest_win_the_doubt_is_still_that_of_the_count),
          cmocka_unit_test(without_moves_only_todays_rate_is_known),
          cmocka_unit_test(a_log_of_wins_alone_uses_the_papers_fit),
          cmocka_unit_test(bots_forecast_an_unreleased_level))
