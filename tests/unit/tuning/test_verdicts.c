/* Verdicts as they are used: under a shift in who plays, and looked at every day. */
#include "unit/unit.h"

#include <gsl/gsl_cdf.h>

#include "base/random.h"
#include "support/crowd.h"
#include "tuning/ab_test.h"
#include "tuning/compare.h"
#include "tuning/groups.h"
#include "tuning/score.h"
#include "tuning/sequential.h"

enum { LIMIT = 25, CHANGE_DAY = 20 };

/* Skill acts through a probit, and counts for more on some levels than on others, so that nothing
 * here is linear in the log odds that the verdict works in. */
typedef struct {
    int seed, levels, days, daily;
    double shift; /* of the skill of those who start from CHANGE_DAY on */
    bool retuned; /* every other level changes on that day */
    int bonus;    /* moves that group b has on level 3 */
} Town;

static int change_of(const Town *town, int level)
{
    return town->retuned && level % 2 ? (2 + level % 3) * (level % 4 == 1 ? 1 : -1) : 0;
}

static int moves_needed(int level, double skill, Random *random)
{
    const double ease = 0.6 - 0.2 * (level % 6) + (0.3 + 0.04 * (level % 5)) * skill;
    return (int)fmax(ceil(LIMIT + (gsl_cdf_ugaussian_Pinv(random_uniform(random)) - ease) / 0.11),
                     1);
}

static uint32_t name(Names *names, const char *text)
{
    return names_add(names, text, strlen(text));
}

static void play(const Town *town, Batch *batch, int player)
{
    enum { PATIENCE = 25 };
    Random random = random_stream(town->seed, 0, player);
    const int day = player / town->daily;
    const bool late = day >= CHANGE_DAY, second = random_uniform(&random) < 0.5;
    const double skill = random_normal(&random) + late * town->shift;
    Row row = ROW_EMPTY;
    row.player = name(&batch->players, text_label("p%d", player).text);
    row.group = name(&batch->groups, second ? "b" : "a");
    row.time = calendar_date(2026, 1, 1) + day * TIME_DAY + player % town->daily * TIME_SECOND;
    row.outcome = OUTCOME_WIN;
    for (int level = 1; level <= town->levels && row.outcome == OUTCOME_WIN; level++) {
        row.level = name(&batch->levels, text_label("%d", level).text);
        row.move_limit =
            LIMIT + late * change_of(town, level) + (second && level == 3) * town->bonus;
        row.outcome = OUTCOME_FAIL;
        for (int tries = 0; tries < PATIENCE && row.outcome != OUTCOME_WIN; tries++) {
            const int moves = moves_needed(level, skill, &random);
            row.outcome = moves <= row.move_limit ? OUTCOME_WIN : OUTCOME_FAIL;
            row.moves_used = MIN(moves, row.move_limit);
            row.time += 60 * TIME_SECOND;
            batch_add(batch, &row, NULL);
        }
    }
}

static Sample *populate(Town town)
{
    Sample *sample = sample_new();
    sample_next_file(sample);
    sample->batch.shape = SHAPE_ATTEMPTS;
    for (int player = 0; player < town.days * town.daily; player++)
        play(&town, &sample->batch, player);
    return sample;
}

static Comparisons *compare(Sample *sample, const char *filter, CompareBy by)
{
    Error error;
    Comparisons *comparisons =
        compare_build(sample_slice(sample, filter), (Contrast){by}, NULL, &error);
    assert_non_null(comparisons);
    return comparisons;
}

TEST(no_verdict_is_backwards_under_a_shift_of_mix)
{
    for (int direction = -1; direction <= 1; direction += 2) {
        const Town town = {2 + direction, 60, 40, 100, .shift = 1.3 * direction, .retuned = true};
        Sample *sample = populate(town);
        Comparisons *comparisons = compare(sample, "", BY_VERSION);
        assert_int_equal(comparisons->count, 30);
        int right = 0, misleading = 0;
        for (const Comparison *item = comparisons->items; item < comparisons->items + 30; item++) {
            const int change = change_of(
                &town, (int)item->after.slice->versions[item->after.version].position + 1);
            assert_false(item->like.clear && item->like.difference * change < 0);
            right += item->like.clear;
            misleading += item->difference * change < 0;
        }
        print_message("# %d of 30 verdicts right; %d raw differences backwards\n", right,
                      misleading);
        assert_in_range(right, 24, 30);
        assert_in_range(misleading, 5, 30);
        compare_free(comparisons);
        sample_free(sample);
    }
}

/* A verdict on any level, on any day, counts against the run. */
TEST(an_aa_test_seldom_gets_a_verdict_in_21_daily_looks)
{
    enum { RUNS = 30, LOOKS = 21 };
    int verdicts = 0, naive = 0;
    for (int run = 0; run < RUNS; run++) {
        Sample *sample = populate((Town){100 + run, 3, LOOKS, .daily = 40});
        bool verdict = false, apart = false;
        for (int day = 1; day <= LOOKS; day++) {
            Comparisons *comparisons =
                compare(sample, text_label("until=2026-01-%02d", day).text, BY_GROUP);
            for (const Comparison *item = comparisons->items;
                 item < comparisons->items + comparisons->count; item++) {
                verdict |= comparison_stands_out(item);
                apart |= item->interval.low > 0 || item->interval.high < 0;
            }
            compare_free(comparisons);
        }
        verdicts += verdict;
        naive += apart;
        sample_free(sample);
    }
    print_message("# %d of %d runs had a verdict; %d a raw interval without 0\n", verdicts, RUNS,
                  naive);
    assert_in_range(verdicts, 0, RUNS / 10);
    assert_in_range(naive, RUNS / 3, RUNS);
}

TEST(the_level_under_test_is_found_and_listed_first)
{
    Sample *sample = populate((Town){7, 12, 10, 150, .bonus = 3});
    Comparisons *comparisons = compare(sample, "", BY_GROUP);
    const Comparison *first = comparisons->items;
    assert_string_equal(slice_level_id(first->after.slice, first->after.version), "3");
    assert_true(first->like.clear && first->like.difference > 0);
    assert_false(comparison_stands_out(first + 1));
    compare_free(comparisons);
    sample_free(sample);
}

/* Half of the players have the bonus, and the size is worked out from a game without it. */
TEST(a_test_of_the_size_given_finds_the_change_4_times_in_5)
{
    enum { RUNS = 40, LEVELS = 8, BONUS = 2 };
    Sample *before = populate((Town){1, LEVELS, 10, .daily = 400});
    MoveModel *model = crowd_model(before);
    const AbTest test =
        ab_test_size(model, NULL, slice_find(model->slice, "3", NULL), LIMIT + BONUS);
    assert_near(test.daily_players, 400, 50);
    assert_near(test.completion.days, ceil(test.completion.players / test.daily_players), 0);
    assert_true(isnan(test.churn.players));
    int found = 0;
    for (int run = 0; run < RUNS; run++) {
        Sample *sample =
            populate((Town){200 + run, LEVELS, 1, (int)test.completion.players, .bonus = BONUS});
        Comparisons *comparisons = compare(sample, "", BY_GROUP);
        found += comparisons->items->like.clear && comparison_is_of_change(comparisons->items);
        compare_free(comparisons);
        sample_free(sample);
    }
    print_message("# %.0f players found it in %d of %d runs\n", test.completion.players, found,
                  RUNS);
    assert_in_range(found, 0.7 * RUNS, 0.95 * RUNS);
    moves_free(model);
    sample_free(before);
}

/* Each forecast is the rate that the first players have at the new limit. */
TEST(a_right_forecast_is_not_blamed_for_a_shift_of_mix)
{
    const Town shifted = {5, 60, 40, 100, .shift = -0.8, .retuned = true};
    Town steady = shifted;
    steady.shift = 0;
    Sample *sample = populate(shifted), *truth = populate(steady);
    const Slice *slice = sample_slice(sample, ""), *unshifted = sample_slice(truth, "");
    int held = 0, astray = 0, caught = 0;
    for (int level = 1; level < shifted.levels; level += 2) {
        Label id = text_label("%d", level);
        const double rate = slice_rate(unshifted, slice_find(unshifted, id.text, NULL));
        Change change = {id.text,     LIMIT,       LIMIT + change_of(&shifted, level),
                         NAN,         NAN,         rate,
                         rate - 0.02, rate + 0.02, .date = TIME_NONE};
        const ChangeScore score = score_change(slice, &change);
        held += score.result == RESULT_AS_FORECAST;
        astray += score.actual.interval.high < change.low;
        change.rate += 0.12, change.low += 0.12, change.high += 0.12;
        caught += score_change(slice, &change).result == RESULT_HARDER;
    }
    assert_in_range(held, 25, 30);
    assert_in_range(astray, 25, 30);
    assert_in_range(caught, 25, 30);
    sample_free(sample);
    sample_free(truth);
}

/* SciPy: norm.pdf(0.25, 0, sqrt(0.01 + 0.09)) / norm.pdf(0.25, 0, 0.1), and brentq for the rest. */
TEST(the_sequential_test_agrees_with_scipy)
{
    assert_near(exp(sequential_log_evidence((Reading){0.25, 0.01, 0.3})), 5.26567, 1e-4);
    assert_near(sequential_margin(0.01, 0.3), 0.2770430, 1e-6);
    assert_near(sequential_players((Reading){0.3, 5, 0.3}, 0.1), 735, 0);
    assert_near(single_look_players((Reading){0.3, 5, 0.3}), 344, 0);
    assert_true(isnan(sequential_players((Reading){0, 5, 0.3}, 0.1)));
    const double evidence[] = {log(30), log(16), NAN, log(2)};
    assert_near(exp(sequential_threshold(evidence, 4, 0.1)), 15, 1e-9);
}

/* SciPy: chisquare([5200, 4800]) and chisquare([8950, 1050], [9000, 1000]). */
TEST(the_groups_sizes_agree_with_scipy)
{
    assert_near(groups_check_sizes(5200, 4800, 0.5).chance, 6.334248e-05, 1e-9);
    assert_true(groups_check_sizes(5200, 4800, 0.5).mismatch);
    assert_near(groups_check_sizes(8950, 1050, 0.9).chance, 0.0955807, 1e-6);
    assert_false(groups_check_sizes(8950, 1050, 0.9).mismatch ||
                 groups_check_sizes(0, 0, 0.5).mismatch);
}

RUN_TESTS(cmocka_unit_test(no_verdict_is_backwards_under_a_shift_of_mix),
          cmocka_unit_test(an_aa_test_seldom_gets_a_verdict_in_21_daily_looks),
          cmocka_unit_test(the_level_under_test_is_found_and_listed_first),
          cmocka_unit_test(a_test_of_the_size_given_finds_the_change_4_times_in_5),
          cmocka_unit_test(a_right_forecast_is_not_blamed_for_a_shift_of_mix),
          cmocka_unit_test(the_sequential_test_agrees_with_scipy),
          cmocka_unit_test(the_groups_sizes_agree_with_scipy))
