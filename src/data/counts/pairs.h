/* The attempts that each player needed on each version of a level: what the player models learn.
 *
 * Players pass levels in order, so nearly all of a player's pairs lie in a few runs of consecutive
 * versions, at one byte a pair. The rest are listed one by one. */
#ifndef DATA_COUNTS_PAIRS_H
#define DATA_COUNTS_PAIRS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    ATTEMPTS_CAP = 30,  /* of the models' target; the pairs themselves are not capped */
    PAIRS_PADDING = 64, /* readable zero bytes after the last cell, for vector loads */
};

typedef struct {
    uint32_t first, length; /* versions first .. first + length - 1 */
} Run;

typedef struct {
    uint32_t version, attempts, wins;
} Pair;

/* Player p owns the elements from starts[p] up to starts[p + 1], each kind in version order. */
typedef struct {
    uint64_t run, cell, odd;
} PairsStart;

typedef struct {
    uint32_t player_count, version_count;
    PairsStart *starts;
    Run *runs;
    uint8_t *cells; /* pairs with one win: attempts up to and including it, 1 to 255 */
    Pair *odd;      /* pairs with no win, several wins or more attempts than a cell holds */
    size_t start_capacity, run_capacity, cell_capacity, odd_capacity;
} Pairs;

void pairs_init(Pairs *pairs, uint32_t version_count);

/* Adds the next player, whose pairs (if any) are in version order. */
void pairs_add_player(Pairs *pairs, const Pair *history, size_t count);

/* Adds all the players of `part`. */
void pairs_append(Pairs *pairs, const Pairs *part);

/* How many pairs a player has. */
size_t pairs_observed(const Pairs *pairs, uint32_t player);

/* Writes all of a player's pairs in version order, and returns how many: at most version_count. */
size_t pairs_history(const Pairs *pairs, uint32_t player, Pair *history);

/* Attempts per win, capped; NaN for a pair with no win. */
double pair_target(Pair pair);
void pairs_free(Pairs *pairs);

#endif
