#include "base/random.h"
#include "base/stats.h"
#include "moves/like_players.h"
#include "support/sample.h"
#include "unit/unit.h"

enum { LEVELS = 9, CHANGED = 5 };

/* In log odds. */
typedef struct {
    int players, seed;
    double change;    /* of the middle level, with its new limit */
    double newcomers; /* how much stronger the players after it are */
    double patch;     /* what else shipped that day, on every level */
    double redrawn;   /* the first level, in silence */
} Release;

static void play_level(Sample *sample, const Release *release, int player, int level, double skill,
                       Random *random)
{
    const bool late = player % 2, changed = late && level == CHANGED;
    const double odds = 0.2 * (level % 4) + skill + changed * release->change +
                        late * (release->patch + (level == 1) * release->redrawn);
    const Label id = text_label("%d", player), name = text_label("%d", level);
    Row row = ROW_EMPTY;
    row.player = names_add(&sample->batch.players, id.text, strlen(id.text));
    row.level = names_add(&sample->batch.levels, name.text, strlen(name.text));
    row.move_limit = changed ? 22 : 20;
    row.time = calendar_date(2026, 1, 1) + (Time)late * 20 * TIME_DAY +
               ((Time)player * 60 + (Time)level * 200) * TIME_SECOND;
    for (row.outcome = OUTCOME_FAIL; row.outcome != OUTCOME_WIN; row.time += TIME_SECOND) {
        row.outcome = random_uniform(random) < stats_logistic(odds) ? OUTCOME_WIN : OUTCOME_FAIL;
        batch_add(&sample->batch, &row, NULL);
    }
}

static LikeChange measure(Release release)
{
    Sample *sample = sample_new();
    for (int player = 0; player < release.players; player++) {
        Random random = random_stream(release.seed, 0, player);
        const double skill = 0.7 * random_normal(&random) + player % 2 * release.newcomers;
        for (int level = 1; level <= LEVELS; level++)
            play_level(sample, &release, player, level, skill, &random);
    }
    const Slice *slice = sample_slice(sample, "");
    const uint32_t after = slice_find(slice, text_label("%d", CHANGED).text, NULL);
    const LikeChange like = like_players_change((LikeSide){slice, slice->versions[after].previous},
                                                (LikeSide){slice, after});
    sample_free(sample);
    return like;
}

TEST(stronger_newcomers_do_not_turn_a_cut_into_a_gain)
{
    const LikeChange like = measure((Release){4000, .change = -0.4, .newcomers = 0.8});
    assert_between(like.raw, 0.2, 0.6);
    assert_int_equal(like.controls, LEVELS - 1);
    assert_near(like.change, -0.4, 0.12);
}

TEST(a_patch_on_the_same_day_is_taken_off_even_beside_a_redrawn_level)
{
    const LikeChange like = measure((Release){4000, .change = 0.5, .patch = 0.4, .redrawn = -2});
    assert_near(like.change, 0.5, 0.12);
}

TEST(its_variance_is_that_of_repeated_releases)
{
    enum { RUNS = 150 };
    double changes[RUNS], variances[RUNS], raw[RUNS], raw_variances[RUNS];
    for (int run = 0; run < RUNS; run++) {
        const LikeChange like = measure((Release){200, run, .change = 0.5});
        changes[run] = like.change;
        variances[run] = like.variance;
        raw[run] = like.raw;
        raw_variances[run] = like.raw_variance;
    }
    assert_near(stats_mean(changes, RUNS), 0.5, 0.05);
    assert_between(stats_mean(variances, RUNS) / stats_variance(changes, RUNS), 0.85, 1.5);
    assert_between(stats_mean(raw_variances, RUNS) / stats_variance(raw, RUNS), 0.75, 1.3);
}

TEST(without_players_the_versions_of_one_name_are_the_control)
{
    Sample *sample = sample_new();
    for (int level = 1; level <= 4; level++)
        sample_rows(sample, "level version move_limit outcome count",
                    "%d a 20 win 5000; %d a 20 fail 5000; %d b %d win %d; %d b %d fail 4000", level,
                    level, level, level == 2 ? 25 : 20, level == 2 ? 12000 : 6000, level,
                    level == 2 ? 25 : 20);
    const Slice *slice = sample_slice(sample, "");
    const LikeChange like = like_players_change((LikeSide){slice, slice_find(slice, "2", "a")},
                                                (LikeSide){slice, slice_find(slice, "2", "b")});
    assert_int_equal(like.controls, 3);
    assert_near(like.raw, log(3), 1e-3);
    assert_near(like.change, log(2), 1e-3);
    sample_free(sample);
}

RUN_TESTS(cmocka_unit_test(stronger_newcomers_do_not_turn_a_cut_into_a_gain),
          cmocka_unit_test(a_patch_on_the_same_day_is_taken_off_even_beside_a_redrawn_level),
          cmocka_unit_test(its_variance_is_that_of_repeated_releases),
          cmocka_unit_test(without_players_the_versions_of_one_name_are_the_control))
