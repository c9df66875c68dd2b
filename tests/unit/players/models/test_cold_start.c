#include "base/memory.h"
#include "support/toy.h"
#include "unit/unit.h"

enum { LEVELS = 64, PLAYED = 44 };

static const ModelKind KINDS[] = {MODEL_BASELINE, MODEL_FM, MODEL_FM_FEATURES, MODEL_FM_LOGIT};

static double population_attempts(const Toy *toy, uint32_t level)
{
    double sum = 0;
    for (uint32_t p = 0; p < toy->rules.players; p++)
        sum += prediction_from_odds(toy_log_odds(toy, p, level), 0).attempts;
    return sum / toy->rules.players;
}

static double error_on_new_levels(const Toy *toy, ModelKind kind)
{
    Model *model = toy_train(toy, kind, 1, 30);
    double squares = 0;
    for (uint32_t l = PLAYED; l < LEVELS; l++) {
        const Prediction prediction = toy_predict(toy, model, NO_ID, l);
        assert_int_equal(prediction.origin, ORIGIN_NEW);
        squares += pow(prediction.attempts - population_attempts(toy, l), 2);
    }
    model_free(model);
    return sqrt(squares / (LEVELS - PLAYED));
}

TEST(attributes_predict_a_new_level_but_its_mean_attempts_do_not)
{
    Toy *toy = toy_new((ToyRules){.players = 200, .levels = LEVELS, .unplayed = LEVELS - PLAYED});
    for (size_t k = 0; k < COUNT_OF(KINDS); k++) {
        toy->features.mean_column = -1;
        const double informed = error_on_new_levels(toy, KINDS[k]);
        toy->features.mean_column = 0;
        assert_between(informed, 0, 0.6 * error_on_new_levels(toy, KINDS[k]));
    }
    toy_free(toy);
}

TEST(a_new_level_is_as_unsure_as_it_should_be)
{
    Toy *toy = toy_new((ToyRules){.players = 200, .levels = LEVELS, .unplayed = LEVELS - PLAYED});
    toy->training.features = NULL;
    Model *model = toy_train(toy, MODEL_FM_LOGIT, 1, 30);
    double covered = 0, new_variance = 0, played_variance = 0;
    for (uint32_t p = 0; p < 20; p++)
        for (uint32_t l = PLAYED; l < LEVELS; l++) {
            const Prediction guess = toy_predict(toy, model, p, l);
            new_variance += guess.variance;
            played_variance += toy_predict(toy, model, p, l - PLAYED).variance;
            covered += fabs(guess.log_odds - toy_log_odds(toy, p, l)) < Z_90 * sqrt(guess.variance);
        }
    assert_true(new_variance > 4 * played_variance);
    assert_between(covered / 20 / (LEVELS - PLAYED), 0.8, 1);
    model_free(model);
    toy_free(toy);
}

TEST(a_new_level_that_lacks_an_attribute_is_less_sure)
{
    Toy *toy = toy_new((ToyRules){.players = 200, .levels = LEVELS, .unplayed = 2});
    toy->features.levels.values[LEVELS - 2] = 0.01F;
    toy->features.levels.values[LEVELS - 1] = 0;
    Model *model = toy_train(toy, MODEL_FM_LOGIT, 1, 30);
    const double known = toy_predict(toy, model, 0, LEVELS - 2).variance;
    assert_near(toy_predict(toy, model, 0, LEVELS - 1).variance - known, 0.8 * 0.8, 0.25);
    model_free(model);
    toy_free(toy);
}

/* Every odd version replaces the one before it and is much like it. The last has no pairs yet. */
static Toy *retuned_game(void)
{
    Toy *toy = toy_new((ToyRules){.players = 200, .levels = 40, .unplayed = 1});
    toy->training.features = NULL;
    toy->hardness[38] = 2;
    for (uint32_t v = 1; v < 40; v += 2) {
        toy->items[v].previous = v - 1;
        toy->items[v].position = v - 1;
        toy->hardness[v] = toy->hardness[v - 1] - 0.1;
        toy->sensitivity[v] = toy->sensitivity[v - 1];
    }
    toy_play(toy);
    return toy;
}

TEST(an_unplayed_version_is_the_one_before_with_more_doubt)
{
    Toy *toy = retuned_game();
    for (size_t k = 0; k < COUNT_OF(KINDS); k++) {
        Model *model = toy_train(toy, KINDS[k], 1, 30);
        const Prediction before = toy_predict(toy, model, 5, 38),
                         after = toy_predict(toy, model, 5, 39);
        assert_int_equal(after.origin, ORIGIN_PREVIOUS);
        assert_near(after.attempts, before.attempts, 0.05 * before.attempts);
        assert_true(after.variance > before.variance);
        model_free(model);
    }
    toy_free(toy);
}

TEST(a_barely_played_version_starts_from_the_one_before)
{
    Toy *toy = retuned_game();
    pairs_add_player(&toy->pairs, (Pair[]){{39, 2, 1}}, 1);
    Model *linked = toy_train(toy, MODEL_FM_LOGIT, 1, 100);
    toy->items[39].previous = NO_ID;
    Model *alone = toy_train(toy, MODEL_FM_LOGIT, 1, 100);
    assert_near(toy_predict(toy, linked, NO_ID, 39).log_odds, toy->hardness[39], 0.4);
    assert_between(toy_predict(toy, alone, NO_ID, 39).log_odds, -1, 1);
    model_free(linked);
    model_free(alone);
    toy_free(toy);
}

RUN_TESTS(cmocka_unit_test(attributes_predict_a_new_level_but_its_mean_attempts_do_not),
          cmocka_unit_test(a_new_level_is_as_unsure_as_it_should_be),
          cmocka_unit_test(a_new_level_that_lacks_an_attribute_is_less_sure),
          cmocka_unit_test(an_unplayed_version_is_the_one_before_with_more_doubt),
          cmocka_unit_test(a_barely_played_version_starts_from_the_one_before))
