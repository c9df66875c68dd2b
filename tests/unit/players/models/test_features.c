#include "base/memory.h"
#include "players/evaluate/split.h"
#include "players/models/features.h"
#include "support/sample.h"
#include "unit/unit.h"

static int column_of(const FeatureBlock *block, const char *name)
{
    for (int column = 0; column < block->width; column++)
        if (strcmp(block->names.items[column], name) == 0)
            return column;
    return -1;
}

/* A feature in its own units. */
static double raw(const FeatureBlock *block, uint32_t row, const char *name)
{
    int column = column_of(block, name);
    assert_true(column >= 0);
    return block->centres[column] + block->spreads[column] * features_row(block, row)[column];
}

static Features *build(FeatureSource source)
{
    Error error;
    source.pairs = source.pairs ? source.pairs : &source.slice->pairs;
    Features *features = features_build(&source, NULL, &error);
    assert_non_null(features);
    return features;
}

static Sample *three_levels(void)
{
    Sample *sample = sample_new();
    sample_rows(sample, "player level attempts", "a 1 1; a 2 3; a 3 50; b 1 2; b 2 4; b 3 2");
    return sample;
}

TEST(boosters_before_and_during_play_are_two_features)
{
    Sample *sample = sample_new();
    sample_rows(sample, "player level outcome boosters pre_boosters in_game_boosters",
                "a 1 fail 3 3 0; a 1 win 1 0 1; b 1 win 3 - 3");
    Features *features = build((FeatureSource){sample_slice(sample, ""), .observed = 1});
    assert_near(raw(&features->players, 0, "boosters"), 2, 1e-6);
    assert_near(raw(&features->players, 0, "pre_boosters"), 1.5, 1e-6);
    assert_near(raw(&features->players, 0, "in_game_boosters"), 0.5, 1e-6);
    assert_near(raw(&features->players, 1, "pre_boosters"), 0, 1e-6);
    assert_near(raw(&features->players, 1, "in_game_boosters"), 3, 1e-6);
    features_free(features);
    sample_free(sample);
}

TEST(players_are_means_over_their_first_levels)
{
    Sample *sample = sample_new();
    sample_rows(sample, "player level outcome moves_used move_limit boosters time @combos",
                "a 1 fail 20 20 2 1 4; a 1 win 10 20 0 2 1; a 2 win 20 20 1 3 -;"
                "a 1 win 2 20 9 4 99; a 3 win 1 20 9 5 99;"
                "b 1 win 5 20 0 1 7; b 2 fail 20 20 0 2 7");
    Features *features = build((FeatureSource){sample_slice(sample, ""), .observed = 2});
    assert_near(raw(&features->players, 0, "attempts"), 1.5, 1e-6);
    assert_near(raw(&features->players, 0, "limit_used"), 0.75, 1e-6);
    assert_near(raw(&features->players, 0, "boosters"), 1, 1e-6);
    assert_near(raw(&features->players, 0, "combos"), 2.5, 1e-6);
    assert_int_equal(column_of(&features->players, "pre_boosters"), -1);
    assert_near(raw(&features->players, 1, "attempts"), 1, 1e-6);

    float row[FEATURES_LIMIT];
    features_of_history(features, (Pair[]){{0, 2, 1}, {1, 1, 1}, {2, 9, 1}}, 3, row);
    assert_near(row[features->attempts_column], features_row(&features->players, 0)[0], 1e-6);
    assert_near(row[column_of(&features->players, "boosters")], 0, 0);
    features_free(features);
    sample_free(sample);
}

TEST(levels_take_attributes_means_and_entropy)
{
    Sample *sample = three_levels();
    sample_table(&sample->game.level_table, "level crates kind same red others",
                 "1 4 ice 7 2 1|1; 2 - ice 7 5 0; 3 8 jam 7 1 1|1|1; 4 6 fog 7 - -");
    TextList weights = {0};
    list_split(&weights, "red others", " ");
    Features *features =
        build((FeatureSource){sample_slice(sample, ""), .spawn_weights = &weights});
    const FeatureBlock *levels = &features->levels;
    assert_near(raw(levels, 2, "mean_attempts"), (ATTEMPTS_CAP + 2) / 2.0, 1e-5);
    assert_near(features_row(levels, 3)[features->mean_column], 0, 0);
    assert_near(raw(levels, 1, "crates"), 6, 1e-6);
    assert_near(raw(levels, 0, "kind=ice"), 1, 1e-6);
    assert_near(raw(levels, 2, "kind=ice"), 0, 1e-6);
    assert_near(raw(levels, 0, "colour_entropy"), 1.5 * log(2), 1e-6);
    assert_near(raw(levels, 1, "colour_entropy"), 0, 1e-6);
    assert_near(raw(levels, 2, "colour_entropy"), log(4), 1e-6);
    assert_near(raw(levels, 2, "spawn_colours"), 4, 1e-6);
    assert_int_equal(column_of(levels, "same"), -1);
    assert_int_equal(column_of(levels, "red"), -1);
    assert_int_equal(column_of(levels, "kind=jam"), -1);
    features_free(features);
    list_free(&weights);
    sample_free(sample);
}

TEST(bad_spawn_weights_are_refused)
{
    Sample *sample = three_levels();
    sample_table(&sample->game.level_table, "level red", "1 2; 2 lots");
    const Slice *slice = sample_slice(sample, "");
    const char *const cases[][2] = {{"red", "level 2: 'lots'"}, {"blue", "no column 'blue'"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TextList weights = {0};
        list_add(&weights, "%s", cases[i][0]);
        Error error;
        assert_null(features_build(
            &(FeatureSource){slice, &slice->pairs, .spawn_weights = &weights}, NULL, &error));
        assert_contains(error.message, cases[i][1]);
        list_free(&weights);
    }
    sample_free(sample);
}

TEST(bots_are_read_at_the_levels_limit)
{
    Sample *sample = three_levels(), *bots = sample_new();
    sample_table(&sample->game.level_table, "level move_limit", "1 20; 2 20; 3 20");
    sample_rows(bots, "level outcome moves_used count",
                "1 win 10 3; 1 win 30 1; 2 win 15 1; 2 win 40 3");
    Features *features =
        build((FeatureSource){sample_slice(sample, ""), .bots = sample_slice(bots, "")});
    assert_near(raw(&features->levels, 0, "bot_win_odds"), log(3.5 / 1.5), 1e-6);
    assert_near(raw(&features->levels, 1, "bot_moves_fast"), 0.75, 1e-6);
    assert_near(raw(&features->levels, 1, "bot_moves_median"), 2, 1e-6);
    features_free(features);
    sample_free(bots);
    sample_free(sample);
}

/* Player 1, who is held out, plays differently by `change` from level `from` on. */
static Features *features_with(int change, int from)
{
    Sample *sample = sample_new();
    for (int player = 1; player <= 4; player++) {
        for (int level = 1; level <= 8; level++) {
            int extra = player == 1 && level >= from ? change : 0;
            for (int fails = player * level % 3 + extra; fails >= 0; fails--)
                sample_rows(sample,
                            "player level outcome moves_used move_limit boosters time @combos",
                            "%d %d %s %d 30 %d %f %d", player, level, fails ? "fail" : "win",
                            fails ? 30 : 10 + player + extra, player % 2 + extra,
                            level - fails / 100.0, player + extra);
        }
    }
    const Slice *slice = sample_slice(sample, "");
    SplitRule rule = {.holdout = 0.25, .test_after = 5};
    Error error;
    assert_true(split_settle(&rule, slice, &error));
    Split split;
    split_build(&split, slice, &rule, 3);
    Features *features = build((FeatureSource){slice, &split.train, .observed = 6});
    split_free(&split);
    sample_free(sample);
    return features;
}

static bool same_block(const FeatureBlock *a, const FeatureBlock *b)
{
    bool same = a->width == b->width;
    for (size_t i = 0; same && i < (size_t)a->row_count * a->width; i++)
        same = a->values[i] == b->values[i];
    return same;
}

TEST(only_training_pairs_reach_a_feature)
{
    Features *plain = features_with(0, 1), *hidden = features_with(7, 4),
             *seen = features_with(7, 3);
    assert_int_equal(plain->players.width, 4);
    assert_true(same_block(&plain->players, &hidden->players));
    assert_true(same_block(&plain->levels, &hidden->levels));
    assert_false(same_block(&plain->players, &seen->players));
    assert_false(same_block(&plain->levels, &seen->levels));
    features_free(plain);
    features_free(hidden);
    features_free(seen);
}

RUN_TESTS(cmocka_unit_test(boosters_before_and_during_play_are_two_features),
          cmocka_unit_test(players_are_means_over_their_first_levels),
          cmocka_unit_test(levels_take_attributes_means_and_entropy),
          cmocka_unit_test(bad_spawn_weights_are_refused),
          cmocka_unit_test(bots_are_read_at_the_levels_limit),
          cmocka_unit_test(only_training_pairs_reach_a_feature))
