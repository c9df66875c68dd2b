/* The chance of leaving is a factor for the run of failures times one for the stratum: a version,
 * and how weak the player has seemed up to and including this attempt. Both come from iterative
 * proportional fitting. The runs are a table, so no form is assumed. */
#include "journey/losing_streaks.h"

#include "base/memory.h"
#include "base/stats.h"

enum {
    STREAKS = 9, /* classes of the failures so far on this level */
    CARRIED = 4, /* and of the share of failures among the last attempts before it */
    RUNS = STREAKS * CARRIED,
    BANDS = 10,
    MOST_VERSIONS = 300, /* the first ones, where most players leave */
    SWEEPS = 60,
};

static const int STREAK_STARTS[STREAKS] = {0, 1, 2, 3, 4, 6, 9, 14, 25};
static const double BAND_WIDTH = 0.4;  /* in log odds of failing */
static const double PRIOR_FAILS = 2;   /* with which a player starts, both seen and expected */
static const double PRIOR_LEAVERS = 1; /* that pull a run's factor towards 1 */

typedef struct {
    float attempts[RUNS], leavers;
} Stratum;

/* The attempts of one outcome. */
typedef struct {
    Stratum (*strata)[BANDS]; /* by version, up to MOST_VERSIONS */
    double (*attempts)[RUNS]; /* by version */
    double leavers[RUNS], factors[RUNS];
} Runs;

/* Where one player stands. */
typedef struct {
    double fails, expected; /* for as many wins as they have */
    double recent, carried;
    int streak;
} Player;

static int run_of(const Player *player)
{
    int streak = 0;
    while (streak + 1 < STREAKS && player->streak >= STREAK_STARTS[streak + 1])
        streak++;
    return streak * CARRIED + MIN((int)(player->carried * (CARRIED + 1)), CARRIED - 1);
}

static void add_attempt(Runs *runs, const Player *player, uint32_t version, bool left)
{
    const int run = run_of(player);
    runs->attempts[version][run]++;
    if (version >= MOST_VERSIONS)
        return;
    const double band = log(player->fails / player->expected) / BAND_WIDTH + BANDS / 2.0;
    Stratum *stratum = &runs->strata[version][(int)CLAMP(band, 0, BANDS - 1)];
    stratum->attempts[run]++;
    stratum->leavers += left;
    runs->leavers[run] += left;
}

static void add_trail(Runs runs[2], const Events *events, const Trail *trail)
{
    Player player = {.fails = PRIOR_FAILS, .expected = PRIOR_FAILS};
    const Visit *last = &trail->visits[trail->count - 1];
    for (const Visit *visit = trail->visits; visit <= last && visit->watched; visit++) {
        const LevelEvents *level = &events->levels[visit->version];
        const int attempts = visit->fails + visit->won;
        for (int i = 0; i < attempts; i++) {
            const bool won = i == visit->fails;
            player.fails += !won;
            player.expected += won ? level->count[EVENT_FAIL] / level->chances[EVENT_FAIL] : 0;
            if (level->chances[EVENT_GIVE_UP + won] > 0)
                add_attempt(&runs[won], &player, visit->version,
                            trail->left && visit == last && i + 1 == attempts);
            player.recent += (!won - player.recent) / (REMEMBERED_ATTEMPTS + 1);
            player.streak = won ? 0 : player.streak + 1;
            player.carried = won ? player.recent : player.carried;
        }
    }
}

static void sweep(Runs *runs, uint32_t versions)
{
    double expected[RUNS] = {0};
    for (uint32_t i = 0; i < versions * BANDS; i++) {
        const Stratum *stratum = &runs->strata[i / BANDS][i % BANDS];
        double exposure = 0;
        for (int run = 0; stratum->leavers > 0 && run < RUNS; run++)
            exposure += stratum->attempts[run] * runs->factors[run];
        for (int run = 0; stratum->leavers > 0 && run < RUNS; run++)
            expected[run] += stratum->attempts[run] * stratum->leavers / exposure;
    }
    for (int run = 0; run < RUNS; run++)
        runs->factors[run] = (runs->leavers[run] + PRIOR_LEAVERS) / (expected[run] + PRIOR_LEAVERS);
}

static void measure(Luck *luck, Runs *runs, uint32_t versions, int won)
{
    for (int run = 0; run < RUNS; run++) {
        runs->factors[run] = 1;
        luck->leavers[won] += runs->leavers[run];
    }
    for (int i = 0; i < SWEEPS; i++)
        sweep(runs, MIN(versions, MOST_VERSIONS));
    for (uint32_t v = 0; v < versions; v++) {
        double attempts = 0, weighed = 0;
        for (int run = 0; run < RUNS; run++) {
            attempts += runs->attempts[v][run];
            weighed += runs->attempts[v][run] * runs->factors[run];
        }
        luck->strain[v][won] = attempts > 0 ? weighed / attempts : 0;
    }
}

Luck luck_measure(const Slice *slice, const Events *events)
{
    const uint32_t versions = slice->version_count;
    Luck luck = {.strain = memory_new(versions, sizeof *luck.strain)};
    Runs runs[2];
    for (int won = 0; won < 2; won++)
        runs[won] = (Runs){.strata = memory_new(MOST_VERSIONS, sizeof *runs->strata),
                           .attempts = memory_new(versions, sizeof *runs->attempts)};
    for (size_t i = 0; events->leaving && i < events->sample_count; i++)
        add_trail(runs, events, &events->sample[i]);
    for (int won = 0; won < 2; won++) {
        measure(&luck, &runs[won], versions, won);
        free(runs[won].strata);
        free(runs[won].attempts);
    }
    return luck;
}
