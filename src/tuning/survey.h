/* What the searches for each kind of problem share. */
#ifndef TUNING_SURVEY_H
#define TUNING_SURVEY_H

#include "base/stats.h"
#include "tuning/outliers.h"
#include "tuning/problems.h"

/* Every array here has an element for each level surveyed. */
typedef struct {
    const MoveModel *model;
    const Slice *slice;
    const Targets *targets;
    uint32_t *versions; /* the live ones with a completion rate, in order */
    size_t count;
    double *hardness, *noise; /* log(attempts per win), and its sampling variance */
    Problems *problems;
    double **arrays;
    size_t array_count, array_capacity;
} Survey;

static inline const Version *survey_level(const Survey *survey, size_t i)
{
    return &survey->slice->versions[survey->versions[i]];
}

/* Filled with NaN, and freed with the survey. */
double *survey_array(Survey *survey);

/* One kind of problem counts as found where its chance is at most this. */
double survey_threshold(const Survey *survey, const double *chances);

/* A tally's log odds, kept finite, and its variance given the level's correlated attempts. */
double survey_log_odds(const Survey *survey, size_t i, Tally tally, double *variance);

/* Reports a problem of level `i`, whose `impact` is so far that for one player. */
void survey_report(Survey *survey, size_t i, Problem problem, const char *reason, ...)
    PRINTF_LIKE(4, 5);

void survey_targets(Survey *survey);
void survey_spikes(Survey *survey);
void survey_reactions(Survey *survey);
void survey_luck(Survey *survey);
void survey_drift(Survey *survey);

#endif
