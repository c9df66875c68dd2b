/* Grows the forest on the paper's split for forest.sh, and prints lines of "NAME VALUE".
 *
 *     forest PAIRS.csv LEVELS.csv TREES FOLDER
 *
 * FOLDER gets the files "train" and "test" for the peer: rows of 32-bit floats, the attempts and
 * then the features. */
#include <omp.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/output.h"
#include "input/input.h"
#include "players/evaluate/losses.h"
#include "players/models/forest.h"

static void require(bool done, const Error *error)
{
    if (!done) {
        fprintf(stderr, "%s\n", error->message);
        exit(1);
    }
}

static void write_examples(const Training *training, const char *folder, const char *name,
                           size_t *count)
{
    static const float AVERAGE[FEATURES_LIMIT];
    const FeatureBlock *players = &training->features->players,
                       *levels = &training->features->levels;
    Example *examples = forest_examples(training, 1, count);
    char *path = text_format("%s/%s", folder, name);
    Output output;
    Error error;
    require(output_open(&output, path, &error), &error);
    for (const Example *example = examples; example < examples + *count; example++) {
        fwrite(&example->attempts, sizeof(float), 1, output.stream);
        fwrite(example->player == NO_ID ? AVERAGE : features_row(players, example->player),
               sizeof(float), players->width, output.stream);
        fwrite(features_row(levels, example->version), sizeof(float), levels->width, output.stream);
    }
    require(output_commit(&output, &error), &error);
    free(path);
    free(examples);
}

static void write_for_peer(const Training *training, const Split *split, const char *folder)
{
    size_t count;
    Features whole = *training->features;
    whole.observed = 0; /* no test pair made a feature */
    write_examples(&(Training){&split->test, training->items, &whole}, folder, "test", &count);
    write_examples(training, folder, "train", &count);
    printf("width %d\n", whole.players.width + whole.levels.width);
    printf("examples %zu\nrows %zu\nleaf %zu\n", count, forest_tree_size(count).rows,
           forest_tree_size(count).leaf);
}

static void measure(const Training *training, const Split *split, ModelOptions options)
{
    Error error;
    const double start = progress_clock();
    Model *model = model_train(training, &options, NULL, &error);
    require(model, &error);
    const char *name = model_name(options.kind);
    printf("%s.seconds %.1f\n", name, progress_clock() - start);
    Losses losses;
    require(losses_measure(&losses, model, training, split, NULL, &error), &error);
    printf("%s.rmse %.4f\n", name, losses_score(&losses, NULL, METRIC_RMSE, 1).value);
    printf("%s.mae %.4f\n", name, losses_score(&losses, NULL, METRIC_MAE, 1).value);
    if (options.kind == MODEL_FOREST)
        printf("importance %.3f\n",
               forest_importance(model, training->features->attempts_column).mean);
    losses_free(&losses);
    model_free(model);
}

int main(int count, char **arguments)
{
    if (count != 5) {
        fputs("usage: forest PAIRS LEVELS TREES FOLDER\n", stderr);
        return 2;
    }
    static Config config;
    static Game game;
    static InputReport report;
    Error error;
    config_init(&config);
    list_add(&config.input.data, "%s", arguments[1]);
    require(config_set(&config, "levels", arguments[2], &error) &&
                config_set(&config, "trees", arguments[3], &error) &&
                input_read_tables(&config.input, &game, &report, &error) &&
                input_read(&config.input.data, &config.input, &game, &report, NULL, &error),
            &error);
    Slice *slice = slice_build(&game, &FILTER_DEFAULT, NULL, &error);
    SplitRule rule = {.holdout = 0.1, .test_after = SPLIT_TEST_AFTER};
    require(slice && split_settle(&rule, slice, &error), &error);
    Split split;
    split_build(&split, slice, &rule, FEATURES_OBSERVED);
    Features *features = features_build(
        &(FeatureSource){slice, &split.train, .observed = FEATURES_OBSERVED}, NULL, &error);
    require(features, &error);
    Item *items = training_items(slice);
    const Training training = {&split.train, items, features};

    const PairsStart end = split.train.starts[split.train.player_count];
    printf("threads %d\npairs %s\n", omp_get_max_threads(),
           text_count((int64_t)(end.cell + end.odd)).text);
    measure(&training, &split, model_options(&config.model, MODEL_BASELINE));
    measure(&training, &split, model_options(&config.model, MODEL_FOREST));
    write_for_peer(&training, &split, arguments[4]);
    free(items);
    features_free(features);
    split_free(&split);
    slice_free(slice);
    return 0;
}
