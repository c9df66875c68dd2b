/* A difference in completion between two sides of a level, for like players. Who plays and what
 * else shipped both change on the day that a limit does, so this takes off how the same two sets of
 * players differed, over the same days, on the unchanged levels nearby. */
#ifndef MOVES_LIKE_PLAYERS_H
#define MOVES_LIKE_PLAYERS_H

#include "data/counts/slice.h"

/* The sides may be of one slice, or of two slices of one game. */
/* Levels feel a shift of skill unequally: by about this share of it, until the controls show their
 * own scatter. A judgement, from the spread of the loadings in moves/mix.c on simulated games. */
#define LIKE_UNEQUAL 0.2

typedef struct {
    const Slice *slice;
    uint32_t version;
} LikeSide;

/* In log odds, after less before. NaN if a side has no attempts. */
typedef struct {
    double raw;      /* on the level itself */
    double nearby;   /* on the unchanged levels; 0 without any */
    double change;   /* raw - nearby */
    double variance; /* of `change`: each player is a cluster, and levels differ in their shift */
    double raw_variance; /* with nothing taken off, as for groups that were drawn at random */
    double luck;         /* the part of the earlier side's log odds that is likely to be chance */
    int controls;        /* the unchanged levels */
} LikeChange;

LikeChange like_players_change(LikeSide before, LikeSide after);

#endif
