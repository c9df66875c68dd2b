/* What the failures say of a limit that was not logged: they make a spike on it, and little lies
 * beyond it. */
#ifndef DATA_VERSIONS_LIMIT_CANDIDATES_H
#define DATA_VERSIONS_LIMIT_CANDIDATES_H

#include "data/versions/setups.h"

enum { MOST_CANDIDATES = 8, NO_LIMIT = MAX_MOVES + 1 };

/* The limits that a setup may have had: its spikes, and the levels table's limit or NO_LIMIT. */
typedef struct {
    int limits[MOST_CANDIDATES + 1]; /* ascending */
    int count;
    int best;     /* the one that explains the whole setup best */
    int rival;    /* another large spike, which `best` leaves unexplained; 0 if none */
    bool guessed; /* no failure has a move count, so `best` is merely the slowest win */
    bool doubted; /* no failure has a move count, and the wins do not end at the table's limit */
} LimitCandidates;

LimitCandidates limit_candidates_find(const Setup *setup, int table_limit);

/* Whether attempts stopped at a limit. If not, every win is an exact observation. */
bool source_is_limited(const Setups *setups, const int *table_limits);

#endif
