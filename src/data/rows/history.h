/* A game's rows, player by player: in order of time, in one unit, and with the attempts that two
 * files share counted once. Every pass of a slice reads the game this way. */
#ifndef DATA_ROWS_HISTORY_H
#define DATA_ROWS_HISTORY_H

#include "config/config.h"
#include "data/rows/chronology.h"
#include "data/rows/game.h"

enum { HISTORY_CHUNK = 128 }; /* consecutive players, whom one thread visits in order */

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
    int *table_limits; /* by level; 0 where the levels table has none */
    int *other_limits; /* the same in the other unit */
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

/* When the player was first seen; TIME_NONE if that is not known. */
Time history_first_time(const History *history);

void histories_init(Histories *histories, const Game *game, Unit unit);

/* The game's rows must be in memory. Counts progress in rows. False if it was cancelled. */
MUST_CHECK bool histories_visit(const Histories *histories, Pass *pass, Progress *progress,
                                Error *error);

/* How many threads a pass should use when each needs this much memory of its own. */
int histories_threads(size_t bytes_each);

/* A limit from the levels table, in the unit; 0 if the row has none. */
int history_table_limit(const Game *game, Unit unit, uint32_t table_row);
void histories_free(Histories *histories);

#endif
