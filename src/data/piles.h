/* What the failures say of a limit that was not logged: they pile up on it, and little lies
 * beyond it. */
#ifndef DATA_PILES_H
#define DATA_PILES_H

#include "data/census.h"

enum { MOST_PILES = 8, NO_LIMIT = MAX_MOVES + 1 };

/* The limits that a stratum may have had: its piles, and the levels table's limit or NO_LIMIT. */
typedef struct {
    int limits[MOST_PILES + 1]; /* ascending */
    int count;
    int best;     /* the one that explains the whole stratum best */
    int rival;    /* another large pile, which `best` leaves unexplained; 0 if none */
    bool guessed; /* no failure has a move count, so `best` is merely the slowest win */
    bool doubted; /* no failure has a move count, and the wins do not end at the table's limit */
} Piles;

Piles piles_find(const Stratum *stratum, int table_limit);

/* Whether attempts stopped at a limit. If not, every win is an exact observation. */
bool piles_limited(const Census *census, const int *table_limits);

#endif
