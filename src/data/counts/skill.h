/* Where a player stands among the others: their skill band, and their cohort.
 *
 * An unaided attempt scores its Wilcoxon rank among the attempts of its stratum, from 1 for the
 * fastest win down to the failures, with mean 0. Skill is a player's summed score over its summed
 * variance, shrunk towards 0. A level is left out of the skill by which it is banded, or luck on
 * it would choose the band. */
#ifndef DATA_COUNTS_SKILL_H
#define DATA_COUNTS_SKILL_H

#include "data/counts/counting_rules.h"

typedef struct {
    double score, variance;
} Merit;

typedef struct {
    float *wins; /* by moves */
    float blind_win, failure, variance;
} Ranks;

typedef struct {
    const Endings *endings;
    Ranks *ranks; /* by stratum */
    double skill_cuts[SKILL_BANDS - 1];
    double start_cuts[COHORTS - 1];
} SkillScale;

/* The cuts come from an even sample of the players. To be freed even after a failure. */
MUST_CHECK bool skill_scale_build(SkillScale *skill_scale, const Catalogue *catalogue,
                                  Progress *progress, Error *error);

/* Adds what a row of attempts in a stratum says of its player. */
void skill_scale_add(const SkillScale *skill_scale, uint32_t stratum, const Row *row, Merit *merit);

/* The band for one level, given the merit of all of a player's attempts and of those on it. */
int skill_scale_band(const SkillScale *skill_scale, Merit all, Merit level);
int skill_scale_cohort(const SkillScale *skill_scale, Time first_time);
void skill_scale_free(SkillScale *skill_scale);

#endif
