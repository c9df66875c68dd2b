/* Which fields a game's rows have, and so which unit its limits are in. */
#ifndef DATA_ROWS_FIELDS_H
#define DATA_ROWS_FIELDS_H

#include "config/config.h"
#include "data/rows/game.h"

/* Only `players` and `times` speak of totals too. All are flags, and a project stores them so. */
typedef struct {
    bool players, times, groups;
    bool totals, played;    /* some rows are totals; some are not */
    bool played_by_players; /* and name their player */
    bool histories;         /* and are single attempts */
    bool numbers;           /* it can be told which try an attempt was */
    bool moves, moves_left, seconds;
    bool move_limit, time_limit; /* in the rows or in the levels table */
    bool logged_limit;           /* a move limit in the rows */
    bool boosters, extra_moves, goal_left;
} Fields;

/* The game's rows must be in memory. */
Fields fields_find(const Game *game);

/* UNIT_MOVES or UNIT_SECONDS. */
Unit fields_unit(const Fields *has, Unit asked);

#endif
