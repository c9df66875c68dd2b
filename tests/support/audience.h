/* A simulated game of totals with known skill. Players and levels are numbered from 1, and every
 * attempt of a pair fails with the same chance. */
#ifndef TESTS_AUDIENCE_H
#define TESTS_AUDIENCE_H

#include "support/sample.h"

enum { AUDIENCE_TRICKY = 5 }; /* skill matters three times as much on every fifth level */

typedef struct {
    int players, levels;
    double spread; /* of the players' skill, in log odds */
    double drift;  /* the spread of the players' change from the first level to the last */
    int wall;      /* a level far harder than the rest, or 0 */

    /* This many last players start on day 28, not 0, are weaker, and have played half the game. */
    int newcomers;
} Audience;

/* In standard deviations; higher needs more attempts. */
double audience_weakness(Audience audience, int player);
Sample *audience_play(Audience audience);

#endif
