/* Where a player stands among the others: their skill band, and their cohort.
 *
 * An unaided attempt scores its Wilcoxon rank among the attempts of its stratum, from 1 for the
 * fastest win down to the failures, with mean 0. Skill is a player's summed score over its summed
 * variance, shrunk towards 0. A level is left out of the skill by which it is banded, or luck on
 * it would choose the band. */
#ifndef DATA_STANDING_H
#define DATA_STANDING_H

#include "data/play.h"

typedef struct {
    double score, variance;
} Merit;

typedef struct {
    float *wins; /* by moves */
    float blind_win, failure, variance;
} Ranks;

typedef struct {
    const Census *census;
    Ranks *ranks; /* by stratum */
    double skill_cuts[SKILL_BANDS - 1];
    double start_cuts[COHORTS - 1];
} Standings;

/* The cuts come from an even sample of the players. To be freed even after a failure. */
MUST_CHECK bool standings_build(Standings *standings, const Catalogue *catalogue,
                                Progress *progress, Error *error);

/* Adds what a row of attempts in a stratum says of its player. */
void standings_add(const Standings *standings, uint32_t stratum, const Row *row, Merit *merit);

/* The band for one level, given the merit of all of a player's attempts and of those on it. */
int standings_band(const Standings *standings, Merit all, Merit level);
int standings_cohort(const Standings *standings, Time first_time);
void standings_free(Standings *standings);

#endif
