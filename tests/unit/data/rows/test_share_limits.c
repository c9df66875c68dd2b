#include "unit/unit.h"

#include "base/random.h"
#include "base/stats.h"
#include "data/rows/share_limits.h"

enum { LEVELS = 400 };

typedef struct {
    int wins, decimals;
    int change; /* of the limit, half way through */
} Log;

typedef struct {
    int right, wrong;
} Score;

static int limit_of(uint32_t level)
{
    return 15 + (int)level % 36;
}

/* Wins thin out away from the limit, and seldom leave over two thirds of it. */
static void add_wins(Batch *batch, uint32_t level, Log log, Random *random)
{
    const double scale = pow(10, log.decimals);
    for (int i = 0; i < log.wins; i++) {
        const int limit = limit_of(level) + (2 * i >= log.wins ? log.change : 0);
        const int left = (int)MIN(fabs(random_normal(random)) * limit / 3, limit - 1);
        Row row = ROW_EMPTY;
        row.level = level;
        row.time = i;
        row.outcome = OUTCOME_WIN;
        row.left_share = (int32_t)lround(round(scale * left / limit) / scale * 1e6);
        batch_add(batch, &row, NULL);
    }
}

static Score score(Log log)
{
    Random random = random_stream(1, 0, 0);
    Batch batch = {0};
    uint32_t ids[LEVELS];
    for (uint32_t level = 0; level < LEVELS; level++)
        add_wins(&batch, ids[level] = level, log, &random);
    Block block = block_pack(&batch);
    block.ids[ID_LEVEL] = ids;
    block.id_counts[ID_LEVEL] = LEVELS;
    ShareLimits limits = share_limits_find(&block, 1, LEVELS);
    Score sum = {0};
    for (uint32_t level = 0; level < LEVELS; level++) {
        const Row *rows = &batch.rows[(size_t)level * log.wins];
        const int first = share_limits_at(&limits, rows);
        const int last = share_limits_at(&limits, rows + log.wins - 1);
        const bool right = first == limit_of(level) && last == first + log.change;
        sum.right += right;
        sum.wrong += !right && last;
    }
    share_limits_free(&limits);
    block.ids[ID_LEVEL] = NULL;
    block_free(&block);
    batch_free(&batch);
    return sum;
}

TEST(well_played_levels_reveal_their_limits)
{
    for (int decimals = 2; decimals <= 6; decimals += 2) {
        const Score found = score((Log){.wins = 100, .decimals = decimals});
        assert_between(found.right, 0.9 * LEVELS, LEVELS);
        assert_int_equal(found.wrong, 0);
    }
}

TEST(a_few_wins_are_seldom_misread)
{
    for (int wins = 1; wins <= 27; wins *= 3)
        for (int decimals = 2; decimals <= 4; decimals += 2)
            assert_between(score((Log){.wins = wins, .decimals = decimals}).wrong, 0,
                           0.01 * LEVELS);
}

TEST(a_change_of_limit_is_found_and_not_pooled)
{
    static const int changes[] = {-5, 1, 2, 10};
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        const Score found = score((Log){.wins = 300, .decimals = 4, .change = changes[i]});
        assert_between(found.right, 0.8 * LEVELS, LEVELS);
        assert_int_equal(found.wrong, 0);
    }
}

RUN_TESTS(cmocka_unit_test(well_played_levels_reveal_their_limits),
          cmocka_unit_test(a_few_wins_are_seldom_misread),
          cmocka_unit_test(a_change_of_limit_is_found_and_not_pooled))
