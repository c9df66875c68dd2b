/* A player's skill band and cohort.
 *
 * An unaided attempt scores its Wilcoxon rank among the attempts of its setup, from 1 for the
 * fastest win down to the failures, with mean 0. Skill is a player's summed score over its summed
 * variance, shrunk towards 0. A level is left out of the skill by which it is banded, or luck on
 * it would choose the band.
 *
 * Whatever compares like players uses this estimate, which costs no training and reads the moves.
 * The player models have another, since they must predict attempts on levels not yet played. */
#ifndef DATA_COUNTS_SKILL_H
#define DATA_COUNTS_SKILL_H

#include "data/counts/play.h"
#include "data/counts/version.h"

typedef struct {
    double score, variance;
} SkillScore;

typedef struct {
    const Histogram *ends;
    float *wins; /* by bin */
    float blind_win, failure, variance;
} Ranks;

typedef struct {
    const Setups *setups;
    Ranks *ranks; /* by setup */
    double skill_cuts[SKILL_BANDS - 1];
    double start_cuts[COHORTS - 1];
} SkillScale;

/* The cuts come from an even sample of the players. To be freed even after a failure. */
MUST_CHECK bool skill_scale_build(SkillScale *skill_scale, const Catalogue *catalogue,
                                  Progress *progress, Error *error);

/* The score of all of a player's attempts. Fills in `by_level` for each level that they played. */
SkillScore skill_score(const SkillScale *skill_scale, const Play *plays, size_t count,
                       SkillScore *by_level);

/* A player's skill, from -1 to 1, apart from one level. NaN if they played no other. */
double skill_apart(SkillScore all, SkillScore level);

/* A player of unknown skill is in the middle band. */
int skill_band(const SkillScale *skill_scale, double skill);
int skill_scale_cohort(const SkillScale *skill_scale, Time first_time);
void skill_scale_free(SkillScale *skill_scale);

#endif
