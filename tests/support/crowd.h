/* A crowd of players who retry each level until they win. The moves that an attempt needs are
 * gamma-like and not of the forecast's own family, and the true rate at any limit is known. */
#ifndef TESTS_CROWD_H
#define TESTS_CROWD_H

#include "moves/model.h"
#include "support/sample.h"

typedef struct {
    int levels, players; /* the levels are "1", "2" and so on */
    int seed;
    int extra;       /* moves added to every level's limit */
    int first_day;   /* the players' ids start anew with it */
    double skill;    /* the spread of skill, against a luck of 1 */
    double bomb;     /* the chance that an attempt ends on its third move */
    double buy;      /* the chance of buying 5 moves when they would do, or nearly */
    double rush;     /* the chance of saving 2 moves at the very end, when that wins */
    bool hide_limit; /* leaves the limit out of the rows */
} Crowd;

int crowd_limit(const Crowd *crowd, int level);

/* Wins per unaided attempt, had the crowd met the level with this limit. */
double crowd_rate(const Crowd *crowd, int level, int limit);
void crowd_play(const Crowd *crowd, Sample *sample);

/* The censored model of the whole sample. */
MoveModel *crowd_model(Sample *sample);

#endif
