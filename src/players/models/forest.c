#include "players/models/forest.h"

#include <gsl/gsl_sort_float.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "players/models/tree.h"

enum {
    LEAST_ROWS = 10000,
    LEAST_LEAVES = 400,
    SMALLEST_LEAF = 5,
    BINNED_ROWS = 20000, /* enough of a column to place its cuts */
    LOCKSTEP = 64,       /* trees walked together, so that their loads overlap */
};
enum { ROUND_POOL, ROUND_TREES };

_Static_assert(2 * FEATURES_LIMIT <= TREE_FEATURES, "a tree takes both blocks of features");
_Static_assert(UINT32_MAX / FOREST_ROWS >= ATTEMPTS_CAP * TREE_UNIT, "a tree's sum fits");
_Static_assert(FOREST_ROWS / FOREST_LEAF <= UINT16_MAX / 2, "a tree's nodes can be numbered");

/* A forest gives only a mean. These variances of the log odds widen its intervals. */
static const double PLAYED_VARIANCE = 0.25, UNPLAYED_VARIANCE = 1;

typedef struct {
    Model head;
    Features features; /* the levels' values, and how the players' are scaled; no names */
    TreeNode **trees;
    double *shares; /* by feature, then by tree */
} Forest;

/* What every tree reads. The players' bins end with a row for the average player. */
typedef struct {
    Example *examples;
    size_t count;
    Binning *binnings;
    uint8_t *player_bins, *level_bins;
} BinnedData;

Example *forest_examples(const Training *training, uint64_t seed, size_t *count)
{
    const Pairs *pairs = training->pairs;
    const PairsStart end = pairs->starts[pairs->player_count];
    double share = stats_ratio(FOREST_POOL, (double)(end.cell + end.odd));
    Random random = random_stream(seed, ROUND_POOL, 0);
    Pair *history = NEW(Pair, pairs->version_count);
    Example *examples = NULL;
    size_t capacity = 0;
    *count = 0;
    for (uint32_t p = 0; p < pairs->player_count; p++) {
        size_t length = pairs_history(pairs, p, history);
        RESERVE(examples, capacity, *count + length);
        for (size_t i = 0; i < length; i++)
            if (history[i].wins > 0 && random_uniform(&random) < share)
                examples[(*count)++] =
                    (Example){i < (size_t)training->features->observed ? NO_ID : p,
                              history[i].version, (float)pair_target(history[i])};
    }
    free(history);
    return examples;
}

/* Trees that draw a small share each differ more, and their mean is no worse for it. A small game
 * needs smaller leaves to tell its levels apart. */
TreeSize forest_tree_size(size_t examples)
{
    size_t rows = CLAMP(examples / 10, MIN(examples, LEAST_ROWS), FOREST_ROWS);
    return (TreeSize){rows, CLAMP(rows / LEAST_LEAVES, SMALLEST_LEAF, FOREST_LEAF)};
}

/* Cuts between distinct values: between all of them if they are few, else at even ranks. */
static void place_cuts(Binning *binning, const FeatureBlock *block, int column)
{
    uint32_t stride = block->row_count / BINNED_ROWS + 1;
    float *values = NEW(float, BINNED_ROWS + 1);
    size_t count = 0, distinct = 1;
    for (uint32_t row = 0; row < block->row_count; row += stride)
        values[count++] = features_row(block, row)[column];
    gsl_sort_float(values, 1, count);
    for (size_t i = 1; i < count; i++)
        if (values[i] > values[distinct - 1])
            values[distinct++] = values[i];

    binning->count = (int)MIN(distinct, TREE_BINS);
    for (int bin = 1; bin < binning->count; bin++) {
        size_t above = bin * distinct / binning->count;
        binning->cuts[bin - 1] = (values[above - 1] + values[above]) / 2;
    }
    free(values);
}

static uint8_t bin_of(const Binning *binning, float value)
{
    int low = 0, high = binning->count - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (value > binning->cuts[middle])
            low = middle + 1;
        else
            high = middle;
    }
    return (uint8_t)low;
}

static uint8_t *bin_block(const FeatureBlock *block, Binning *binnings)
{
    uint8_t *bins = NEW(uint8_t, ((size_t)block->row_count + 1) * block->width);
    for (int column = 0; column < block->width; column++) {
        place_cuts(&binnings[column], block, column);
        for (size_t row = 0; row <= block->row_count; row++)
            bins[row * block->width + column] = bin_of(
                &binnings[column], row < block->row_count ? features_row(block, row)[column] : 0);
    }
    return bins;
}

static void draw_rows(TreeRows *rows, const BinnedData *data, const Features *features,
                      Random random)
{
    size_t player_width = features->players.width, level_width = features->levels.width;
    Example *drawn = NEW(Example, rows->count);
    for (size_t row = 0; row < rows->count; row++)
        drawn[row] = data->examples[random_below(&random, (uint32_t)data->count)];
    for (size_t row = 0; row < rows->count; row++) {
        size_t player = MIN(drawn[row].player, features->players.row_count);
        uint8_t *bins = rows->bins + row * rows->width;
        memcpy(bins, data->player_bins + player * player_width, player_width);
        memcpy(bins + player_width, data->level_bins + drawn[row].version * level_width,
               level_width);
        rows->targets[row] = (uint32_t)(drawn[row].attempts * TREE_UNIT + 0.5F);
    }
    free(drawn);
}

static void grow_tree(Forest *forest, const BinnedData *data, int tree)
{
    const ModelOptions *options = &forest->head.options;
    TreeSize size = forest_tree_size(data->count);
    TreeRows rows = {.count = size.rows,
                     .width = forest->features.players.width + forest->features.levels.width,
                     .binnings = data->binnings};
    rows.bins = NEW(uint8_t, rows.count * rows.width);
    rows.targets = NEW(uint32_t, rows.count);
    draw_rows(&rows, data, &forest->features, random_stream(options->seed, ROUND_TREES, tree));

    double gains[2 * FEATURES_LIMIT] = {0}, total = 0;
    forest->trees[tree] = tree_grow(&rows, size.leaf, gains);
    for (int feature = 0; feature < rows.width; feature++)
        total += gains[feature];
    for (int feature = 0; feature < rows.width; feature++)
        forest->shares[(size_t)feature * options->trees + tree] =
            stats_ratio(gains[feature], total);
    free(rows.bins);
    free(rows.targets);
}

static Forest *forest_new(const Model *head, const Features *features)
{
    Forest *forest = NEW(Forest, 1);
    *forest = (Forest){.head = *head, .features = *features};
    FeatureBlock *players = &forest->features.players, *levels = &forest->features.levels;
    players->names = levels->names = (TextList){0};
    players->values = NULL;
    levels->values = COPY(float, levels->values, (size_t)levels->row_count * levels->width);
    forest->trees = NEW(TreeNode *, head->options.trees);
    forest->shares = NEW(double, (size_t)(players->width + levels->width) * head->options.trees);
    return forest;
}

static void forest_free(Model *model)
{
    Forest *forest = (Forest *)model;
    for (int tree = 0; tree < model->options.trees; tree++)
        free(forest->trees[tree]);
    free(forest->trees);
    free(forest->shares);
    free(forest->features.levels.values);
    free(forest);
}

static Model *forest_train(const Model *head, const Training *training, Progress *progress,
                           Error *error)
{
    const Features *features = training->features;
    if (!features) {
        error_format(error, ERROR_USAGE, "a forest cannot be grown without features");
        return NULL;
    }
    progress_begin(progress, "Growing the forest", head->options.trees);
    BinnedData data = {.binnings = NEW(Binning, features->players.width + features->levels.width)};
    data.examples = forest_examples(training, head->options.seed, &data.count);
    data.player_bins = bin_block(&features->players, data.binnings);
    data.level_bins = bin_block(&features->levels, data.binnings + features->players.width);

    Forest *forest = forest_new(head, features);
#pragma omp parallel for schedule(dynamic)
    for (int tree = 0; tree < head->options.trees; tree++)
        if (data.count > 0 && progress_advance(progress, 1))
            grow_tree(forest, &data, tree);
    free(data.examples);
    free(data.binnings);
    free(data.player_bins);
    free(data.level_bins);

    if (data.count == 0)
        error_format(error, ERROR_DATA, "too few levels were won to grow a forest");
    else if (progress_check(progress, error))
        return &forest->head;
    forest_free(&forest->head);
    return NULL;
}

/* A profile is the player's row of features. */
static Profile *forest_fold_in(const Model *model, const Pair *history, size_t count,
                               const float *row)
{
    const Features *features = &((const Forest *)model)->features;
    float derived[FEATURES_LIMIT];
    if (!row) {
        features_of_history(features, history, count, derived);
        row = derived;
    }
    Profile *profile = profile_new(features->players.width);
    profile->observed = count;
    for (int column = 0; column < features->players.width; column++)
        profile->values[column] = row[column];
    return profile;
}

/* Takes all the trees down one step at a time, with no branch on the data. */
static double sum_leaves(TreeNode *const *trees, int count, const float *row)
{
    const TreeNode *roots[LOCKSTEP], *nodes[LOCKSTEP];
    for (int i = 0; i < count; i++)
        roots[i] = nodes[i] = trees[i];
    double sum = 0;
    while (count > 0) {
        int going = 0;
        for (int i = 0; i < count; i++) {
            const TreeNode *root = roots[i], node = *nodes[i];
            roots[going] = root;
            nodes[going] = root + node.left + (row[node.feature] > node.value);
            going += node.left != 0;
            sum += node.value * (float)(node.left == 0);
        }
        count = going;
    }
    return sum;
}

static Prediction from_sum(const Model *model, double sum, uint32_t version)
{
    const bool played = model->origin[version] == ORIGIN_PLAYED;
    return prediction_from_mean(sum / model->options.trees,
                                played ? PLAYED_VARIANCE : UNPLAYED_VARIANCE);
}

static Prediction forest_predict(const Model *model, const Profile *profile, uint32_t version)
{
    const Forest *forest = (const Forest *)model;
    const FeatureBlock *players = &forest->features.players, *levels = &forest->features.levels;
    float row[2 * FEATURES_LIMIT] = {0};
    for (int column = 0; column < players->width; column++)
        row[column] = (float)profile->values[column];
    memcpy(row + players->width, features_row(levels, version), levels->width * sizeof *row);

    double sum = 0;
    int trees = model->options.trees;
    for (int first = 0; first < trees; first += LOCKSTEP)
        sum += sum_leaves(forest->trees + first, MIN(trees - first, LOCKSTEP), row);
    return from_sum(model, sum, version);
}

/* One player's levels, on their way down a tree together. */
typedef struct {
    const TreeNode *root;
    const Profile *profile;
    int player_width;
    const float *columns; /* by the levels' feature, then by place */
    size_t count;
    double *sums; /* by place */
} Descent;

/* A cut on the player sends all the levels one way, so only a cut on the level has to read them. */
static void descend(const Descent *descent, TreeNode node, uint32_t *places, size_t count)
{
    while (count && node.left) {
        if (node.feature < descent->player_width) {
            node = descent->root[node.left + (descent->profile->values[node.feature] > node.value)];
            continue;
        }
        const float *column =
            descent->columns + (size_t)(node.feature - descent->player_width) * descent->count;
        size_t above = 0;
        for (size_t i = 0; i < count; i++) {
            const uint32_t place = places[i];
            places[i] = places[above];
            places[above] = place;
            above += column[place] > node.value;
        }
        descend(descent, descent->root[node.left + 1], places, above);
        node = descent->root[node.left];
        places += above;
        count -= above;
    }
    for (size_t i = 0; i < count; i++)
        descent->sums[places[i]] += node.value;
}

static void forest_predict_many(const Model *model, const Profile *profile, const Pair *pairs,
                                size_t count, Prediction *predictions)
{
    const Forest *forest = (const Forest *)model;
    const FeatureBlock *levels = &forest->features.levels;
    float *columns = NEW(float, count * levels->width);
    uint32_t *places = NEW(uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        places[i] = i;
        for (int column = 0; column < levels->width; column++)
            columns[column * count + i] = features_row(levels, pairs[i].version)[column];
    }
    Descent descent = {NULL,    profile, forest->features.players.width,
                       columns, count,   NEW(double, count)};
    for (int tree = 0; tree < model->options.trees; tree++) {
        descent.root = forest->trees[tree];
        descend(&descent, *descent.root, places, count);
    }
    for (size_t i = 0; i < count; i++)
        predictions[i] = from_sum(model, descent.sums[i], pairs[i].version);
    free(descent.sums);
    free(places);
    free(columns);
}

Importance forest_importance(const Model *model, int feature)
{
    size_t trees = model->options.trees;
    const double *shares = ((const Forest *)model)->shares + feature * trees;
    return (Importance){stats_mean(shares, trees), sqrt(stats_variance(shares, trees))};
}

const ModelOps model_forest = {
    .name = "forest",
    .player_features = true,
    .train = forest_train,
    .fold_in = forest_fold_in,
    .predict = forest_predict,
    .free = forest_free,
    .predict_many = forest_predict_many,
};
