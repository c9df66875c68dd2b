/* What a player model learns from. */
#ifndef PLAYERS_MODELS_TRAINING_H
#define PLAYERS_MODELS_TRAINING_H

#include "players/models/features.h"

/* A version of a level, as in data/counts/slice.h. */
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
    const Item *items;        /* one for each of the pairs' versions */
    const Features *features; /* may be NULL; every kind uses the levels' for a cold start */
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
