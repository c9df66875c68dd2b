/* The paper's split of a game into training and test pairs (its Fig. 4). Most players are trained
 * on whole. The rest stand for new players: their first levels are observed, their late levels are
 * the test, and those between are neither. */
#ifndef PLAYERS_EVALUATE_SPLIT_H
#define PLAYERS_EVALUATE_SPLIT_H

#include "data/counts/slice.h"

enum {
    SPLIT_TEST_AFTER = 150, /* the paper's, for players who reach level 200 */
    SPLIT_PAIRS = 20000000, /* the usual most_pairs */
};

typedef struct {
    /* Set by the caller; split_settle chooses those that are 0 to suit the game. */
    double holdout; /* 0.1 holds out every tenth player, starting with the first */
    int test_after;
    uint64_t most_pairs; /* a larger game is split on an even sample of its players */
    uint64_t seed;

    /* Set by split_settle. In order, levels count by their place in the game, and players who do
     * not reach level `reach` are left out. Otherwise each player's own levels count, in a seeded
     * random order, and players with fewer than `reach` are only trained on. */
    bool in_order;
    int reach;
    uint32_t stride; /* one player in this many takes part */
} SplitRule;

typedef struct {
    Pairs train, between, test; /* by the game's player numbers; with and without a win */
    uint32_t players, held_out; /* the first includes the second */
    uint64_t test_count, unwon_test_count;
} Split;

/* Fails if the game leaves nobody to train on or to test. */
MUST_CHECK bool split_settle(SplitRule *rule, const Slice *slice, Error *error);

/* The test pairs are the same for any `observed`, which is at most rule->test_after. */
void split_build(Split *split, const Slice *slice, const SplitRule *rule, int observed);
void split_free(Split *split);

#endif
