/* How an attempt ended, and whether it was unaided. This is the one statement of that rule: limits,
 * skill and counts all read it here, and a test holds the warehouse queries to it. */
#ifndef DATA_ROWS_ENDING_H
#define DATA_ROWS_ENDING_H

#include "data/rows/batch.h"

/* An attempt that bought moves failed at the limit, whatever came of it afterwards: leaving it out
 * would inflate the rate. So at most one of `won`, `bought` and `quit` holds. */
typedef struct {
    bool won, bought, quit;
    bool boosted;
} Ending;

/* `past_limit`: the attempt ran past its limit, which shows a purchase that was not logged.
 * Wins come at random, so & stands for && here: a branch would often be mispredicted. */
static inline Ending ending_of(const Row *row, bool past_limit)
{
    const bool bought = row->extra_moves > 0 || past_limit;
    return (Ending){.won = (row->outcome == OUTCOME_WIN) & !bought,
                    .bought = bought,
                    .quit = (row->outcome == OUTCOME_QUIT) & !bought,
                    .boosted = row->boosters > 0};
}

static inline bool ending_is_unaided(Ending ending)
{
    return !ending.boosted && !ending.quit;
}

#endif
