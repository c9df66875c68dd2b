/* A game's telemetry in memory, as it was logged. Once loaded it does not change, and any number
 * of threads may read it. What the models see is a slice of it: data/counts/slice.h. */
#ifndef DATA_ROWS_GAME_H
#define DATA_ROWS_GAME_H

#include "base/list.h"
#include "base/progress.h"
#include "data/rows/attributes.h"
#include "data/rows/share_limits.h"

/* Whatever still holds a game's rows and players, which it brings in when first asked. Any thread
 * may ask. */
typedef struct GameLoader {
    bool (*load)(struct GameLoader *self, Progress *progress, Error *error);
} GameLoader;

/* Where each player's rows are. A segment is one player's rows in one block. */
typedef struct {
    uint32_t *firsts;   /* each block's first segment */
    uint32_t *segments; /* by player, then by block */
    uint32_t *starts;   /* of each player's segments */
} PlayerIndex;

/* Starts as {0}. */
typedef struct {
    Names players, levels, versions, groups;
    TextList features; /* the names of the rows' numeric features */
    Attributes level_table, player_table;
    Names in_house; /* the ids that the config marks: see data/rows/in_house.h */
    Block *blocks;
    size_t block_count, block_capacity;
    uint64_t row_count;
    PlayerIndex index;
    ShareLimits share_limits; /* found along with the index */
    Origin origin;            /* given to the rows that are appended next */
    GameLoader *loader;       /* borrowed; NULL when all is in memory */
    bool simulated;
} Game;

/* Copies the batch's rows in. Fails past a stated limit. */
MUST_CHECK bool game_append(Game *game, const Batch *batch, Error *error);

/* The same for a batch that block_pack has packed, perhaps on another thread. Whatever happens,
 * the game takes the block and leaves the caller's empty. */
MUST_CHECK bool game_append_packed(Game *game, const Batch *batch, Block *block, Error *error);

/* Drops the rows of one file. */
void game_drop_file(Game *game, uint32_t file);

/* Call after the last row. Forgets the ids that no row uses and numbers the rest in natural order,
 * so that no result depends on the order in which the rows came. */
void game_finish(Game *game);

/* The last step of game_finish, for rows that were numbered already. */
void game_index(Game *game);

/* Makes sure that the rows and the players are in memory. */
MUST_CHECK bool game_load(const Game *game, Progress *progress, Error *error);

Names *game_names(Game *game, IdKind kind);
void game_free(Game *game);

#endif
