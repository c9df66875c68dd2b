/* A studio's own players: those that the config names, and those with a true value in the players
 * table's column `in_house` or `staff`. */
#ifndef DATA_ROWS_IN_HOUSE_H
#define DATA_ROWS_IN_HOUSE_H

#include "data/rows/game.h"

/* Before the game is counted. */
void in_house_name(Game *game, const TextList *ids);

/* NULL if the table has no such column. */
const Attribute *in_house_column(const Attributes *player_table);
bool in_house_cell(const Attribute *column, uint32_t row);

/* `column` is that of the game's players table. */
bool in_house_player(const Game *game, const Attribute *column, uint32_t player);

/* How many of the config's ids are no player's. The game's players must be in memory. */
uint32_t in_house_unknown(const Game *game);

#endif
