/* A game as parts of an archive, under a prefix. It is read in three steps, in this order, so that
 * a reader can stop at what it needs. */
#ifndef STORE_STORED_GAME_H
#define STORE_STORED_GAME_H

#include "data/rows/game.h"
#include "store/archive.h"

#define GAME_PARTS "game"
#define BOTS_PARTS "bots"

MUST_CHECK bool stored_game_write(Archive *archive, const char *prefix, const Game *game,
                                  Progress *progress, Error *error);

/* The ids of levels, versions and groups, the features, the levels table and the row count. */
MUST_CHECK bool stored_game_read_head(const Archive *archive, const char *prefix, Game *game,
                                      Error *error);

/* The players' ids, and their table unless the game has one. After a failure it has neither. */
MUST_CHECK bool stored_game_read_players(const Archive *archive, const char *prefix, Game *game,
                                         Error *error);

/* After a failure the game has no blocks. */
MUST_CHECK bool stored_game_read_rows(const Archive *archive, const char *prefix, Game *game,
                                      Progress *progress, Error *error);

/* All three steps. */
MUST_CHECK bool stored_game_read(const Archive *archive, const char *prefix, Game *game,
                                 Progress *progress, Error *error);

#endif
