/* Measures the player models for players.sh, and prints lines of "NAME VALUE".
 *
 *     players split TRAIN.csv TEST.csv LEVELS.csv FOLDER    also writes libFM's inputs there
 *     players censored TOTALS.csv
 */
#include <omp.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "input/input.h"
#include "players/explain/factors.h"

enum { STUCK = 10, FOLD_INS = 200 };

typedef struct {
    Config config;
    Game game;
    Slice *slice;
    Item *items;
} Loaded;

static void require(bool done, const Error *error)
{
    if (!done) {
        fprintf(stderr, "%s\n", error->message);
        exit(1);
    }
}

static FILE *create(const char *folder, const char *name, const char *ending)
{
    char *path = text_format("%s/%s%s", folder, name, ending);
    FILE *file = fopen(path, "w");
    Error error;
    require(file || error_system(&error, path), &error);
    free(path);
    return file;
}

static void load(Loaded *loaded, const char *path, const char *levels)
{
    Error error;
    InputReport report = {0};
    Filter filter;
    InputConfig *input = &loaded->config.input;
    config_init(&loaded->config);
    list_add(&input->data, "%s", path);
    input->levels = text_copy(levels);
    require(filter_from_config(&filter, &loaded->config, &error) &&
                input_read(&input->data, input, &loaded->game, &report, NULL, &error) &&
                input_read_tables(input, &loaded->game, &report, &error),
            &error);
    loaded->slice = slice_build(&loaded->game, &filter, NULL, &error);
    require(loaded->slice, &error);
    loaded->items = training_items(loaded->slice);
    input_report_free(&report);
}

static Model *train(const Loaded *loaded, const Training *training, ModelKind kind)
{
    Error error;
    const ModelOptions options = model_options(&loaded->config.model, kind);
    const double start = progress_clock();
    Model *model = model_train(training, &options, NULL, &error);
    require(model, &error);
    printf("%s.sweep_ms %.2f\n", model_name(kind),
           1e3 * (progress_clock() - start) / options.sweeps);
    return model;
}

/* The test's pairs, by the training's numbers for players and versions. */
static Pairs renumber(const Loaded *test, const Loaded *known)
{
    Pairs pairs;
    pairs_init(&pairs, known->slice->version_count);
    Pair *history = NEW(Pair, test->slice->version_count);
    for (uint32_t p = 0; p < known->game.players.count; p++) {
        const uint32_t other = names_find(&test->game.players, names_get(&known->game.players, p));
        const size_t count =
            other == NO_ID ? 0 : pairs_history(&test->slice->pairs, other, history);
        for (size_t i = 0; i < count; i++)
            history[i].version =
                slice_find(known->slice, test->items[history[i].version].level, NULL);
        pairs_add_player(&pairs, history, count);
    }
    free(history);
    return pairs;
}

static void score(const Model *model, const Training *training, const Pairs *test)
{
    double count = 0, squares = 0, errors = 0, covered = 0, foreseen = 0, stuck = 0;
    Pair *history = NEW(Pair, test->version_count);
    for (uint32_t p = 0; p < test->player_count; p++) {
        const size_t length = pairs_history(test, p, history);
        Profile *profile = length ? model_profile(model, training, p) : NULL;
        for (const Pair *pair = history; pair < history + length; pair++) {
            const Prediction prediction = model_predict(model, profile, pair->version);
            const Interval interval = prediction_interval(prediction);
            const double miss = prediction.attempts - pair_target(*pair);
            count++;
            squares += miss * miss;
            errors += fabs(miss);
            covered += pair->attempts >= interval.low && pair->attempts <= interval.high;
            foreseen += prediction_stuck(prediction, STUCK);
            stuck += pair->attempts > STUCK;
        }
        free(profile);
    }
    free(history);
    const char *name = model_name(model->options.kind);
    printf("%s.rmse %.4f\n%s.mae %.4f\n", name, sqrt(squares / count), name, errors / count);
    printf("%s.covered %.1f%%\n", name, 100 * covered / count);
    printf("%s.stuck %.2f%%\nstuck %.2f%%\n", name, 100 * foreseen / count, 100 * stuck / count);
}

static void time_fold_in(const Model *model, const Training *training)
{
    uint32_t longest = 0;
    for (uint32_t p = 0; p < training->pairs->player_count; p++)
        if (pairs_observed(training->pairs, p) > pairs_observed(training->pairs, longest))
            longest = p;
    const double start = progress_clock();
    for (int i = 0; i < FOLD_INS; i++)
        free(model_profile(model, training, longest));
    printf("%s.fold_in_ms %.3f\n", model_name(model->options.kind),
           1e3 * (progress_clock() - start) / FOLD_INS);
}

/* libFM's rows, once with the two ids, and once as bare targets with a row of each relation. */
static void write_rows(const Pairs *pairs, const char *folder, const char *ending)
{
    FILE *ids = create(folder, "ids", ending), *targets = create(folder, "targets", ending);
    FILE *players = create(folder, "players", ending), *levels = create(folder, "levels", ending);
    Pair *history = NEW(Pair, pairs->version_count);
    for (uint32_t p = 0; p < pairs->player_count; p++)
        for (size_t i = 0, count = pairs_history(pairs, p, history); i < count; i++) {
            const int target = (int)pair_target(history[i]);
            fprintf(ids, "%d %u:1 %u:1\n", target, p, pairs->player_count + history[i].version);
            fprintf(targets, "%d\n", target);
            fprintf(players, "%u\n", p);
            fprintf(levels, "%u\n", history[i].version);
        }
    free(history);
    fclose(ids), fclose(targets), fclose(players), fclose(levels);
}

/* Two groups of variables, each with priors of its own. */
static void write_groups(const char *folder, const char *name, uint32_t first, uint32_t second)
{
    FILE *file = create(folder, name, ".groups");
    for (uint32_t i = 0; i < first + second; i++)
        fprintf(file, "%d\n", i >= first);
    fclose(file);
}

/* A relation in libFM's transposed binary form: a row for each id, then for each feature. */
static void write_relation(const FeatureBlock *block, const char *folder, const char *name)
{
    typedef struct {
        uint32_t id;
        float value;
    } Entry;
    const uint32_t count = block->row_count, one = 1;
    const struct {
        uint32_t format, float_size;
        uint64_t entries;
        uint32_t rows, columns;
    } head = {2, sizeof(float), (uint64_t)count * (1 + block->width), count + block->width, count};
    FILE *file = create(folder, name, ".xt");
    fwrite(&head, sizeof head, 1, file);
    for (uint32_t i = 0; i < count; i++) {
        fwrite(&one, sizeof one, 1, file);
        fwrite(&(Entry){i, 1}, sizeof(Entry), 1, file);
    }
    for (int j = 0; j < block->width; j++) {
        fwrite(&count, sizeof count, 1, file);
        for (uint32_t i = 0; i < count; i++)
            fwrite(&(Entry){i, features_row(block, i)[j]}, sizeof(Entry), 1, file);
    }
    fclose(file);
    write_groups(folder, name, count, block->width);
}

static void measure_split(const Loaded *known, const Loaded *later, const char *folder)
{
    static const ModelKind KINDS[] = {MODEL_BASELINE, MODEL_FM, MODEL_FM_FEATURES, MODEL_FM_LOGIT};
    Error error;
    const Pairs *pairs = &known->slice->pairs;
    Pairs test = renumber(later, known);
    Features *features = features_build(
        &(FeatureSource){.slice = known->slice, .pairs = pairs, .observed = FEATURES_OBSERVED},
        NULL, &error);
    require(features, &error);
    const Training training = {pairs, known->items, features};
    printf("threads %d\n", omp_get_max_threads());
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        Model *model = train(known, &training, KINDS[i]);
        score(model, &training, &test);
        time_fold_in(model, &training);
        model_free(model);
    }
    write_rows(pairs, folder, ".train");
    write_rows(&test, folder, ".test");
    write_groups(folder, "ids", pairs->player_count, pairs->version_count);
    write_relation(&features->players, folder, "players");
    write_relation(&features->levels, folder, "levels");
    features_free(features);
    pairs_free(&test);
}

/* A fifth of the pairs, at random. */
static void hold_out(const Pairs *all, Pairs *kept, Pairs *held)
{
    Pair *history = NEW(Pair, all->version_count), *aside = NEW(Pair, all->version_count);
    Random random = random_stream(1, 0, 0);
    pairs_init(kept, all->version_count);
    pairs_init(held, all->version_count);
    for (uint32_t p = 0; p < all->player_count; p++) {
        size_t kept_count = 0, held_count = 0;
        for (size_t i = 0, count = pairs_history(all, p, history); i < count; i++)
            *(random_below(&random, 5) ? &history[kept_count++] : &aside[held_count++]) =
                history[i];
        pairs_add_player(kept, history, kept_count);
        pairs_add_player(held, aside, held_count);
    }
    free(history);
    free(aside);
}

static double loss_at(double win_chance, Pair pair)
{
    return -(pair.wins * log(win_chance) + (pair.attempts - pair.wins) * log1p(-win_chance));
}

/* The model's loss follows a pair attempt by attempt. Its fixed loss, like the rate's, names one
 * chance for all of a pair's attempts beforehand. */
static void measure_censored(const Loaded *loaded)
{
    Pairs kept, held;
    hold_out(&loaded->slice->pairs, &kept, &held);
    const Training training = {&kept, loaded->items, NULL};
    Model *model = train(loaded, &training, MODEL_FM_LOGIT);
    VersionTotals *totals = training_totals(&kept);
    Pair *history = NEW(Pair, held.version_count);
    double attempts = 0, loss = 0, fixed_loss = 0, rate_loss = 0;
    for (uint32_t p = 0; p < held.player_count; p++) {
        const size_t count = pairs_history(&held, p, history);
        Profile *profile = model_profile(model, &training, p);
        for (const Pair *pair = history; pair < history + count; pair++) {
            const Prediction prediction = model_predict(model, profile, pair->version);
            attempts += pair->attempts;
            loss += prediction_log_loss(prediction, *pair);
            fixed_loss += loss_at(prediction_win_chance(prediction), *pair);
            rate_loss +=
                loss_at(totals[pair->version].wins / totals[pair->version].attempts, *pair);
        }
        free(profile);
    }
    printf("loss %.4f\nfixed_loss %.4f\nrate_loss %.4f\n", loss / attempts, fixed_loss / attempts,
           rate_loss / attempts);
    free(history);
    free(totals);
    model_free(model);
    pairs_free(&kept);
    pairs_free(&held);
}

int main(int count, char **arguments)
{
    static Loaded known, later;
    if (count == 6 && strcmp(arguments[1], "split") == 0) {
        load(&known, arguments[2], arguments[4]);
        load(&later, arguments[3], NULL);
        measure_split(&known, &later, arguments[5]);
    } else if (count == 3 && strcmp(arguments[1], "censored") == 0) {
        load(&known, arguments[2], NULL);
        measure_censored(&known);
    } else {
        fputs("usage: players split TRAIN TEST LEVELS FOLDER | censored TOTALS\n", stderr);
        return 2;
    }
    return 0;
}
