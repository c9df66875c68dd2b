#include "sim/sim.h"

#include "sim/world.h"

typedef struct {
    BatchSink sink;
    Game *game;
} GameSink;

static bool append(BatchSink *sink, const Batch *batch, Error *error)
{
    return game_append(((GameSink *)sink)->game, batch, error);
}

bool sim_play(const SimSettings *settings, Game *game, Game *bots, Progress *progress, Error *error)
{
    GameSink players = {{append}, game}, playtests = {{append}, bots};
    game->simulated = bots->simulated = true;
    World world;
    const bool ok = world_build(&world, settings, progress, error) &&
                    world_play(&world, &players.sink, progress, error) &&
                    world_playtests(&world, &playtests.sink, error);
    if (ok) {
        game_finish(game);
        game_finish(bots);
        sim_describe_levels(world.levels, world.settings.level_count, &game->level_table);
        sim_describe_players(&world.settings, &game->player_table);
    }
    world_free(&world);
    return ok;
}
