/* The mix of skill among a level's attempts. Players retry until they win or give up, so a new
 * limit changes each skill band's number of attempts, and the weak bands' most. */
#ifndef MOVES_MIX_H
#define MOVES_MIX_H

#include "data/counts/slice.h"

/* Starts as {0}, which is no mix: every rate is left as it is. */
typedef struct {
    bool known;
    double shares[SKILL_BANDS];  /* of today's attempts */
    double odds[SKILL_BANDS];    /* of winning, against a middling player's */
    double players[SKILL_BANDS]; /* in the same unit */
    double give_up; /* the chance that a failure is the player's last counted attempt */
} Mix;

/* One for each of the slice's versions. How much skill matters on a level is shrunk towards how
 * much it does in the game. */
void mix_fit_all(const Slice *slice, Mix *mixes);

/* The completion rate at a limit under which a share `won` of today's attempts would win. It rises
 * with `won`, and equals it at today's rate. */
double mix_rate(const Mix *mix, double won);

#endif
