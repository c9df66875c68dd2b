/* Game-wide steps, and the rates of the game as it is after one. */
#include "unit/unit.h"

#include "base/memory.h"
#include "support/season.h"

enum { PLAYERS = 2000, DAY = 33 /* 3 February */ };

/* From many other players, who had the patch from the start. */
static void find_truth(Season season, Tally truth[SEASON_LEVELS])
{
    sample_free(season_play((Season){.players = 6000, .seed = 99, .patch = season.patch}, truth));
}

static double mean_error(const Slice *slice, const Tally truth[SEASON_LEVELS])
{
    double sum = 0;
    for (int level = 0; level < SEASON_LEVELS; level++)
        sum += fabs(slice_rate(slice, slice->live[level]) -
                    (double)truth[level].wins / (double)truth[level].attempts);
    return sum / SEASON_LEVELS;
}

TEST(a_patch_is_named_and_the_rates_are_those_after_it)
{
    const Season season = {.players = PLAYERS, .seed = 1, .patch = 0.1, .patch_day = DAY};
    Tally truth[SEASON_LEVELS] = {0};
    find_truth(season, truth);
    Sample *sample = season_play(season, NULL);
    const Slice *slice = sample_slice(sample, "");
    assert_near(season_day(slice->step.time), DAY, 0.1);
    assert_true(sample_warns(slice, "The whole game got easier on 2026-02-03"));
    assert_between(mean_error(slice, truth), 0, 0.02); /* chance alone gives 0.012 */

    slice = sample_slice(sample, "count-outdated");
    assert_between(mean_error(slice, truth), 0.05, 1);
    assert_true(sample_warns(slice, "they are not today's"));

    assert_true(sample_slice(sample, "until=2026-02-01")->step.time == TIME_NONE);
    assert_true(sample_slice(sample, "since=2026-02-05")->step.time == TIME_NONE);
    sample_free(sample);
}

TEST(a_harder_game_is_found_without_players_names)
{
    Sample *sample = season_play(
        (Season){.players = PLAYERS, .seed = 1, .anonymous = true, .patch = -0.1, .patch_day = DAY},
        NULL);
    assert_true(sample_warns(sample_slice(sample, ""), "The whole game got harder on 2026-02-03"));
    sample_free(sample);
}

TEST(a_patch_is_found_on_the_day_that_limits_and_players_change)
{
    Season season = {.players = PLAYERS,
                     .patch = -0.1,
                     .patch_day = DAY,
                     .weaker = 0.15,
                     .weaker_day = DAY,
                     .retuned = SEASON_LEVELS / 2};
    for (season.seed = 1; season.seed <= 3; season.seed++) {
        Sample *sample = season_play(season, NULL);
        assert_near(season_day(sample_slice(sample, "")->step.time), DAY, 1);
        sample_free(sample);
    }
}

TEST(levels_that_few_have_played_since_are_carried_over)
{
    const Season season = {
        .players = PLAYERS, .seed = 1, .patch = 0.15, .patch_day = SEASON_DAYS - 3};
    Tally truth[SEASON_LEVELS] = {0};
    find_truth(season, truth);
    Sample *sample = season_play(season, NULL);
    const Slice *slice = sample_slice(sample, "");
    const Version *last = sample_version(slice, "40", NULL);
    assert_true(last->carried > 0);
    assert_true(last->design_effect >
                sample_version(sample_slice(sample, "count-outdated"), "40", NULL)->design_effect);
    assert_int_equal(histogram_wins(&last->moves, 0, SEASON_LIMIT), last->moves.win_count);
    assert_int_equal(last->moves.win_count + histogram_at(&last->moves, SEASON_LIMIT).fails,
                     last->moves.attempt_count);
    assert_between(mean_error(slice, truth), 0,
                   0.8 * mean_error(sample_slice(sample, "since=2026-02-23"), truth));
    assert_true(sample_warns(slice, "the wins there are estimates"));
    sample_free(sample);
}

TEST(no_step_is_found_where_the_game_is_as_it_was)
{
    static const Season SEASONS[] = {
        {.seed = 1},
        {.seed = 2, .weaker = 0.15, .weaker_day = DAY},
        {.seed = 3, .weaker = 0.15, .weaker_day = DAY, .anonymous = true},
        {.seed = 4, .launch = true, .learning = 0.15},
        {.seed = 5, .weekend = 0.05},
        {.seed = 6, .drift = 0.1},
        {.seed = 7, .patch = 0.15, .patch_day = DAY, .patch_end = DAY + 3},
    };
    for (size_t i = 0; i < COUNT_OF(SEASONS); i++) {
        Season season = SEASONS[i];
        season.players = PLAYERS;
        Sample *sample = season_play(season, NULL);
        const Time step = sample_slice(sample, "")->step.time;
        if (step != TIME_NONE)
            fail_msg("season %zu has a step on day %.1f", i, season_day(step));
        sample_free(sample);
    }
}

RUN_TESTS(cmocka_unit_test(a_patch_is_named_and_the_rates_are_those_after_it),
          cmocka_unit_test(a_harder_game_is_found_without_players_names),
          cmocka_unit_test(a_patch_is_found_on_the_day_that_limits_and_players_change),
          cmocka_unit_test(levels_that_few_have_played_since_are_carried_over),
          cmocka_unit_test(no_step_is_found_where_the_game_is_as_it_was))
