/* The order of one player's rows, and the attempts that two files share. */
#ifndef DATA_ROWS_CHRONOLOGY_H
#define DATA_ROWS_CHRONOLOGY_H

#include "data/rows/block.h"

/* In the row, moves_used and move_limit are in the slice's unit, and are worked out from moves
 * left where that is possible. A limit that is not known is 0. */
typedef struct {
    const Row *row;
    const Block *block;
    uint32_t index;   /* in the block */
    bool other_limit; /* it had a limit in the other unit */
    bool overran;     /* and was won past that */
    bool replay;      /* the player had won the level before, with or without aid */
} Logged;

typedef struct {
    int64_t shared;   /* attempts dropped because another file has them too */
    int64_t repeated; /* rows kept, though their file has one of the same player, level and time */
    int64_t impossible; /* rows dropped for having more moves left than the levels table allows */
    int64_t unmatched;  /* days on a level that several files have, and that were added up */
} Doubts;

/* Puts the rows in order of time and drops the shared ones. Returns how many are left. The Rows
 * must lie in one array, in the order in which they were logged. */
size_t chronology_settle(Logged *rows, size_t count, Doubts *doubts);

#endif
