#include "unit/unit.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/stats.h"
#include "report/tuning/problems.h"
#include "support/sample.h"
#include "tuning/outliers.h"
#include "tuning/problems.h"

/* The example of Benjamini and Hochberg's paper, which rejects four. */
TEST(the_threshold_follows_the_paper)
{
    const double chances[] = {0.0278, 0.0001, 0.0004, 0.0019, 0.0095, 0.0201, 0.0298, 0.0344,
                              0.0459, 0.3240, 0.4262, 0.5719, 0.6528, 0.7590, 1,      NAN};
    assert_near(outliers_threshold(chances, COUNT_OF(chances), 0.05), 0.05 * 4 / 15, 1e-12);
    assert_near(outliers_threshold(chances + 9, 7, 0.05), 0, 0);
}

TEST(scores_allow_for_both_noise_and_honest_differences)
{
    enum { COUNT = 4000 };
    double *residuals = NEW(double, COUNT), *variances = NEW(double, COUNT),
           *scores = NEW(double, COUNT);
    Random random = random_stream(1, 0, 0);
    for (int i = 0; i < COUNT; i++) {
        variances[i] = i < COUNT / 2 ? 0.01 : 1;
        residuals[i] = sqrt(variances[i] + 0.25) * random_normal(&random);
    }
    outliers_score(residuals, variances, COUNT, scores);
    assert_near(stats_variance(scores, COUNT / 2), 1, 0.15);
    assert_near(stats_variance(scores + COUNT / 2, COUNT / 2), 1, 0.15);
    free(residuals);
    free(variances);
    free(scores);
}

static void add_level(Sample *sample, int level, int attempts, double rate, Random *random)
{
    int wins = 0;
    for (int i = 0; i < attempts; i++)
        wins += random_uniform(random) < rate;
    if (wins)
        sample_rows(sample, "level outcome count", "%d win %d", level, wins);
    if (wins < attempts)
        sample_rows(sample, "level outcome count", "%d fail %d", level, attempts - wins);
}

/* Frees the sample. */
static void assert_found(Sample *sample, const char *target, const char *expected)
{
    Error error;
    const Slice *slice = sample_slice(sample, "");
    MoveModel *model = moves_build(slice, NULL, FIT_CENSORED, NULL, &error);
    Targets *targets =
        targets_build(slice, &(TuningConfig){.target = (char *)target}, false, &error);
    Problems *problems = problems_build(model, targets);
    Buffer text = {0};
    for (const Problem *found = problems->items; found < problems->items + problems->count; found++)
        buffer_printf(&text, "%s%s %s", text.length ? "; " : "",
                      slice_level_id(slice, found->version), problem_kind_name(found->kind));
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
    problems_free(problems);
    targets_free(targets);
    moves_free(model);
    sample_free(sample);
}

TEST(noise_on_thousands_of_levels_is_no_problem)
{
    Sample *sample = sample_new();
    Random random = random_stream(1, 0, 0);
    for (int level = 1; level <= 3000; level++)
        add_level(sample, level, 1 + level % 60, 0.5, &random);
    add_level(sample, 3001, 400, 0.3, &random);
    add_level(sample, 3002, 400, 0.7, &random);
    add_level(sample, 3003, 100000, 0.48, &random);
    assert_found(sample, "0.5", "3001 too hard; 3002 too easy");
}

static Sample *sawtooth(void)
{
    Sample *sample = sample_new();
    Random random = random_stream(1, 0, 0);
    for (int level = 1; level <= 100; level++) {
        const bool in_run = level >= 71 && level <= 74;
        add_level(sample, level, 2000,
                  level == 33 ? 0.1
                  : in_run    ? 0.2
                              : 0.75 - 0.07 * (level % 5),
                  &random);
    }
    return sample;
}

TEST(a_sawtooth_is_usual_but_a_spike_and_a_run_are_not)
{
    assert_found(sawtooth(), NULL, "71 hard run; 33 spike");
}

TEST(hardness_that_was_meant_is_no_problem)
{
    Sample *sample = sawtooth();
    sample_table(&sample->game.level_table, "level target",
                 "33 0.1; 71 0.2; 72 0.2; 73 0.2; 74 0.2");
    assert_found(sample, NULL, "");
}

/* On level 5 a third of the players fail on `day`, and are not seen again. The data ends on day 30.
 */
static Sample *stoppers(int day)
{
    Sample *sample = sample_new();
    sample_rows(sample, "player level outcome time", "last 1 win 30");
    for (int player = 0; player < 150; player++) {
        for (int level = 1; level <= 12; level++) {
            const bool stops = level == 5 && player % 3 == 0;
            if (player % 3 == 0)
                sample_rows(sample, "player level outcome time", "%d %d fail %d.%03d", player,
                            level, day, 2 * level);
            if (stops)
                break;
            sample_rows(sample, "player level outcome time", "%d %d win %d.%03d", player, level,
                        day, 2 * level + 1);
        }
    }
    return sample;
}

TEST(players_who_are_still_active_have_not_churned)
{
    assert_found(stoppers(10), NULL, "5 churn");
    assert_found(stoppers(28), NULL, "");
}

RUN_TESTS(cmocka_unit_test(the_threshold_follows_the_paper),
          cmocka_unit_test(scores_allow_for_both_noise_and_honest_differences),
          cmocka_unit_test(noise_on_thousands_of_levels_is_no_problem),
          cmocka_unit_test(a_sawtooth_is_usual_but_a_spike_and_a_run_are_not),
          cmocka_unit_test(hardness_that_was_meant_is_no_problem),
          cmocka_unit_test(players_who_are_still_active_have_not_churned))
