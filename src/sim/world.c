#include "sim/world.h"

#include "base/memory.h"
#include "base/stats.h"

enum {
    DEMO_PLAYERS = 2000,
    DEMO_LEVELS = 240,
    HASTY_GAMES = 48,    /* a grade: leaves the demo's levels a few points off, as real ones are */
    CAREFUL_GAMES = 500, /* leaves no fault but the planted ones */
    PLAYERS_A_BATCH = 64,
    LEAST_LIMIT = 6,
};

/* The limit whose rate is closest to the aim. */
static int tune_limit(const Panel *panel, const Playtest *playtest, double aim)
{
    int low = LEAST_LIMIT, high = PLAYTEST_MOVES / 2;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        *(panel_rate(panel, playtest, middle) < aim ? &low : &high) = middle;
    }
    return panel_rate(panel, playtest, low) + panel_rate(panel, playtest, high) > 2 * aim ? low
                                                                                          : high;
}

bool world_build(World *world, const SimSettings *settings, Progress *progress, Error *error)
{
    *world = (World){.settings = *settings};
    if (!settings->player_count)
        world->settings.player_count = DEMO_PLAYERS;
    if (!settings->level_count)
        world->settings.level_count = DEMO_LEVELS;
    world->levels = sim_design_levels(&world->settings);
    const int games = settings->plant == PLANT_NATURAL ? HASTY_GAMES : CAREFUL_GAMES;
    world->playtests =
        playtest_levels(&world->settings, world->levels, STREAM_PLAYTEST, games, progress);
    if (!progress_check(progress, error))
        return false;

    Panel *panel = panel_new(&world->settings, world->levels);
    for (int i = 0; i < world->settings.level_count; i++) {
        world->levels[i].limit = tune_limit(panel, &world->playtests[i], world->levels[i].aim);
        panel_advance(panel, &world->playtests[i]);
    }
    free(panel);
    return true;
}

void world_free(World *world)
{
    free(world->levels);
    free(world->playtests);
}

bool world_play(const World *world, BatchSink *sink, Progress *progress, Error *error)
{
    const int count = world->settings.player_count;
    atomic_bool ok = true;
    progress_begin(progress, "Playing", count);
#pragma omp parallel for ordered schedule(dynamic)
    for (int first = 0; first < count; first += PLAYERS_A_BATCH) {
        Batch batch = {.shape = SHAPE_ATTEMPTS};
        const int end = MIN(first + PLAYERS_A_BATCH, count);
        for (int player = first; player < end && ok && progress_advance(progress, 1); player++)
            sim_play_career(&world->settings, world->levels, player, &batch);
#pragma omp ordered
        ok = ok && progress_check(progress, error) && sink->take(sink, &batch, error);
        batch_free(&batch);
    }
    return ok;
}

bool world_playtests(const World *world, BatchSink *sink, Error *error)
{
    Batch batch = {.shape = SHAPE_COUNTED};
    for (int i = 0; i < world->settings.level_count; i++)
        playtest_rows(&world->playtests[i], i, &batch);
    const bool ok = sink->take(sink, &batch, error);
    batch_free(&batch);
    return ok;
}
