#include "unit/unit.h"

#include "base/random.h"
#include "support/sample.h"
#include "tuning/compare.h"
#include "tuning/score.h"

/* 56/70 less 48/80 at 90%, from SciPy's Wilson intervals. */
TEST(the_interval_of_a_difference_is_newcombes)
{
    Sample *sample = sample_new();
    sample_rows(sample, "level version outcome count time",
                "1 a win 48 1; 1 a fail 32 1; 1 b win 56 9; 1 b fail 14 9");
    const Slice *slice = sample_slice(sample, "");
    Error error;
    Comparisons *comparisons = compare_build(slice, (Contrast){BY_VERSION}, NULL, &error);
    assert_int_equal(comparisons->count, 1);
    const Comparison *found = &comparisons->items[0];
    assert_near(found->difference, 0.2, 1e-12);
    assert_near(found->interval.low, 0.076564, 1e-5);
    assert_near(found->interval.high, 0.313645, 1e-5);
    assert_true(isnan(found->mix));
    compare_free(comparisons);
    sample_free(sample);
}

/* Players of the later half are weaker by `weaker` log odds; for them level 1 is easier by
 * `easier`. */
static Comparison compare_halves(double weaker, double easier, Contrast contrast)
{
    enum { PLAYERS = 3000, LEVELS = 50 };
    Sample *sample = sample_new();
    Random random = random_stream(1, 0, 0);
    Batch *batch = &sample->batch;
    for (int player = 0; player < PLAYERS; player++) {
        const bool late = player % 2;
        const double skill = 0.7 * random_normal(&random) - late * weaker;
        sample_rows(sample, "player level outcome group time", "p%d 0 win %s %d", player,
                    late ? "b" : "a", late ? 40 : 1);
        Row row = batch->rows[batch->count - 1];
        for (int level = 1; level <= LEVELS; level++) {
            const Label id = text_label("%d", level);
            row.level = names_add(&batch->levels, id.text, strlen(id.text));
            do {
                const double chance =
                    stats_logistic(0.5 + skill + (late && level == 1 ? easier : 0));
                row.outcome = random_uniform(&random) < chance ? OUTCOME_WIN : OUTCOME_FAIL;
                row.time += TIME_SECOND;
                batch_add(batch, &row, NULL);
            } while (row.outcome != OUTCOME_WIN);
        }
    }
    const Slice *slice = sample_slice(sample, "");
    Error error;
    Comparisons *comparisons = compare_build(slice, contrast, NULL, &error);
    const Comparison found = *compare_find(comparisons, names_find(&slice->levels, "1"));
    compare_free(comparisons);
    sample_free(sample);
    return found;
}

/* The true rate of a population: one win for 1 + exp(-odds) attempts, averaged over skill. */
static double true_rate(double odds)
{
    return 1 / (1 + exp(-odds + 0.7 * 0.7 / 2));
}

TEST(weaker_players_are_put_down_to_the_mix)
{
    const Comparison found =
        compare_halves(0.6, 0, (Contrast){BY_DATE, "..2026-01-31", "2026-02-01.."});
    const double truth = true_rate(-0.1) - true_rate(0.5);
    assert_between(truth, found.interval.low - 0.01, found.interval.high + 0.01);
    assert_near(found.mix, truth, 0.02);
    assert_false(found.like.clear);
}

TEST(an_easier_level_is_not)
{
    const Comparison found = compare_halves(0, 0.6, (Contrast){BY_GROUP});
    assert_near(found.difference, true_rate(1.1) - true_rate(0.5), 0.03);
    assert_near(found.mix, 0, 0.015);
    assert_true(found.like.clear);
}

TEST(forecasts_are_scored_once_they_have_shipped)
{
    Sample *sample = sample_new();
    sample_rows(sample, "level move_limit outcome count time",
                "1 20 win 300 1; 1 20 fail 700 1; 1 24 win 500 30; 1 24 fail 500 30;"
                "2 20 win 300 1; 2 20 fail 700 1; 2 24 win 5 30; 2 24 fail 5 30");
    const Slice *slice = sample_slice(sample, "");
    const struct {
        const char *level;
        double rate;
        int limit;
        Result result;
    } cases[] = {
        {"1", 0.52, 24, RESULT_AS_FORECAST}, {"1", 0.45, 24, RESULT_EASIER},
        {"1", 0.55, 24, RESULT_HARDER},      {"1", NAN, 24, RESULT_NO_FORECAST},
        {"1", 0.5, 25, RESULT_NOT_SHIPPED},  {"1", 0.3, 20, RESULT_NOT_SHIPPED},
        {"2", 0.5, 24, RESULT_TOO_EARLY},    {"9", 0.5, 24, RESULT_NOT_SHIPPED},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const Change change = {(char *)cases[i].level,
                               22,
                               cases[i].limit,
                               .rate = cases[i].rate,
                               .low = cases[i].rate - 0.02,
                               .high = cases[i].rate + 0.02,
                               .date = calendar_date(2026, 1, 20)};
        assert_int_equal(score_change(slice, &change).result, cases[i].result);
    }
    sample_free(sample);
}

RUN_TESTS(cmocka_unit_test(the_interval_of_a_difference_is_newcombes),
          cmocka_unit_test(weaker_players_are_put_down_to_the_mix),
          cmocka_unit_test(an_easier_level_is_not),
          cmocka_unit_test(forecasts_are_scored_once_they_have_shipped))
