/* Cohorts that are equal, and one that is not, in a game where only the best newcomers get far. */
#include "base/memory.h"
#include "base/random.h"
#include "base/stats.h"
#include "players/explain/first_tries.h"
#include "support/sample.h"
#include "unit/unit.h"

enum { PLAYERS = 1200, LEVELS = 40, DAYS = 12, GROUPS = 4 };

/* Each attempt takes three hours, and may drive the player away if it fails. */
static void play(Sample *sample, int player, double day, double skill, bool totals, Random *random)
{
    bool left = false;
    for (int level = 1; level <= LEVELS && day < DAYS && !left; level++) {
        int attempts = 0, won = 0;
        while (!won && !left && day < DAYS) {
            won = random_uniform(random) < stats_logistic(skill + 1 - 0.05 * level);
            left = !won && random_uniform(random) < 0.03;
            attempts++;
            if (!totals)
                sample_rows(sample, "player level outcome time", "%d %d %s %f", player, level,
                            won ? "win" : "fail", day);
            day += 0.125;
        }
        if (totals)
            sample_rows(sample, "player level attempts wins time", "%d %d %d %d %f", player, level,
                        attempts, won, day - 0.125);
    }
}

/* The newest cohort's gap, in standard errors. */
static double newest_gap(uint64_t seed, double newest_skill, bool totals)
{
    Sample *sample = sample_new();
    Random random = random_stream(seed, 0, 0);
    uint32_t groups[PLAYERS];
    for (int p = 0; p < PLAYERS; p++) {
        groups[p] = p * GROUPS / PLAYERS;
        const double skill =
            1.2 * random_normal(&random) + (groups[p] == GROUPS - 1) * newest_skill;
        play(sample, p + 1, (double)p * DAYS / PLAYERS, skill, totals, &random);
    }
    Error error;
    FirstTries *tries = first_tries_compare(sample_slice(sample, ""), groups, GROUPS, NULL, &error);
    const double gap = tries[GROUPS - 1].gap / tries[GROUPS - 1].error;
    free(tries);
    sample_free(sample);
    return gap;
}

TEST(equal_cohorts_differ_only_as_their_errors_allow)
{
    for (int totals = 0; totals < 2; totals++) {
        double gaps[12];
        for (size_t seed = 0; seed < COUNT_OF(gaps); seed++)
            gaps[seed] = newest_gap(seed, 0, totals);
        assert_near(stats_mean(gaps, COUNT_OF(gaps)), 0, 0.7);
        assert_between(sqrt(stats_variance(gaps, COUNT_OF(gaps))), 0.5, 1.5);
    }
}

TEST(a_real_difference_is_found_either_way)
{
    assert_between(newest_gap(1, -0.5, false), -10, -3);
    assert_between(newest_gap(1, 0.5, false), 3, 10);
    assert_between(newest_gap(1, -0.5, true), -10, -3);
}

RUN_TESTS(cmocka_unit_test(equal_cohorts_differ_only_as_their_errors_allow),
          cmocka_unit_test(a_real_difference_is_found_either_way))
