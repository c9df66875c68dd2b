/* What a player model learns from. */
#ifndef PLAYERS_TRAINING_H
#define PLAYERS_TRAINING_H

#include "data/slice.h"

/* A row of numbers for each player, or for each version. Any scale will do, and NaN is a missing
 * value. A category is a column of 0 and 1 for each of its values. */
typedef struct {
    uint32_t rows, columns;
    uint32_t derived; /* the first so many columns summarise the pairs, such as mean attempts */
    float *values;    /* row by row */
    TextList names;   /* of the columns */
} Features;

/* A version of a level, as in data/slice.h. */
typedef struct {
    const char *level, *name;
    int limit;
    uint32_t position;
    uint32_t previous; /* an earlier item, or NO_ID */
    bool live;
} Item;

/* Borrows everything. For a split, copy it and change `pairs` and the features. */
typedef struct {
    const Pairs *pairs;
    const Item *items;               /* one for each of the pairs' versions */
    const Features *player_features; /* may be NULL */
    const Features *level_features;  /* may be NULL; every kind uses them for a cold start */
} Training;

/* The slice's versions, borrowing its texts. Release with free(). */
Item *training_items(const Slice *slice);

/* A player's row of features; NULL if there is none. */
const float *training_player_row(const Training *training, uint32_t player);

/* The pairs of one version. */
typedef struct {
    double pairs, won;   /* all, and those with a win */
    double sum, squares; /* of the targets of those with a win */
    double attempts, wins;
} VersionTotals;

/* One for each version. Release with free(). */
VersionTotals *training_totals(const Pairs *pairs);

#endif
