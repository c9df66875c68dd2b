/* The back-test, the diagnosis and their regressions. Reference values are from SciPy, NumPy and
 * scikit-learn. */
#include "base/memory.h"
#include "moves/backtest.h"
#include "moves/diagnosis.h"
#include "support/crowd.h"
#include "unit/unit.h"

static const char COUNTED[] = "level outcome moves_used move_limit count";
static const double X[] = {1, 2, 3, 4, 5, 6, 7, 8, NAN};
static const double Y[] = {2.1, 3.9, 6.2, 7.7, 10.4, 11.8, 14.3, 15.6, 1};

TEST(lines_match_scipy)
{
    const Line line = regression_line(X, Y, COUNT_OF(X));
    assert_int_equal(line.count, 8);
    assert_near(line.slope, 1.976190476, 1e-8);
    assert_near(line.intercept, 0.107142857, 1e-8);
    assert_near(sqrt(line.r2), 0.998248191, 1e-8);

    assert_near(regression_proportion(X, Y, COUNT_OF(X)).slope, 1.995098039, 1e-8);
    assert_true(isnan(regression_line(X, Y, 2).slope));
}

TEST(multiple_regressions_match_their_references)
{
    float values[] = {-1.5F, 1, -1, -1, -0.5F, 1, 0, -1, 0, 1, 0.5F, 1, 1, -1, 1.5F, -1};
    const FeatureBlock block = {8, 2, .values = values};
    Coefficient found[2];
    regression_multiple(REGRESSION_LINEAR, &block, Y, found);
    assert_near(found[0].estimate, 4.991489, 1e-5);
    assert_near(found[1].error, 0.303855, 1e-5);
    assert_near(found[1].p_value, 0.162973, 1e-5);
    regression_multiple(REGRESSION_LOGISTIC, &block, (double[]){0, 0, 1, 0, 1, 0, 1, 1}, found);
    assert_near(found[0].estimate, 1.430337, 1e-4);
    assert_near(found[1].estimate, 0.488980, 1e-4);
    regression_multiple(REGRESSION_LOGISTIC, &block, (double[8]){0}, found);
    assert_true(isnan(found[0].estimate));
}

TEST(hidden_moves_score_each_method)
{
    Sample *sample = sample_new();
    crowd_play(&(Crowd){80, 500, .skill = 0.3}, sample);
    MoveModel *model = crowd_model(sample);
    Error error;
    Backtest *backtest = backtest_build(model, (int[]){4, 2, 4}, 3, NULL, &error);
    assert_int_equal(backtest->distance_count, 2);
    const Score *near = backtest->distances[0].scores, *far = backtest->distances[1].scores;
    assert_int_equal(far[METHOD_FORECAST].levels, 80);
    assert_between(far[METHOD_FORECAST].error, near[METHOD_FORECAST].error,
                   far[METHOD_RULE].error / 2);
    assert_between(far[METHOD_PAPER].error, far[METHOD_FORECAST].error, 1);
    assert_between(far[METHOD_FORECAST].coverage, 0.8, 0.98);
    assert_near(backtest_error(backtest, 3),
                (near[METHOD_FORECAST].error + far[METHOD_FORECAST].error) / 2, 1e-12);
    assert_true(isnan(backtest_error(backtest, 5)) && isnan(backtest_error(backtest, -1)));
    assert_false(model->tails[0].widened);
    backtest_free(backtest);
    moves_free(model);
    sample_free(sample);
}

TEST(intervals_that_miss_too_often_are_told_from_bad_luck)
{
    assert_true(trust_intervals_fail(0.25, 8));
    assert_false(trust_intervals_fail(0.625, 8));
    assert_true(trust_intervals_fail(0.625, 800));
    assert_false(trust_intervals_fail(NAN, 0));
}

/* The two games differ only in the hidden move. */
TEST(the_hidden_moves_do_not_leak)
{
    double forecasts[2];
    for (int game = 0; game < 2; game++) {
        const int hidden = 10 + 30 * game;
        Sample *sample = sample_new();
        sample_rows(sample, COUNTED,
                    "1 win 7 10 10; 1 win 8 10 15; 1 win 9 10 15; 1 win 10 10 %d; 1 fail 10 10 %d",
                    hidden, 60 - hidden);
        MoveModel *model = crowd_model(sample);
        Error error;
        Backtest *backtest = backtest_build(model, (int[]){1}, 1, NULL, &error);
        const Score *scores = backtest->distances[0].scores;
        forecasts[game] = scores[METHOD_FORECAST].bias + slice_rate(model->slice, 0);
        assert_near(scores[METHOD_RULE].bias, 0.02 - hidden / 100.0, 1e-12);
        backtest_free(backtest);
        moves_free(model);
        sample_free(sample);
    }
    assert_near(forecasts[0], forecasts[1], 1e-12);
}

TEST(real_changes_are_scored_from_the_old_version)
{
    Sample *sample = sample_new();
    crowd_play(&(Crowd){20, 600, .skill = 0.3}, sample);
    crowd_play(&(Crowd){20, 600, .skill = 0.3, .extra = 4, .first_day = 30}, sample);
    MoveModel *model = crowd_model(sample);
    Error error;
    Backtest *backtest = backtest_build(model, (int[]){1}, 1, NULL, &error);
    assert_int_equal(backtest->change_count, 20);
    assert_near(backtest->changes[0].real, slice_rate(model->slice, 1), 1e-12);
    assert_int_equal(backtest->changes[0].forecast.basis, BASIS_EXTRAPOLATED);
    assert_between(backtest->change_scores[METHOD_FORECAST].error, 0,
                   backtest->change_scores[METHOD_RULE].error / 2);
    assert_between(backtest->change_scores[METHOD_FORECAST].coverage, 0.75, 1);
    backtest_free(backtest);
    moves_free(model);
    sample_free(sample);
}

enum { LEVELS = 40, PILED = 7, BOMBED = 9 };

/* Exact negative binomials with log n = 3 p + 1.5, but for two planted levels; on those with ice,
 * some who would have won fail instead. */
static void add_level(Sample *sample, int level)
{
    const double p = 0.3 + 0.01 * level;
    const NegBin curve = {exp(3 * p + 1.5), p, 0};
    const int limit = (int)negbin_mean(curve) + level % 5, ice = level % 2 == 0;
    double masses[100];
    negbin_masses(curve, limit + 1, masses);
    for (int move = 1; move <= limit; move++)
        sample_rows(sample, COUNTED, "%d win %d %d %.0f", level, move, limit,
                    1 + 1e5 * masses[move] * (level == PILED && move > limit - 2 ? 1.8 : 1));
    sample_rows(sample, COUNTED, "%d fail %d %d %.0f", level, limit, limit,
                1e5 * (1 - negbin_cdf(curve, limit)) + 2e4 * ice);
    if (level == BOMBED)
        sample_rows(sample, COUNTED, "%d fail 4 %d 40000", level, limit);
    sample_table(&sample->game.level_table, "level ice colours", "%d %d %d", level, ice, level % 3);
}

TEST(the_diagnosis_finds_what_was_planted)
{
    Sample *sample = sample_new();
    for (int level = 1; level <= LEVELS; level++)
        add_level(sample, level);
    Error error;
    MoveModel *model = moves_build(sample_slice(sample, ""), NULL, FIT_PAPER, NULL, &error);
    Diagnosis *diagnosis = diagnosis_build(model, NULL, &error);
    assert_int_equal(diagnosis->level_count, LEVELS);
    assert_near(diagnosis->scale.slope, 3, 0.4);
    assert_between(diagnosis->variance.r2, 0.85, 1);
    assert_between(diagnosis->error_after, 0, diagnosis->error_before);
    assert_between(model->levels[0].randomness, 0.9, 1);
    assert_between(model->levels[LEVELS - 1].randomness, 0, 0.1);
    for (int level = 1; level <= LEVELS; level++)
        assert_int_equal(diagnosis->levels[level - 1].deviation, level == PILED ? DEVIATION_PILE_UP
                                                                 : level == BOMBED
                                                                     ? DEVIATION_EARLY
                                                                     : DEVIATION_NONE);
    assert_string_equal(diagnosis->effects[0].name, "ice");
    assert_between(diagnosis->effects[0].error.estimate, 0.02, 0.08);
    assert_between(diagnosis->effects[0].error.p_value, 0, 0.01);
    assert_between(diagnosis->effects[1].error.p_value, 0.05, 1);
    double miss = 0;
    for (Agreement kind = 0; kind < AGREEMENTS; kind++) {
        const LevelDiagnosis *example = diagnosis->examples[0][kind];
        const double next = fabs(model->levels[example->version].fit.rate / example->observed - 1);
        assert_true(next > miss);
        miss = next;
    }
    const double *row = diagnosis->map[(int)(diagnosis->levels[0].observed * MAP_RATES)];
    assert_true(row[MAP_REACH - 1] < 0 && row[MAP_REACH] == 0 && row[MAP_REACH + 1] > 0);
    diagnosis_free(diagnosis);
    moves_free(model);
    sample_free(sample);
}

TEST(cancelled_work_returns_nothing)
{
    Sample *sample = sample_new();
    add_level(sample, 1);
    MoveModel *model = crowd_model(sample);
    Progress progress = {0};
    Error error;
    progress_cancel(&progress);
    assert_null(moves_build(model->slice, NULL, FIT_CENSORED, &progress, &error));
    assert_null(backtest_build(model, NULL, 0, &progress, &error));
    assert_null(diagnosis_build(model, &progress, &error));
    assert_int_equal(error.kind, ERROR_CANCELLED);
    moves_free(model);
    sample_free(sample);
}

RUN_TESTS(cmocka_unit_test(lines_match_scipy),
          cmocka_unit_test(multiple_regressions_match_their_references),
          cmocka_unit_test(hidden_moves_score_each_method),
          cmocka_unit_test(intervals_that_miss_too_often_are_told_from_bad_luck),
          cmocka_unit_test(the_hidden_moves_do_not_leak),
          cmocka_unit_test(real_changes_are_scored_from_the_old_version),
          cmocka_unit_test(the_diagnosis_finds_what_was_planted),
          cmocka_unit_test(cancelled_work_returns_nothing))
