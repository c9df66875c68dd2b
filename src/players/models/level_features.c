#include <string.h>

#include "base/memory.h"
#include "base/stats.h"
#include "players/models/training.h"

/* The bots' best runs foretell people's rates best: see "Statistical Modelling of Level Difficulty
 * in Puzzle Games". */
static const double FAST_BOTS = 0.05;

static int add_mean_attempts(BlockBuilder *builder, const Pairs *pairs, double *values)
{
    VersionTotals *totals = training_totals(pairs);
    for (uint32_t v = 0; v < builder->block->row_count; v++)
        values[v] = stats_ratio(totals[v].sum, totals[v].won);
    free(totals);
    return block_add(builder, "mean_attempts", values);
}

/* Adds one cell's weights, of which there may be several, to the sums of w and of w log w. */
static bool sum_weights(const char *cell, double *total, double *weighted, double *colours)
{
    TextList pieces = {0};
    list_split(&pieces, cell ? cell : "", " ;|");
    bool valid = true;
    for (size_t i = 0; valid && i < pieces.count; i++) {
        double weight;
        valid = text_to_number(pieces.items[i], &weight) && weight >= 0;
        if (valid && weight > 0) {
            *total += weight;
            *weighted += weight * log(weight);
            ++*colours;
        }
    }
    list_free(&pieces);
    return valid;
}

/* S = -sum p log p = log W - (sum w log w) / W. */
static bool measure_colours(const FeatureSource *source, uint32_t version, double *entropy,
                            double *colours, Error *error)
{
    double total = 0, weighted = 0;
    for (size_t i = 0; i < source->spawn_weights->count; i++) {
        const char *column = source->spawn_weights->items[i];
        if (!attributes_find(&source->slice->game->level_table, column))
            return error_set(error, ERROR_USAGE,
                             "--spawn-weights: the levels table has no column '%s'", column);
        const char *cell = slice_attribute(source->slice, version, column);
        if (!sum_weights(cell, &total, &weighted, colours))
            return error_set(error, ERROR_DATA, "level %s: '%s' in column %s is not a spawn weight",
                             slice_level_id(source->slice, version), cell, column);
    }
    *entropy = total > 0 ? log(total) - weighted / total : NAN;
    *colours = total > 0 ? *colours : NAN;
    return true;
}

static bool add_colours(BlockBuilder *builder, const FeatureSource *source, double *entropy,
                        Error *error)
{
    double *colours = NEW(double, builder->block->row_count);
    bool valid = true;
    for (uint32_t v = 0; valid && v < builder->block->row_count; v++)
        valid = measure_colours(source, v, &entropy[v], &colours[v], error);
    if (valid) {
        block_add(builder, "colour_entropy", entropy);
        block_add(builder, "spawn_colours", colours);
    }
    free(colours);
    return valid;
}

/* The limit comes from the version, and the order is no property of a level. */
static bool is_attribute(const char *column, const TextList *spawn_weights)
{
    for (size_t i = 0; spawn_weights && i < spawn_weights->count; i++)
        if (strcmp(column, spawn_weights->items[i]) == 0)
            return false;
    return strcmp(column, "move_limit") != 0 && strcmp(column, "order") != 0;
}

static void add_attributes(BlockBuilder *builder, const FeatureSource *source, double *limits)
{
    const Slice *slice = source->slice;
    uint32_t *rows = NEW(uint32_t, slice->version_count);
    for (uint32_t v = 0; v < slice->version_count; v++) {
        rows[v] = slice->versions[v].table_row;
        limits[v] = slice->versions[v].limit > 0 ? (double)slice->versions[v].limit : NAN;
    }
    block_add(builder, "move_limit", limits);
    const Attributes *table = &slice->game->level_table;
    for (size_t column = 0; column < table->column_count; column++)
        if (is_attribute(table->columns[column].name, source->spawn_weights))
            block_add_attribute(builder, &table->columns[column], rows);
    free(rows);
}

/* The log-odds that a bot wins within the limit. */
static double bot_odds(const Histogram *bots, int limit)
{
    const int64_t wins =
        bots->win_count - (limit > 0 ? histogram_wins(bots, limit + 1, MAX_MOVES) : 0);
    return bots->attempt_count ? stats_log_odds(wins, bots->attempt_count) : NAN;
}

/* A quantile of the winning bots' moves, as a share of the limit if there is one. */
static double bot_moves(const Histogram *bots, int limit, double fraction)
{
    const int moves = histogram_reach(bots, fraction * (double)bots->win_count);
    return moves < 0 ? NAN : (double)moves / MAX(limit, 1);
}

static void add_bots(BlockBuilder *builder, const Slice *slice, const Slice *bots, double *odds)
{
    double *fast = NEW(double, slice->version_count), *median = NEW(double, slice->version_count);
    for (uint32_t v = 0; v < slice->version_count; v++) {
        uint32_t tested = slice_find(bots, slice_level_id(slice, v), NULL);
        odds[v] = fast[v] = median[v] = NAN;
        if (tested == NO_ID)
            continue;
        const Histogram *moves = &bots->versions[tested].moves;
        int limit = slice->versions[v].limit;
        odds[v] = bot_odds(moves, limit);
        fast[v] = bot_moves(moves, limit, FAST_BOTS);
        median[v] = bot_moves(moves, limit, 0.5);
    }
    block_add(builder, "bot_win_odds", odds);
    block_add(builder, "bot_moves_fast", fast);
    block_add(builder, "bot_moves_median", median);
    free(fast);
    free(median);
}

bool level_features_build(Features *features, const FeatureSource *source, Error *error)
{
    features->levels.row_count = source->slice->version_count;
    BlockBuilder builder = {.block = &features->levels};
    double *scratch = NEW(double, source->slice->version_count);
    features->mean_column = add_mean_attempts(&builder, source->pairs, scratch);
    bool built = !source->spawn_weights || add_colours(&builder, source, scratch, error);
    if (source->bots)
        add_bots(&builder, source->slice, source->bots, scratch);
    add_attributes(&builder, source, scratch);
    block_finish(&builder);
    free(scratch);
    return built;
}
