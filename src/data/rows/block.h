/* A batch of rows, packed. Each field takes only the bits that its range in this block needs, so a
 * constant or absent one takes none. Rows are grouped by player, and a row's fields lie together:
 * one player's rows cost one cache miss a block, in whatever order the rows were logged. */
#ifndef DATA_ROWS_BLOCK_H
#define DATA_ROWS_BLOCK_H

#include "data/rows/batch.h"

typedef enum { ID_PLAYER, ID_LEVEL, ID_VERSION, ID_GROUP, ID_KINDS } IdKind;

enum {
    BLOCK_FIELDS = 19, /* a Row's 32-bit fields, from `level` on */
    BLOCK_PADDING = 8, /* a field is read by one 64-bit load */
};

#define BLOCK_FIELD(name) ((offsetof(Row, name) - offsetof(Row, level)) / sizeof(int32_t))

/* Where a block's rows came from. An attempt that two origins share counts once. */
typedef struct {
    uint32_t file, import;
} Origin;

typedef struct {
    Shape shape;
    Origin origin;
    uint32_t row_count;

    /* The game's number for each of the block's ids. The last player is NO_ID, and owns the rows
     * that name none. Player i owns the rows from starts[i] up to starts[i + 1]. */
    uint32_t *ids[ID_KINDS], id_counts[ID_KINDS];
    uint32_t *starts;

    int32_t lows[BLOCK_FIELDS]; /* field = low + its bits */
    uint8_t widths[BLOCK_FIELDS], time_width;
    Time time_low, time_high; /* TIME_NONE if no row has a time */
    Time time_step;           /* time = low + step * (its bits - 1); bits of 0 are no time */
    uint8_t *bits;

    uint32_t feature_count;
    uint8_t feature_ids[MAX_FEATURES]; /* in the game's features */
    float *features;
} Block;

/* The players that a block names, leaving out the nameless one at its end. */
static inline uint32_t block_named_players(const Block *block)
{
    return block->id_counts[ID_PLAYER] - 1;
}

/* Packs the rows, on any thread. The ids are filled in when a game takes the block. */
Block block_pack(const Batch *batch);

/* Puts the players in the order of the game's numbers, in which passes visit them. */
void block_sort_players(Block *block);

/* Unpacks rows of one player, with the game's ids. */
void block_unpack(const Block *block, size_t first, size_t count, uint32_t player, Row *rows);

/* Starts to bring a row into the cache. */
void block_prefetch(const Block *block, size_t row);

/* Whether any row has the field: block_has(block, BLOCK_FIELD(boosters)). */
bool block_has(const Block *block, size_t field);

/* Bytes in `bits`, without the padding. */
size_t block_size(const Block *block);
void block_free(Block *block);

#endif
