#include "base/memory.h"
#include "players/explain/factors.h"
#include "support/toy.h"
#include "unit/unit.h"

enum { PLAYERS = 600, LEVELS = 50 };

static Factors *factors_of(const Toy *toy, const Model *model)
{
    Error error;
    Factors *factors = factors_build(model, &toy->training, NULL, &error);
    assert_non_null(factors);
    return factors;
}

static double mean_product(const FactorTable *table, int a, int b)
{
    double sum = 0;
    for (uint32_t i = 0; i < table->count; i++)
        sum += (double)factors_column(table, a)[i] * (b < 0 ? 1 : factors_column(table, b)[i]);
    return sum / table->count;
}

static double correlation(const float *estimates, const double *truth, size_t count)
{
    double wide[PLAYERS];
    for (size_t i = 0; i < count; i++)
        wide[i] = estimates[i];
    return stats_spearman(wide, truth, count);
}

static double score_of(const Factors *factors, uint32_t player, uint32_t level)
{
    double score =
        factors_column(&factors->levels, 0)[level] + factors_column(&factors->players, 0)[player];
    for (int f = 1; f <= factors->factors; f++)
        score += factors_column(&factors->levels, f)[level] *
                 factors_column(&factors->players, f)[player];
    return score + (factors->drift ? factors->drift[player] * factors->progress[level] : 0);
}

static void assert_canonical(const Factors *factors)
{
    double explained = 0;
    for (int a = 0; a <= factors->factors; a++) {
        assert_near(mean_product(&factors->players, a, -1), 0, 1e-5);
        for (int b = 1; b <= factors->factors; b++)
            assert_near(mean_product(&factors->players, a, b), a == b, 1e-4);
        assert_true(a == 0 || mean_product(&factors->levels, a, -1) >= 0);
        assert_true(a < 2 || factors->explained[a] <= factors->explained[a - 1]);
        explained += factors->explained[a];
    }
    assert_near(explained, 1, 1e-9);
}

TEST(the_form_is_canonical_and_predicts_as_the_model_does)
{
    Toy *toy = toy_new((ToyRules){.players = PLAYERS, .levels = LEVELS});
    for (ModelKind kind = MODEL_FM; kind <= MODEL_FM_LOGIT; kind++) {
        Model *model = toy_train(toy, kind, 3, 60);
        Factors *factors = factors_of(toy, model);
        assert_canonical(factors);
        double gap = 0, skill_gap = 0;
        for (uint32_t p = 0; p < 20; p++) {
            double skill = 0;
            for (uint32_t l = 0; l < LEVELS; l++) {
                const Prediction prediction = toy_predict(toy, model, p, l);
                const double score = score_of(factors, p, l);
                gap += fabs(factors->drift ? score - prediction.log_odds
                                           : fmax(score, 1) / prediction.attempts - 1);
                skill += prediction.attempts / LEVELS;
            }
            skill_gap += fabs(factors->skill[p] / skill - 1);
        }
        assert_between(gap / 20 / LEVELS, 0, 0.04);
        assert_between(skill_gap / 20, 0, 0.025);
        assert_between(correlation(factors->skill, toy->weakness, PLAYERS), 0.85, 1);
        factors_free(factors);
        model_free(model);
    }
    toy_free(toy);
}

TEST(known_parameters_are_recovered)
{
    Toy *toy = toy_new((ToyRules){.players = PLAYERS, .levels = LEVELS, .drift = 1});
    Model *model = toy_train(toy, MODEL_FM_LOGIT, 2, 100);
    Factors *factors = factors_of(toy, model);
    for (uint32_t l = 0; l < LEVELS; l++) {
        assert_near(factors_column(&factors->levels, 0)[l], toy->hardness[l], 0.25);
        assert_near(factors_column(&factors->levels, 1)[l], toy->sensitivity[l], 0.3);
    }
    assert_between(correlation(factors_column(&factors->players, 1), toy->weakness, PLAYERS), 0.9,
                   1);
    assert_between(correlation(factors->drift, toy->drift, PLAYERS), 0.6, 1);
    assert_between(factors->explained[1], 0.9, 1);
    factors_free(factors);
    model_free(model);
    toy_free(toy);
}

static void assert_finite(const FactorTable *table, int factors)
{
    for (size_t i = 0; i < (size_t)table->count * (1 + factors); i++)
        assert_between(table->values[i], -100, 100);
}

TEST(tiny_games_have_finite_factors)
{
    static const ToyRules GAMES[] = {{.players = 1, .levels = 5, .unplayed = 1},
                                     {.players = 20, .levels = 1},
                                     {.players = 3, .levels = 4}};
    for (size_t i = 0; i < 6 * COUNT_OF(GAMES); i++) {
        Toy *toy = toy_new(GAMES[i / 6]);
        toy->training.features = NULL;
        pairs_add_player(&toy->pairs, NULL, 0);
        Model *model = toy_train(toy, i % 2 ? MODEL_FM : MODEL_FM_LOGIT,
                                 (int[]){0, 2, MODEL_MAX_FACTORS}[i % 3], 10);
        Factors *factors = factors_of(toy, model);
        const uint32_t absent = toy->rules.players;
        assert_finite(&factors->levels, factors->factors);
        assert_finite(&factors->players, factors->factors);
        assert_int_equal(factors->players.observed[absent], 0);
        assert_between(factors->skill[absent], 0.999, ATTEMPTS_CAP);
        assert_between(factors->explained[0], 0, 1);
        factors_free(factors);
        model_free(model);
        toy_free(toy);
    }
}

TEST(the_baseline_has_none)
{
    Error error;
    Toy *toy = toy_new((ToyRules){.players = 5, .levels = 5});
    Model *model = toy_train(toy, MODEL_BASELINE, 0, 0);
    assert_null(factors_build(model, &toy->training, NULL, &error));
    assert_contains(error.message, "no factors");
    model_free(model);
    toy_free(toy);
}

RUN_TESTS(cmocka_unit_test(the_form_is_canonical_and_predicts_as_the_model_does),
          cmocka_unit_test(known_parameters_are_recovered),
          cmocka_unit_test(tiny_games_have_finite_factors), cmocka_unit_test(the_baseline_has_none))
