#include <omp.h>

#include "base/memory.h"
#include "players/models/forest.h"
#include "players/models/tree.h"
#include "support/audience.h"
#include "unit/unit.h"

static const Audience AUDIENCE = {.players = 150, .levels = 40, .spread = 0.8, .wall = 33};

typedef struct {
    Sample *sample;
    Item *items;
    Features *features;
    Training training;
} Ground;

static Ground ground_of(Audience audience)
{
    Ground ground = {audience_play(audience)};
    for (int player = 1; player <= audience.players; player++)
        sample_table(&ground.sample->game.player_table, "player noise", "%d %d", player,
                     player % 2);
    const Slice *slice = sample_slice(ground.sample, "");
    Error error;
    ground.items = training_items(slice);
    ground.features = features_build(&(FeatureSource){slice, &slice->pairs}, NULL, &error);
    ground.training = (Training){&slice->pairs, ground.items, ground.features};
    return ground;
}

static void ground_free(Ground ground)
{
    features_free(ground.features);
    free(ground.items);
    sample_free(ground.sample);
}

static Model *grow(const Ground *ground, int seed, Progress *progress)
{
    Error error;
    return model_train(&ground->training, &(ModelOptions){MODEL_FOREST, .trees = 70, .seed = seed},
                       progress, &error);
}

static double predict(const Model *model, const Ground *ground, uint32_t player, uint32_t version)
{
    Profile *profile = model_profile(model, &ground->training, player);
    double attempts = model_predict(model, profile, version).attempts;
    free(profile);
    return attempts;
}

/* The figures are those of scikit-learn's DecisionTreeRegressor(min_samples_leaf=10). */
TEST(a_tree_is_scikit_learns)
{
    enum { ROWS = 200 };
    Binning binnings[] = {{.count = 7}, {.count = 11}};
    for (int bin = 0; bin < 10; bin++)
        binnings[0].cuts[bin] = binnings[1].cuts[bin] = (float)bin + 0.5F;
    uint8_t bins[ROWS][2];
    uint32_t targets[ROWS];
    for (int i = 0; i < ROWS; i++) {
        int a = bins[i][0] = i % 7, b = bins[i][1] = i * 5 % 11;
        targets[i] = (1 + (a > 3) * 4 + (b > 7) * a) * TREE_UNIT + i * i % 13 * TREE_UNIT / 4;
    }
    double gains[2] = {0}, squares = 0;
    TreeNode *tree = tree_grow(&(TreeRows){ROWS, 2, binnings, bins[0], targets}, 10, gains);
    for (int i = 0; i < ROWS; i++) {
        const TreeNode *node = tree;
        while (node->left)
            node = tree + node->left + (bins[i][node->feature] > node->value);
        squares += pow(node->value - (double)targets[i] / TREE_UNIT, 2);
    }
    assert_near(squares, 230.5129, 1e-3);
    assert_near(gains[0] / TREE_UNIT / TREE_UNIT, 1239.0348, 1e-3);
    assert_near(gains[1] / TREE_UNIT / TREE_UNIT, 434.1270, 1e-3);
    free(tree);
}

TEST(it_learns_skill_and_difficulty_and_not_noise)
{
    Ground ground = ground_of(AUDIENCE);
    Model *model = grow(&ground, 1, NULL);
    double predicted[150], truth[150];
    for (int p = 0; p < AUDIENCE.players; p++) {
        predicted[p] = predict(model, &ground, p, 34);
        truth[p] = audience_weakness(AUDIENCE, p + 1);
    }
    assert_between(stats_spearman(predicted, truth, AUDIENCE.players), 0.6, 1);
    assert_between(predict(model, &ground, NO_ID, 32) / predict(model, &ground, NO_ID, 31), 3, 9);

    double attempts = forest_importance(model, 0).mean, noise = forest_importance(model, 1).mean;
    assert_near(attempts + noise + forest_importance(model, 2).mean, 1, 1e-9);
    assert_between(noise, 0, attempts / 5);
    model_free(model);
    ground_free(ground);
}

TEST(the_seed_alone_decides_the_forest)
{
    Ground ground = ground_of(AUDIENCE);
    omp_set_num_threads(1);
    Model *single = grow(&ground, 1, NULL), *reseeded = grow(&ground, 2, NULL);
    omp_set_num_threads(3);
    Model *threaded = grow(&ground, 1, NULL);
    for (uint32_t p = 0; p < 40; p++)
        assert_near(predict(threaded, &ground, p, p), predict(single, &ground, p, p), 0);
    assert_true(predict(reseeded, &ground, 0, 0) != predict(single, &ground, 0, 0));
    model_free(single);
    model_free(reseeded);
    model_free(threaded);
    ground_free(ground);
}

TEST(a_pair_is_not_learned_from_the_features_that_it_made)
{
    Ground ground = ground_of(AUDIENCE);
    size_t count;
    Example *examples = forest_examples(&ground.training, 1, &count);
    assert_int_equal(count, AUDIENCE.players * AUDIENCE.levels);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(examples[i].player == NO_ID, examples[i].version < 20);
    free(examples);
    assert_int_equal(forest_tree_size(FOREST_POOL).rows, FOREST_ROWS);
    ground_free(ground);
}

TEST(one_pair_gives_a_forest_and_cancelling_gives_none)
{
    Ground ground = ground_of((Audience){.players = 1, .levels = 1, .wall = 1});
    Model *model = grow(&ground, 1, NULL);
    assert_near(predict(model, &ground, 0, 0), MIN(ground.training.pairs->cells[0], ATTEMPTS_CAP),
                1e-3);
    model_free(model);
    assert_null(grow(&ground, 1, &(Progress){.cancelled = true}));
    ground_free(ground);
}

TEST(many_levels_at_once_are_predicted_as_one_by_one)
{
    Ground ground = ground_of(AUDIENCE);
    Model *model = grow(&ground, 1, NULL);
    Pair history[40];
    Prediction many[40];
    for (uint32_t player = 0; player < 10; player++) {
        const size_t count = pairs_history(ground.training.pairs, player, history);
        Profile *profile = model_profile(model, &ground.training, player);
        model_predict_many(model, profile, history, count, many);
        for (size_t i = 0; i < count; i++)
            assert_near(many[i].attempts, predict(model, &ground, player, history[i].version),
                        1e-9);
        free(profile);
    }
    model_free(model);
    ground_free(ground);
}

RUN_TESTS(cmocka_unit_test(many_levels_at_once_are_predicted_as_one_by_one),
          cmocka_unit_test(a_tree_is_scikit_learns),
          cmocka_unit_test(it_learns_skill_and_difficulty_and_not_noise),
          cmocka_unit_test(the_seed_alone_decides_the_forest),
          cmocka_unit_test(a_pair_is_not_learned_from_the_features_that_it_made),
          cmocka_unit_test(one_pair_gives_a_forest_and_cancelling_gives_none))
