/* Skill bands and the design effect, against players whose skill is known. */
#include "unit/unit.h"

#include <omp.h>

#include "base/memory.h"
#include "base/random.h"
#include "support/sample.h"

enum { PLAYERS = 2400, LIMIT = 24 };

/* Each player tries each level `tries` times; `spread` is the skill's, in moves. */
static Sample *play(int levels, int tries, double spread, bool backwards)
{
    Sample *sample = sample_new();
    for (int i = 0; i < PLAYERS * levels * tries; i++) {
        const int row = backwards ? PLAYERS * levels * tries - 1 - i : i;
        const int player = row % PLAYERS, turn = row / PLAYERS;
        Random own = random_stream(1, 0, player), luck = random_stream(2, turn, player);
        const int needed =
            (int)fmax(1, 24 - spread * random_normal(&own) + 4 * random_normal(&luck));
        sample_rows(sample, "player level outcome moves_used move_limit time",
                    "%d %d %s %d %d %d.5", player, turn / tries, needed <= LIMIT ? "win" : "fail",
                    needed <= LIMIT ? needed : LIMIT, LIMIT, turn);
        if (i % 1000 == 0)
            sample_next_file(sample);
    }
    return sample;
}

static double group_rate(const Version *version, int group)
{
    Histogram sum = {0};
    for (int band = 0; band < SKILL_BANDS / SKILL_GROUPS; band++)
        histogram_add(&sum, &version->bands[group * SKILL_BANDS / SKILL_GROUPS + band]);
    const double rate = histogram_rate(&sum);
    assert_near(sum.player_count, (double)PLAYERS / SKILL_GROUPS, 150);
    histogram_free(&sum);
    return rate;
}

TEST(bands_follow_skill)
{
    Sample *sample = play(8, 1, 4, false);
    const Version *version = sample_slice(sample, "")->versions;
    assert_true(group_rate(version, 0) + 0.2 < group_rate(version, 1));
    assert_true(group_rate(version, 1) + 0.2 < group_rate(version, 2));
    sample_free(sample);
}

TEST(luck_on_a_level_does_not_choose_its_band)
{
    Sample *sample = play(3, 2, 0, false);
    const Version *version = sample_slice(sample, "")->versions;
    assert_near(group_rate(version, 0), group_rate(version, 2), 0.05);
    assert_near(version->design_effect, 1, 0.06);
    sample_free(sample);
}

/* Kish's 1 + (n - 1) rho. With half the variance from skill, two outcomes near the median
 * correlate by (2 / pi) asin(1 / 2) = 1 / 3. */
TEST(the_design_effect_matches_the_correlation_of_a_players_attempts)
{
    Sample *sample = play(1, 4, 4, false);
    assert_near(sample_slice(sample, "count-replays")->versions->design_effect, 2, 0.1);
    sample_free(sample);
}

TEST(neither_threads_nor_the_order_of_rows_change_a_slice)
{
    Sample *forward = play(3, 2, 3, false), *backward = play(3, 2, 3, true);
    omp_set_num_threads(1);
    const Slice *one = sample_slice(forward, "");
    omp_set_num_threads(5);
    const Slice *other = sample_slice(backward, "");
    for (uint32_t v = 0; v < one->version_count; v++) {
        const Version *a = &one->versions[v], *b = &other->versions[v];
        assert_memory_equal(&a->design_effect, &b->design_effect,
                            sizeof *a - offsetof(Version, design_effect));
        for (int band = 0; band < SKILL_BANDS; band++) {
            assert_int_equal(a->bands[band].size, b->bands[band].size);
            for (int move = 0; move < a->moves.size; move++)
                assert_int_equal(histogram_at(&a->bands[band], move).wins,
                                 histogram_at(&b->bands[band], move).wins);
        }
    }
    assert_int_equal(one->pairs.starts[PLAYERS].cell, other->pairs.starts[PLAYERS].cell);
    assert_memory_equal(one->pairs.cells, other->pairs.cells, one->pairs.starts[PLAYERS].cell);
    sample_free(forward);
    sample_free(backward);
}

RUN_TESTS(cmocka_unit_test(bands_follow_skill),
          cmocka_unit_test(luck_on_a_level_does_not_choose_its_band),
          cmocka_unit_test(the_design_effect_matches_the_correlation_of_a_players_attempts),
          cmocka_unit_test(neither_threads_nor_the_order_of_rows_change_a_slice))
