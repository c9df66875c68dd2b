#include "players/evaluate/split.h"

#include <limits.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/stats.h"

enum {
    ROUND_STEP = 15, /* a multiple scales the paper's counts of observed levels to whole numbers */
    ENOUGH_PLAYERS = 2000, /* to train and test on, however many others left sooner */
    ENOUGH_HELD_OUT = 250, /* a small game holds out more than its share, to come near this */
};

static const double USUAL_HOLDOUT = 0.1, LARGEST_HOLDOUT = 1.0 / 3;

/* How far a player got: how many levels they played, and the place of the furthest, from 1. */
typedef struct {
    int played, furthest;
} Extent;

static uint32_t position_of(const Slice *slice, Pair pair)
{
    return slice->versions[pair.version].position;
}

static bool starts_level(const Slice *slice, const Pair *history, size_t i)
{
    return i == 0 || position_of(slice, history[i]) != position_of(slice, history[i - 1]);
}

static Extent extent_of(const Slice *slice, const Pair *history, size_t count)
{
    Extent extent = {.furthest = count ? (int)position_of(slice, history[count - 1]) + 1 : 0};
    for (size_t i = 0; i < count; i++)
        extent.played += starts_level(slice, history, i);
    return extent;
}

static int depth_of(const SplitRule *rule, Extent extent)
{
    return rule->in_order ? extent.furthest : extent.played;
}

/* Sets in_order, and returns how many players got to each depth or beyond. A game counts as
 * played in order only if the histories also cover most of the levels on the way. */
static uint32_t *count_reaching(SplitRule *rule, const Slice *slice)
{
    const Pairs *pairs = &slice->pairs;
    Pair *history = NEW(Pair, pairs->version_count);
    Extent *extents = NEW(Extent, pairs->player_count);
    uint64_t played = 0, spanned = 0;
    for (uint32_t p = 0; p < pairs->player_count; p += rule->stride) {
        extents[p] = extent_of(slice, history, pairs_history(pairs, p, history));
        played += extents[p].played;
        spanned += extents[p].furthest;
    }
    rule->in_order = slice->ordered && 4 * played >= 3 * spanned;

    uint32_t *reaching = NEW(uint32_t, (size_t)slice->level_count + 3);
    for (uint32_t p = 0; p < pairs->player_count; p += rule->stride)
        reaching[depth_of(rule, extents[p])]++;
    for (uint32_t depth = slice->level_count; depth-- > 0;)
        reaching[depth] += reaching[depth + 1];
    free(history);
    free(extents);
    return reaching;
}

/* The paper's 150 if enough players go well past it; otherwise as far as enough of them do. */
static int choose_test_after(const SplitRule *rule, const uint32_t *reaching, int level_count)
{
    uint32_t enough = CLAMP(reaching[2] / 2, 1, ENOUGH_PLAYERS);
    int depth = 0;
    while (reaching[depth + 1] >= enough)
        depth++;
    int after = rule->in_order ? MIN(depth, level_count * 4 / 5) * 3 / 4 : (depth + 1) / 2;
    if (after > 2 * ROUND_STEP)
        after -= after % ROUND_STEP;
    return CLAMP(after, 1, SPLIT_TEST_AFTER);
}

bool split_settle(SplitRule *rule, const Slice *slice, Error *error)
{
    if (!slice->has.players)
        return error_set(error, ERROR_DATA, "the data has no player column, so no model to test");
    if (rule->most_pairs == 0)
        rule->most_pairs = SPLIT_PAIRS;
    rule->stride = (uint32_t)(slice->pair_count / rule->most_pairs) + 1;
    uint32_t *reaching = count_reaching(rule, slice);
    int level_count = (int)slice->level_count;
    if (rule->test_after == 0)
        rule->test_after = choose_test_after(rule, reaching, level_count);

    /* The paper keeps players who reach 200, a third past its 150. */
    rule->reach = rule->test_after + 1;
    int further = MIN(rule->test_after * 4 / 3, level_count);
    if (rule->in_order && further > rule->reach && reaching[further] >= 2)
        rule->reach = further;
    uint32_t eligible = reaching[MIN(rule->reach, level_count + 1)];
    free(reaching);
    if (eligible < 2)
        return error_set(error, ERROR_DATA,
                         "too little data to test the models: that takes two players with more "
                         "than %s each, and there %s",
                         text_counted(rule->test_after, "level").text,
                         eligible ? "is one" : "are none");

    if (rule->holdout == 0)
        rule->holdout = CLAMP((double)ENOUGH_HELD_OUT / eligible, USUAL_HOLDOUT, LARGEST_HOLDOUT);
    return true;
}

/* Each pair's turn, from 0. The versions of one level share a turn, so they are never parted. */
static void number_turns(const Slice *slice, const SplitRule *rule, uint32_t player,
                         const Pair *history, size_t count, int *turns)
{
    if (rule->in_order) {
        for (size_t i = 0; i < count; i++)
            turns[i] = (int)position_of(slice, history[i]);
        return;
    }
    int *shuffled = NEW(int, count);
    int played = extent_of(slice, history, count).played;
    Random random = random_stream(rule->seed, 0, player);
    for (int i = 0; i < played; i++) {
        uint32_t other = random_below(&random, i + 1);
        shuffled[i] = shuffled[other];
        shuffled[other] = i;
    }
    int level = -1;
    for (size_t i = 0; i < count; i++) {
        level += starts_level(slice, history, i);
        turns[i] = shuffled[level];
    }
    free(shuffled);
}

/* Adds the next player to `part`, with the pairs whose turn is in [from, to). */
static void add_turns(Pairs *part, const Pair *history, const int *turns, size_t count, int from,
                      int to)
{
    Pair *chosen = NEW(Pair, count);
    size_t taken = 0;
    for (size_t i = 0; i < count; i++)
        if (turns[i] >= from && turns[i] < to)
            chosen[taken++] = history[i];
    pairs_add_player(part, chosen, taken);
    free(chosen);
}

static void add_held_out(Split *split, const Pair *history, const int *turns, size_t count,
                         int observed, int test_after)
{
    add_turns(&split->train, history, turns, count, 0, observed);
    add_turns(&split->between, history, turns, count, observed, test_after);
    add_turns(&split->test, history, turns, count, test_after, INT_MAX);
    split->held_out++;
    for (size_t i = 0; i < count; i++) {
        split->test_count += turns[i] >= test_after;
        split->unwon_test_count += turns[i] >= test_after && history[i].wins == 0;
    }
}

static void add_trained(Split *split, const Pair *history, size_t count)
{
    pairs_add_player(&split->train, history, count);
    pairs_add_player(&split->between, NULL, 0);
    pairs_add_player(&split->test, NULL, 0);
}

void split_build(Split *split, const Slice *slice, const SplitRule *rule, int observed)
{
    const Pairs *pairs = &slice->pairs;
    *split = (Split){0};
    pairs_init(&split->train, pairs->version_count);
    pairs_init(&split->between, pairs->version_count);
    pairs_init(&split->test, pairs->version_count);
    Pair *history = NEW(Pair, pairs->version_count);
    int *turns = NEW(int, pairs->version_count);
    uint32_t eligible = 0;
    for (uint32_t p = 0; p < pairs->player_count; p++) {
        size_t count = p % rule->stride ? 0 : pairs_history(pairs, p, history);
        bool reaches = depth_of(rule, extent_of(slice, history, count)) >= rule->reach;
        if (!reaches && rule->in_order)
            count = 0;
        split->players += count > 0;

        /* The margin keeps a product such as 30 x 0.1 from falling short by rounding. */
        if (reaches && eligible++ * rule->holdout + 1e-9 >= split->held_out) {
            number_turns(slice, rule, p, history, count, turns);
            add_held_out(split, history, turns, count, observed, rule->test_after);
        } else {
            add_trained(split, history, count);
        }
    }
    free(history);
    free(turns);
}

void split_free(Split *split)
{
    pairs_free(&split->train);
    pairs_free(&split->between);
    pairs_free(&split->test);
}
