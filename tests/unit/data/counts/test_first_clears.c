/* A rate is that of honest players up to their first win. */
#include "unit/unit.h"

#include "support/season.h"

#define COLUMNS "player level outcome moves_used move_limit time"

enum { LEVELS = 10, CROWD = 60 };

/* Everyone fails each level once, and then wins it in 16 to 25 moves. */
static Sample *crowd(void)
{
    Sample *sample = sample_new();
    for (int player = 0; player < CROWD; player++)
        for (int level = 1; level <= LEVELS; level++)
            sample_rows(sample, COLUMNS, "p%d %d fail 25 25 %d.1; p%d %d win %d 25 %d.2", player,
                        level, level, player, level, 16 + (player + level) % 10, level);
    return sample;
}

/* Wins the first levels in `quick` moves, and the others in `usual`. */
static void add_winner(Sample *sample, const char *name, int levels, int quick, int usual)
{
    for (int level = 1; level <= LEVELS; level++)
        sample_rows(sample, COLUMNS, "%s %d win %d 25 %d", name, level,
                    level <= levels ? quick : usual, level);
}

TEST(replays_are_left_out_and_their_share_is_told)
{
    Sample *sample = crowd();
    for (int replay = 0; replay < 30; replay++)
        sample_rows(sample, COLUMNS, "p0 1 %s 25 25 %d", replay % 10 ? "win" : "fail", 11 + replay);
    const Slice *slice = sample_slice(sample, "");
    const Version *level = sample_version(slice, "1", NULL);
    assert_int_equal(level->moves.attempt_count, 2 * CROWD);
    assert_int_equal(level->moves.win_count, CROWD);
    assert_int_equal(level->replays, 30);
    assert_true(sample_warns(slice, "2.4% of the attempts are replays")); /* 30 of 1,230 */

    slice = sample_slice(sample, "count-replays");
    level = sample_version(slice, "1", NULL);
    assert_int_equal(level->moves.attempt_count, 2 * CROWD + 30);
    assert_int_equal(level->moves.win_count, CROWD + 27);
    assert_false(sample_warns(slice, "replays"));
    sample_free(sample);
}

TEST(a_cheat_is_set_aside_but_not_a_lucky_or_a_strong_player)
{
    Sample *sample = crowd();
    add_winner(sample, "cheat", LEVELS, 2, 0);
    add_winner(sample, "part-time-cheat", 4, 1, 20);
    add_winner(sample, "lucky", 1, 1, 20);
    add_winner(sample, "strong", LEVELS, 12, 0);
    const Slice *slice = sample_slice(sample, "");
    assert_int_equal(slice->cheats.players, 2);
    assert_int_equal(slice->cheats.attempts, 2 * LEVELS);
    assert_int_equal(sample_version(slice, "1", NULL)->moves.win_count, CROWD + 2);
    assert_true(sample_warns(slice, "Set aside: 2 players (20 attempts)"));

    slice = sample_slice(sample, "count-cheats");
    assert_int_equal(slice->cheats.players, 0);
    assert_int_equal(sample_version(slice, "1", NULL)->moves.win_count, CROWD + 4);
    sample_free(sample);
}

TEST(farmers_and_cheats_move_no_rate_by_a_point)
{
    Tally honest[SEASON_LEVELS] = {0};
    Sample *sample = season_play(
        (Season){.players = 1000, .seed = 1, .farmers = 30, .cheats = 6, .cheating = 0.5}, honest);
    const Slice *slice = sample_slice(sample, "");
    assert_int_equal(slice->cheats.players, 6);
    assert_between(season_worst_gap(slice, honest), 0, 0.01);
    assert_between(season_worst_gap(sample_slice(sample, "count-replays count-cheats"), honest),
                   0.04, 1);
    sample_free(sample);
}

RUN_TESTS(cmocka_unit_test(replays_are_left_out_and_their_share_is_told),
          cmocka_unit_test(a_cheat_is_set_aside_but_not_a_lucky_or_a_strong_player),
          cmocka_unit_test(farmers_and_cheats_move_no_rate_by_a_point))
