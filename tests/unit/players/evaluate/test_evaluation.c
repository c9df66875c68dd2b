#include "base/memory.h"
#include "base/random.h"
#include "report/players/evaluation.h"
#include "support/audience.h"
#include "support/drawing.h"
#include "unit/unit.h"

/* Takes the sample. `options` are flags and their values. NULL leaves the error. */
static Evaluation *evaluate(Sample *sample, const char *options, Error *error)
{
    Config config;
    config_init(&config);
    TextList words = {0};
    list_split(&words, "sweeps 60 trees 20 max-factors 2", " ");
    list_split(&words, options, " ");
    for (size_t i = 0; i < words.count; i += 2)
        assert_true(config_set(&config, words.items[i], words.items[i + 1], error));
    Evaluation *evaluation = evaluation_build(sample_slice(sample, ""), NULL, &config, NULL, error);
    list_free(&words);
    config_free(&config);
    sample_free(sample);
    return evaluation;
}

/* Takes the evaluation. */
static void assert_says(Evaluation *evaluation, const char *words)
{
    Page *page = evaluation_page(evaluation, NULL);
    char *text = drawing_of_page(page, (OutputConfig){.width = 200});
    assert_contains(text, words);
    assert_null(strstr(text, "nan"));
    free(text);
    page_free(page);
    evaluation_free(evaluation);
}

TEST(the_baselines_errors_are_those_worked_by_hand)
{
    Sample *sample = sample_new();
    sample_rows(sample, "player level attempts wins",
                "a 1 1 1; a 2 5 1; a 3 1 1; a 4 9 0; b 1 1 1; b 2 1 1; b 3 2 1; b 4 1 1;"
                "c 1 1 1; c 2 3 1; c 3 4 1; c 4 1 1");
    Error error;
    Evaluation *evaluation = evaluate(sample, "model baseline test-after 1", &error);
    const Estimate *scores = evaluation->tests[MODEL_BASELINE][0].scores;
    assert_int_equal(evaluation->test_pairs, 3);
    assert_int_equal(evaluation->unwon_test_pairs, 1);
    assert_near(scores[METRIC_RMSE].value, sqrt((9 + 4) / 2.0), 1e-6);
    assert_near(scores[METRIC_MAE].value, 2.5, 1e-6);
    assert_near(scores[METRIC_DEVIANCE].value, 5 * log(5 / 2.0) - 3 + log(1 / 3.0) + 2, 1e-6);
    assert_true(isnan(scores[METRIC_RMSE].low));
    assert_says(evaluation, "33.3% of those tested were never passed");
}

/* However many pairs each has, only the players are independent. */
TEST(intervals_resample_players)
{
    enum { PLAYERS = 400, PAIRS = 50 };
    static Loss sums[PLAYERS][METRIC_COUNT], shifted[PLAYERS][METRIC_COUNT];
    double means[PLAYERS];
    Random random = random_stream(1, 0, 0);
    for (int i = 0; i < PLAYERS; i++) {
        means[i] = 5 + random_normal(&random);
        sums[i][METRIC_MAE] = (Loss){PAIRS * means[i], PAIRS};
        shifted[i][METRIC_MAE] = (Loss){PAIRS * (means[i] + 0.01), PAIRS};
    }
    Estimate mae = losses_score(&(Losses){PLAYERS, sums}, NULL, METRIC_MAE, 1);
    double width = 2 * Z_95 * sqrt(stats_variance(means, PLAYERS) / PLAYERS);
    assert_near(mae.value, stats_mean(means, PLAYERS), 1e-9);
    assert_near(mae.high - mae.low, width, width / 10);

    Estimate change =
        losses_score(&(Losses){PLAYERS, sums}, &(Losses){PLAYERS, shifted}, METRIC_MAE, 1);
    assert_near(change.high, -0.01, 1e-9);
    assert_true(estimate_is_gain(change));
}

TEST(where_skill_matters_the_models_beat_the_baseline)
{
    Error error;
    Evaluation *evaluation =
        evaluate(audience_play((Audience){300, 50, .spread = 0.8}), "", &error);
    assert_int_equal(evaluation->step_count, 6);
    assert_memory_equal(evaluation->observed, ((int[]){2, 4, 6, 10, 20, 30}), 6 * sizeof(int));
    for (ModelKind kind = MODEL_FOREST; kind < MODEL_AUTO; kind++) {
        const ModelTest *tests = evaluation->tests[kind];
        assert_true(tests[5].scores[METRIC_RMSE].value < tests[0].scores[METRIC_RMSE].value);
        assert_between(stats_mean(tests[5].by_level, 50), -1, 0);
        assert_true(isnan(tests[5].by_level[29]) && !isnan(tests[4].by_level[29]));
        assert_int_equal(evaluation->traces[kind].count, kind == MODEL_FOREST ? 0 : 60);
    }
    assert_between(evaluation->levels_needed[MODEL_FM_LOGIT], 2, 20);
    assert_int_equal(evaluation->levels_needed[MODEL_BASELINE], 0);
    assert_int_equal(evaluation->factor_test_count, 3);
    assert_int_equal(evaluation->weight_count, 6 * 2);
    assert_says(evaluation, "predicts best");
}

TEST(where_all_is_luck_none_does)
{
    Error error;
    Evaluation *evaluation = evaluate(audience_play((Audience){200, 40}), "observe 20,5,5", &error);
    assert_int_equal(evaluation->step_count, 2);
    assert_int_equal(evaluation->best, MODEL_BASELINE);
    assert_says(evaluation, "No model beats the baseline");
}

TEST(a_few_players_give_no_verdict)
{
    Error error;
    Evaluation *evaluation =
        evaluate(audience_play((Audience){6, 10, .spread = 1}), "model fm", &error);
    assert_null(evaluation->tests[MODEL_FOREST]);
    assert_says(evaluation, "Too few players to tell");
}

TEST(observing_never_runs_into_the_test)
{
    Error error;
    assert_null(evaluate(audience_play((Audience){6, 10}), "observe 6 test-after 5", &error));
    assert_int_equal(error.kind, ERROR_USAGE);
    Evaluation *evaluation =
        evaluate(audience_play((Audience){6, 10}), "observe 9 model baseline", &error);
    assert_int_equal(evaluation->rule.test_after, 9);
    evaluation_free(evaluation);
}

RUN_TESTS(cmocka_unit_test(the_baselines_errors_are_those_worked_by_hand),
          cmocka_unit_test(intervals_resample_players),
          cmocka_unit_test(where_skill_matters_the_models_beat_the_baseline),
          cmocka_unit_test(where_all_is_luck_none_does),
          cmocka_unit_test(a_few_players_give_no_verdict),
          cmocka_unit_test(observing_never_runs_into_the_test))
