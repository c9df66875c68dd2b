/* Reads a game's factors as the paper reads its own: by what they go with. */
#ifndef PLAYERS_EXPLAIN_MEANING_H
#define PLAYERS_EXPLAIN_MEANING_H

#include "players/explain/factors.h"

enum { INSIGHTS_LEAST_PLAYERS = 20 }; /* for a level to be judged */

typedef enum { BENEFIT_UNTESTED, BENEFIT_HELPS, BENEFIT_NONE } Benefit;

/* What a parameter stands for. */
typedef enum {
    STANDS_UNUSED,     /* the players do not differ in it */
    STANDS_UNREADABLE, /* too few rows differ in their attempts */

    STANDS_DIFFICULTY,          /* a level's w, which follows its mean attempts */
    STANDS_ADJUSTED_DIFFICULTY, /* one that does not, since the players differ by level */
    STANDS_STRUGGLE,            /* a player's w, which follows their attempts */
    STANDS_SHIFT,               /* one that does not */

    STANDS_LEVEL_ORDER,   /* a factor that follows the levels' order */
    STANDS_WORSE_LATE,    /* the players' side of one that rises through the game */
    STANDS_BETTER_LATE,   /* and of one that falls */
    STANDS_LEVEL_REACHED, /* a players' factor that follows how far they got */
    STANDS_SKILL,         /* it acts one way on nearly all levels, and follows players' attempts */
    STANDS_KIND_OF_LEVEL, /* anything else: some players find some levels hard */
} StandsFor;

/* What one parameter (w, v1, ...) of the levels or of the players goes with. */
typedef struct {
    StandsFor stands_for;

    /* Rank correlations; NaN if there is none. A player's order is the furthest level played. */
    double with_attempts, with_order;
    bool tracks_order; /* it follows the level order, and little else */
    Benefit benefit;   /* for a factor: whether it lowers the error on held-out players */
} Meaning;

typedef Meaning Meanings[2][1 + MODEL_MAX_FACTORS]; /* by Subject, then w, v1, v2, ... */

typedef struct {
    const Slice *slice;
    const Factors *factors;
    const uint32_t *furthest;      /* by player: the place of the furthest level played */
    uint32_t least_levels;         /* for a player to count */
    const TextList *spawn_weights; /* columns of the levels table; may be NULL */
} MeaningSource;

/* Trains a few small models, to test each factor's benefit. False if cancelled. */
MUST_CHECK bool meanings_find(Meanings meanings, const MeaningSource *source, const Model *model,
                              const Training *training, Progress *progress, Error *error);

#endif
