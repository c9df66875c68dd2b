#include "players/models/features.h"

#include <string.h>

#include "base/memory.h"
#include "base/stats.h"

/* What single attempts tell of a player. The game's own features follow these. */
enum {
    HABIT_LIMIT_USED,
    HABIT_BOOSTERS,
    HABIT_PRE_BOOSTERS,
    HABIT_IN_GAME_BOOSTERS,
    HABIT_BOUGHT,
    HABITS
};
static const char *const HABIT_NAMES[HABITS] = {"limit_used", "boosters", "pre_boosters",
                                                "in_game_boosters", "bought_moves"};

typedef struct {
    HistoryVisitor visitor;
    const FeatureSource *source;
    int observed;
    size_t width;
    double *means; /* for each habit, a value for each player */
} HabitWalk;

/* At most half of a typical history, so that the other half shows what the features foretell. */
static int choose_observed(const Pairs *pairs)
{
    uint64_t count = 0, players = 0;
    for (uint32_t p = 0; p < pairs->player_count; p++) {
        size_t observed = pairs_observed(pairs, p);
        count += observed;
        players += observed > 0;
    }
    return (int)CLAMP(count / MAX(2 * players, 1), 1, FEATURES_OBSERVED);
}

/* Over the first levels that were won; NaN if none was. */
static double mean_attempts(const Pair *history, size_t count, int observed)
{
    double sum = 0, won = 0;
    for (size_t i = 0; i < MIN(count, (size_t)observed); i++) {
        if (history[i].wins > 0) {
            sum += pair_target(history[i]);
            won++;
        }
    }
    return stats_ratio(sum, won);
}

static int add_attempts(BlockBuilder *builder, const Pairs *pairs, int observed)
{
    Pair *history = NEW(Pair, pairs->version_count);
    double *means = NEW(double, pairs->player_count);
    for (uint32_t p = 0; p < pairs->player_count; p++)
        means[p] = mean_attempts(history, pairs_history(pairs, p, history), observed);
    int column = block_add(builder, "attempts", means);
    free(history);
    free(means);
    return column;
}

static int compare_versions(const void *a, const void *b)
{
    uint32_t x = ((const Pair *)a)->version, y = ((const Pair *)b)->version;
    return (x > y) - (x < y);
}

static double habit_of(const Slice *slice, const Attempt *attempt, size_t habit)
{
    int limit = slice->versions[attempt->version].limit;
    switch (habit) {
    case HABIT_LIMIT_USED:
        if (attempt->outcome != OUTCOME_WIN || attempt->moves == NO_VALUE)
            return NAN;
        return stats_ratio(attempt->moves, limit);
    case HABIT_BOOSTERS:
        return MAX(attempt->boosters, 0);
    case HABIT_PRE_BOOSTERS:
        return attempt->pre_boosters;
    case HABIT_IN_GAME_BOOSTERS:
        return attempt->in_game_boosters;
    case HABIT_BOUGHT:
        return attempt->bought;
    default:
        return attempt->features ? attempt->features[habit - HABITS] : NAN;
    }
}

/* Only attempts on the player's first training pairs count, which keeps test data out. */
static void visit_player(HistoryVisitor *visitor, uint32_t player, const Attempt *attempts,
                         size_t count)
{
    const HabitWalk *walk = (const HabitWalk *)visitor;
    const Pairs *pairs = walk->source->pairs;
    Pair *history = NEW(Pair, pairs_observed(pairs, player));
    size_t window = pairs_history(pairs, player, history);
    window = MIN(window, (size_t)walk->observed);

    double sums[HABITS + MAX_FEATURES] = {0}, known[HABITS + MAX_FEATURES] = {0};
    for (const Attempt *attempt = attempts; attempt < attempts + count; attempt++) {
        Pair key = {.version = attempt->version};
        if (attempt->replay || !bsearch(&key, history, window, sizeof key, compare_versions))
            continue;
        for (size_t habit = 0; habit < walk->width; habit++) {
            double value = habit_of(walk->source->slice, attempt, habit);
            sums[habit] += isnan(value) ? 0 : value;
            known[habit] += !isnan(value);
        }
    }
    for (size_t habit = 0; habit < walk->width; habit++)
        walk->means[habit * pairs->player_count + player] = stats_ratio(sums[habit], known[habit]);
    free(history);
}

static bool add_habits(BlockBuilder *builder, const FeatureSource *source, int observed,
                       Progress *progress, Error *error)
{
    const Slice *slice = source->slice;
    const TextList *named = &slice->game->features;
    if (!slice->has.moves && !slice->has.boosters && !slice->has.extra_moves && !named->count)
        return true;

    size_t players = source->pairs->player_count, width = HABITS + named->count;
    HabitWalk walk = {{visit_player}, source, observed, width, NEW(double, width *players)};
    for (size_t i = 0; i < width * players; i++)
        walk.means[i] = NAN;
    bool walked = players == 0 || slice_walk(slice, &walk.visitor, progress, error);
    for (size_t habit = 0; walked && habit < width; habit++)
        block_add(builder, habit < HABITS ? HABIT_NAMES[habit] : named->items[habit - HABITS],
                  walk.means + habit * players);
    free(walk.means);
    return walked;
}

static void add_attributes(BlockBuilder *builder, const Game *game)
{
    const Attributes *table = &game->player_table;
    uint32_t *rows = NEW(uint32_t, builder->block->row_count);
    for (uint32_t p = 0; table->column_count && p < builder->block->row_count; p++)
        rows[p] = names_find(&table->ids, names_get(&game->players, p));
    for (size_t column = 0; column < table->column_count; column++)
        block_add_attribute(builder, &table->columns[column], rows);
    free(rows);
}

static bool build_players(Features *features, const FeatureSource *source, Progress *progress,
                          Error *error)
{
    features->players.row_count = source->pairs->player_count;
    BlockBuilder builder = {.block = &features->players};
    features->attempts_column = -1;
    bool built = true;
    if (!source->levels_only) {
        features->attempts_column = add_attempts(&builder, source->pairs, features->observed);
        built = add_habits(&builder, source, features->observed, progress, error);
        add_attributes(&builder, source->slice->game);
    }
    block_finish(&builder);
    return built;
}

Features *features_build(const FeatureSource *source, Progress *progress, Error *error)
{
    Features *features = NEW(Features, 1);
    features->spawn_weights = source->spawn_weights;
    features->observed = source->observed ? source->observed : choose_observed(source->pairs);
    if (level_features_build(features, source, error) &&
        build_players(features, source, progress, error))
        return features;
    features_free(features);
    return NULL;
}

void features_free(Features *features)
{
    if (!features)
        return;
    feature_block_free(&features->players);
    feature_block_free(&features->levels);
    free(features);
}

void features_of_history(const Features *features, const Pair *history, size_t count, float *row)
{
    const FeatureBlock *block = &features->players;
    memset(row, 0, block->width * sizeof *row);
    int column = features->attempts_column;
    double mean = mean_attempts(history, count, features->observed);
    if (column >= 0 && !isnan(mean))
        row[column] = (float)((mean - block->centres[column]) / block->spreads[column]);
}
