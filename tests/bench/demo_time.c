/* Plays the demo game into memory, as `levelscope demo` does before its first screen. */
#include <stdio.h>

#include "sim/sim.h"

int main(void)
{
    Game game = {0}, bots = {0};
    Error error;
    const bool ok = sim_play(&(SimSettings){.seed = 1}, &game, &bots, NULL, &error);
    puts(ok ? text_counted((int64_t)game.row_count, "attempt").text : error.message);
    game_free(&game);
    game_free(&bots);
    return !ok;
}
