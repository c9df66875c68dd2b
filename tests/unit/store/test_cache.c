/* A project's stored counts must be passed over by any release that would count otherwise. */
#include "unit/unit.h"

#include <unistd.h>
#include <zlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "store/cache.h"
#include "store/stored_catalogue.h"
#include "store/stored_slice.h"
#include "support/season.h"

/* What each value of SLICE_RULES stores for the games below. Add a line; never change one. */
static const uint32_t CHECKSUMS[] = {
    [4] = 0x3b2364c0, [5] = 0x04b0bfeb, [6] = 0xcebcbc24,  [7] = 0x266b7901,
    [8] = 0x277e9d12, [9] = 0xd86e19e8, [10] = 0xd86e19e8,
};

enum { PLAYERS = 400, LEVELS = 6, LIMIT = 20, DAYS = 40, CHANGED_LEVEL = 3, UNLOGGED_LEVEL = 5 };

static bool one_in(Random *random, uint32_t count)
{
    return random_below(random, count) == 0;
}

/* One attempt, of any kind that a rule tells apart. Returns whether it was won. */
static bool add_attempt(Sample *sample, Random *random, int player, int level, int minute)
{
    const bool late = minute > DAYS / 2 * 24 * 60;
    const int limit = LIMIT + 4 * (late && (level == CHANGED_LEVEL || level == UNLOGGED_LEVEL));
    const int needed = 8 + player % 7 + (int)random_below(random, 18);
    const int boosters = one_in(random, 8), extra = needed > limit && one_in(random, 4) ? 5 : 0;
    const bool quit = one_in(random, 15), bomb = one_in(random, 20), hidden = one_in(random, 3);
    const bool won = !quit && !bomb && needed <= limit + extra;
    const int moves = won ? needed : quit || bomb ? needed / 2 : limit + extra;
    sample_rows(sample,
                "player level outcome moves_used move_limit boosters extra_moves goal_left time",
                "p%d %d %s %d %s %d %d %d %.6f", player, level,
                won    ? "win"
                : quit ? "quit"
                       : "fail",
                moves, level == UNLOGGED_LEVEL ? "-" : text_label("%d", limit).text, boosters,
                hidden ? 0 : extra, won ? 0 : needed % 12, minute / (24.0 * 60));
    return won;
}

/* Players who give up, and players who replay a level that they have won. */
static void play_game(Sample *sample)
{
    Random random = random_stream(1, 0, 0);
    for (int player = 0; player < PLAYERS; player++) {
        int minute = (int)random_below(&random, DAYS * 24 * 60);
        for (int level = 1; level <= LEVELS && !one_in(&random, 30); minute += 5) {
            const bool won = add_attempt(sample, &random, player, level, minute);
            level += won && !one_in(&random, 10);
        }
    }
}

static uint32_t add_stored(uint32_t sum, const Slice *slice)
{
    static const char *const PARTS[] = {"versions/setups", "slice/versions", "slice/starts",
                                        "slice/runs",      "slice/cells",    "slice/odd",
                                        "slice/lifetimes"};
    char path[] = "/tmp/levelscope-XXXXXX";
    close(mkstemp(path));
    Archive archive;
    Buffer bytes = {0};
    Error error;
    for (uint32_t v = 0; v < slice->version_count; v++) /* its last bits vary with the compiler */
        slice->versions[v].design_effect = round(1000 * slice->versions[v].design_effect);
    GameSteps *steps = &slice->own_catalogue->steps;
    for (int i = 0; i < steps->count; i++)
        steps->items[i].change = round(1000 * steps->items[i].change);
    assert_true(archive_create(&archive, path, path, &(Manifest){0}, &error) &&
                stored_catalogue_write(&archive, slice->catalogue, UNIT_AUTO, &error) &&
                stored_slice_write(&archive, slice, &error) && archive_finish(&archive, &error));
    archive_close(&archive);
    assert_true(archive_open(&archive, path, &error));
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        assert_true(archive_get(&archive, PARTS[i], &bytes, &error));
        sum = crc32_z(sum, (const Bytef *)bytes.bytes, bytes.length);
    }
    buffer_free(&bytes);
    archive_close(&archive);
    unlink(path);
    return sum;
}

/* A game with cheats and farmers, and a patch after which only some levels were played enough. */
static uint32_t add_season(uint32_t sum)
{
    Sample *sample = season_play((Season){.players = 1000,
                                          .seed = 1,
                                          .patch = 0.15,
                                          .patch_day = 33,
                                          .farmers = 20,
                                          .cheats = 40,
                                          .cheating = 0.2},
                                 NULL);
    const Slice *slice = sample_slice(sample, "");
    assert_between(slice->cheats.players, 1, 39); /* some lie on each side of the rule */
    assert_true(slice->versions[0].carried && !slice->versions[1].carried);
    sum = add_stored(sum, slice);
    sample_free(sample);
    return sum;
}

TEST(a_change_in_counting_raises_the_rules)
{
    Sample *sample = sample_new();
    play_game(sample);
    uint32_t sum = add_stored(0, sample_slice(sample, ""));
    sum = add_stored(sum, sample_slice(sample, "count-quits churn-days=3"));
    sample_free(sample);
    sum = add_season(sum);
    if (SLICE_RULES != COUNT_OF(CHECKSUMS) - 1 || sum != CHECKSUMS[COUNT_OF(CHECKSUMS) - 1])
        fail_msg("The stored counts have changed, so projects hold stale ones. Set SLICE_RULES in "
                 "store/cache.h to %zu, and add [%zu] = 0x%08x to CHECKSUMS.",
                 COUNT_OF(CHECKSUMS), COUNT_OF(CHECKSUMS), sum);
}

RUN_TESTS(cmocka_unit_test(a_change_in_counting_raises_the_rules))
