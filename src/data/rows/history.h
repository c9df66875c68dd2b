/* A game's rows, player by player: in order of time, in one unit, and with the attempts that two
 * files share counted once. Every pass of a slice reads the game this way. */
#ifndef DATA_ROWS_HISTORY_H
#define DATA_ROWS_HISTORY_H

#include "config/config.h"
#include "data/rows/game.h"

enum { HISTORY_CHUNK = 128 }; /* consecutive players, whom one thread visits in order */

/* In the row, moves_used and move_limit are in the slice's unit, and are worked out from moves
 * left where that is possible. A limit that is not known is 0. */
typedef struct {
    const Row *row;
    const Block *block;
    uint32_t index;   /* in the block */
    bool other_limit; /* it had a limit in the other unit */
    bool overran;     /* and was won past that */
} Logged;

typedef struct {
    int64_t shared;   /* attempts dropped because another file has them too */
    int64_t repeated; /* rows kept, though their file has one of the same player, level and time */
    int64_t impossible; /* rows dropped for having more moves left than the levels table allows */
    int64_t unmatched;  /* days on a level that several files have, and that were added up */
} Doubts;

typedef struct {
    uint32_t player; /* NO_ID for one block's rows that name no player */
    const Logged *rows;
    size_t count;
    Doubts doubts;
    int thread;
} History;

typedef struct {
    const Game *game;
    Unit unit;
    int *table_limits;  /* by level; 0 where the levels table has none */
    int *other_limits;  /* the same in the other unit */
    uint32_t *firsts;   /* a segment is one player's rows in one block: each block's first */
    uint32_t *segments; /* by player, then by block */
    uint32_t *starts;   /* of each player's segments */
} Histories;

typedef struct Pass {
    void (*visit)(struct Pass *self, const History *history);
    int threads;
    uint32_t stride; /* above 1, visits only every nth player */
} Pass;

static inline Unit history_other_unit(Unit unit)
{
    return unit == UNIT_SECONDS ? UNIT_MOVES : UNIT_SECONDS;
}

/* The game's rows must be in memory. */
void histories_init(Histories *histories, const Game *game, Unit unit);

/* Counts progress in rows. False if it was cancelled. */
MUST_CHECK bool histories_visit(const Histories *histories, Pass *pass, Progress *progress,
                                Error *error);

/* How many threads a pass should use when each needs this much memory of its own. */
int histories_threads(size_t bytes_each);

/* A limit from the levels table, in the unit; 0 if the row has none. */
int history_table_limit(const Game *game, Unit unit, uint32_t table_row);
void histories_free(Histories *histories);

#endif
