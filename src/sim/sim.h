/* The demo game: a small tap-to-blast game, played by bots of varied skill. The same settings give
 * the same game on any number of threads. */
#ifndef SIM_SIM_H
#define SIM_SIM_H

#include "base/progress.h"
#include "data/rows/game.h"
#include "sim/settings.h"

/* What extra moves and a booster earn in the demo game. */
#define SIM_PURCHASE_PRICE 0.99
#define SIM_BOOSTER_PRICE 0.25

/* The columns of its levels table that give each colour's share of the pieces. */
#define SIM_SPAWN_WEIGHTS "spawn_red, spawn_green, spawn_blue, spawn_yellow, spawn_purple"

/* Fills two empty games: the players' telemetry with both tables, and the bots' playtests. The
 * caller frees them, also after a failure. */
MUST_CHECK bool sim_play(const SimSettings *settings, Game *game, Game *bots, Progress *progress,
                         Error *error);

/* Writes the same game into a folder, as CSV files and a levelscope.yaml that opens them. */
MUST_CHECK bool sim_write(const SimSettings *settings, const char *folder, Progress *progress,
                          Error *error);

#endif
