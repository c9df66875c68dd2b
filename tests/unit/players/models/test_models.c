/* The player models, from training to prediction, on games whose truth is known. */
#include <omp.h>

#include "base/memory.h"
#include "support/toy.h"
#include "unit/unit.h"

static const ModelKind KINDS[] = {MODEL_BASELINE, MODEL_FM, MODEL_FM_FEATURES, MODEL_FM_LOGIT};

/* Of the expected attempts, from the true ones, over the first 100 players. */
static double error_of(const Toy *toy, ModelKind kind, int factors)
{
    Model *model = toy_train(toy, kind, factors, 40);
    double squares = 0;
    for (uint32_t p = 0; p < 100; p++) {
        Profile *profile = model_profile(model, &toy->training, p);
        for (uint32_t l = 0; l < toy->rules.levels; l++)
            squares += pow(model_predict(model, profile, l).attempts -
                               prediction_from_odds(toy_log_odds(toy, p, l), 0).attempts,
                           2);
        free(profile);
    }
    model_free(model);
    return sqrt(squares / 100 / toy->rules.levels);
}

TEST(the_baseline_is_the_capped_mean_of_those_who_won)
{
    Toy *toy = toy_new((ToyRules){.levels = 1});
    const Pair pairs[] = {{0, 2, 1}, {0, 90, 1}, {0, 8, 2}, {0, 50, 0}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        pairs_add_player(&toy->pairs, &pairs[i], 1);
    Model *model = toy_train(toy, MODEL_BASELINE, 0, 0);
    assert_near(toy_predict(toy, model, NO_ID, 0).attempts, (2 + 30 + 4) / 3.0, 1e-12);
    model_free(model);
    toy_free(toy);
}

TEST(each_model_comes_nearer_the_truth)
{
    for (int scattered = 0; scattered < 2; scattered++) {
        Toy *toy = toy_new((ToyRules){.players = 500, .levels = 60, .skipped = 0.3 * scattered});
        const double baseline = error_of(toy, MODEL_BASELINE, 0),
                     biases = error_of(toy, MODEL_FM, 0);
        const double fm = error_of(toy, MODEL_FM, 1);
        assert_between(biases, 0, 0.9 * baseline);
        assert_between(fm, 0, 0.8 * biases);
        assert_between(error_of(toy, MODEL_FM_LOGIT, 1), 0.75 * fm, fm);
        toy_free(toy);
    }
}

TEST(features_help_where_pairs_are_few)
{
    Toy *toy = toy_new((ToyRules){.players = 2000, .levels = 20, .skipped = 0.8});
    assert_between(error_of(toy, MODEL_FM_FEATURES, 1), 0, 0.92 * error_of(toy, MODEL_FM, 1));
    toy_free(toy);
}

/* Players give up after three attempts, so the winners' mean says little of a hard level. */
TEST(logit_is_calibrated_on_censored_pairs_and_drift)
{
    Toy *toy = toy_new(
        (ToyRules){.players = 500, .levels = 40, .skipped = 0.2, .patience = 3, .drift = 1.5});
    Model *model = toy_train(toy, MODEL_FM_LOGIT, 1, 100);
    double bias = 0, covered = 0, stuck = 0, truly_stuck = 0, count = 500 * 40;
    for (uint32_t p = 0; p < 500; p++) {
        Profile *profile = model_profile(model, &toy->training, p);
        for (uint32_t l = 0; l < 40; l++) {
            const Prediction prediction = model_predict(model, profile, l);
            const double truth = toy_log_odds(toy, p, l), miss = prediction.log_odds - truth;
            bias += miss;
            covered += fabs(miss) < Z_90 * sqrt(prediction.variance);
            stuck += prediction_stuck(prediction, 5);
            truly_stuck += pow(stats_logistic(truth), 5);
        }
        free(profile);
    }
    assert_near(bias / count, 0, 0.03);
    assert_near(covered / count, 0.9, 0.03);
    assert_near(stuck / truly_stuck, 1, 0.06);
    assert_int_equal(trace_convergence(&model->trace).state, TRACE_SETTLED);
    model_free(model);
    toy_free(toy);
}

TEST(a_new_player_is_folded_in_as_if_trained_on)
{
    Toy *all = toy_new((ToyRules){.players = 1000, .levels = 20});
    Pairs fewer = all->pairs;
    fewer.player_count -= 10;
    for (size_t k = 1; k < COUNT_OF(KINDS); k++) {
        Model *with = toy_train(all, KINDS[k], 1, 64);
        all->training.pairs = &fewer;
        Model *without = toy_train(all, KINDS[k], 1, 64);
        all->training.pairs = &all->pairs;
        for (uint32_t p = fewer.player_count; p < 1000; p++) {
            const double trained = toy_predict(all, with, p, p % 20).attempts;
            assert_near(toy_predict(all, without, p, p % 20).attempts, trained, 0.06 * trained);
        }
        model_free(with);
        model_free(without);
    }
    toy_free(all);
}

static Buffer trained_on(const Toy *toy, ModelKind kind, int threads)
{
    Buffer bytes = {0};
    omp_set_num_threads(threads);
    Model *model = toy_train(toy, kind, 2, 7);
    model_encode(model, &toy->training, &bytes);
    model_free(model);
    return bytes;
}

/* Enough players for several chunks. */
TEST(threads_change_nothing)
{
    Toy *toy = toy_new((ToyRules){.players = 6000, .levels = 12, .skipped = 0.1, .patience = 9});
    for (size_t k = 0; k < COUNT_OF(KINDS); k++) {
        Buffer one = trained_on(toy, KINDS[k], 1), three = trained_on(toy, KINDS[k], 3);
        assert_int_equal(one.length, three.length);
        assert_memory_equal(one.bytes, three.bytes, one.length);
        buffer_free(&one);
        buffer_free(&three);
    }
    omp_set_num_threads(1);
    toy_free(toy);
}

static void assert_sound(Prediction prediction)
{
    const Interval interval = prediction_interval(prediction);
    assert_between(prediction.attempts, 1, ATTEMPTS_CAP);
    assert_between(prediction.variance, 0, 1e4);
    assert_between(prediction_win_chance(prediction), 0, 1);
    assert_between(interval.low, 1, interval.high);
}

TEST(tiny_games_get_sound_answers)
{
    static const ToyRules GAMES[] = {{.players = 1, .levels = 1},
                                     {.players = 1, .levels = 9, .unplayed = 1},
                                     {.players = 30, .levels = 1},
                                     {.players = 12, .levels = 3, .skipped = 0.7}};
    static const int FACTORS[] = {0, 2, MODEL_MAX_FACTORS}, SWEEPS[] = {1, 60, 10};
    for (size_t g = 0; g < COUNT_OF(GAMES); g++) {
        Toy *toy = toy_new(GAMES[g]);
        toy->training.features = g % 2 ? NULL : &toy->features;
        memset(toy->features.levels.values, 0, GAMES[g].levels * sizeof(float));
        for (size_t i = 0; i < COUNT_OF(KINDS) * COUNT_OF(FACTORS); i++) {
            Model *model = toy_train(toy, KINDS[i / 3], FACTORS[i % 3], SWEEPS[i % 3]);
            assert_sound(toy_predict(toy, model, 0, 0));
            assert_sound(toy_predict(toy, model, NO_ID, GAMES[g].levels - 1));
            model_free(model);
        }
        toy_free(toy);
    }
}

TEST(extreme_levels_and_players_stay_apart_from_the_rest)
{
    Toy *toy = toy_new((ToyRules){.players = 200, .levels = 20, .patience = 100});
    toy->hardness[0] = -40;
    toy->hardness[19] = 40;
    toy_play(toy);
    pairs_add_player(&toy->pairs, (Pair[]){{3, 100000, 0}}, 1);
    pairs_add_player(&toy->pairs, (Pair[]){{3, 100000, 100000}}, 1);
    Model *model = toy_train(toy, MODEL_FM_LOGIT, 2, 100);
    assert_between(toy_predict(toy, model, 7, 0).attempts, 1, 1.05);
    assert_between(toy_predict(toy, model, 7, 19).attempts, 29, 30);
    assert_between(toy_predict(toy, model, 200, 3).attempts, 29, 30);
    assert_between(toy_predict(toy, model, 201, 3).attempts, 1, 1.05);
    assert_near(toy_predict(toy, model, NO_ID, 10).log_odds, toy->hardness[10], 0.3);
    model_free(model);
    toy_free(toy);
}

TEST(training_fails_with_a_reason)
{
    Error error;
    Progress cancelled = {0};
    progress_cancel(&cancelled);
    const ModelOptions fm = {.kind = MODEL_FM, .factors = 2, .sweeps = 100000};
    Toy *toy = toy_new((ToyRules){.levels = 2});
    assert_null(model_train(&toy->training, &fm, NULL, &error));
    assert_contains(error.message, "player column");
    pairs_add_player(&toy->pairs, (Pair[]){{0, 5, 0}}, 1);
    assert_null(model_train(&toy->training, &fm, NULL, &error));
    assert_contains(error.message, "fm-logit");
    pairs_add_player(&toy->pairs, (Pair[]){{0, 5, 1}}, 1);
    assert_null(model_train(&toy->training, &fm, &cancelled, &error));
    assert_int_equal(error.kind, ERROR_CANCELLED);
    toy_free(toy);
}

RUN_TESTS(cmocka_unit_test(the_baseline_is_the_capped_mean_of_those_who_won),
          cmocka_unit_test(each_model_comes_nearer_the_truth),
          cmocka_unit_test(features_help_where_pairs_are_few),
          cmocka_unit_test(logit_is_calibrated_on_censored_pairs_and_drift),
          cmocka_unit_test(a_new_player_is_folded_in_as_if_trained_on),
          cmocka_unit_test(threads_change_nothing), cmocka_unit_test(tiny_games_get_sound_answers),
          cmocka_unit_test(extreme_levels_and_players_stay_apart_from_the_rest),
          cmocka_unit_test(training_fails_with_a_reason))
