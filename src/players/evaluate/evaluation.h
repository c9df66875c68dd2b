/* The protocol of "Personalized Game Difficulty Prediction Using Factorization Machines", run on
 * one game: how well does each model predict new players' late levels from their first few? */
#ifndef PLAYERS_EVALUATE_EVALUATION_H
#define PLAYERS_EVALUATE_EVALUATION_H

#include "players/evaluate/losses.h"
#include "players/models/forest.h"

enum { EVALUATION_STEPS = 16 }; /* the most counts of observed levels */

typedef struct {
    ModelKind kind;
    int factors, observed;
    Estimate scores[METRIC_COUNT];
    Estimate changes[METRIC_COUNT]; /* minus the baseline's, on the same players */
    double *by_level; /* its MAE minus the baseline's, by place in the game; NaN if untested */
} ModelTest;

typedef struct {
    char *feature;
    int observed;
    Importance importance;
} FeatureWeight;

typedef struct {
    SplitRule rule;
    uint32_t players, held_out, level_count;
    uint64_t test_pairs, unwon_test_pairs;
    int observed[EVALUATION_STEPS], step_count; /* ascending */

    /* For each kind that was run, a test at each step; NULL for the others. */
    ModelTest *tests[MODEL_AUTO];

    /* The fewest observed levels from which on a kind clearly beats the baseline; 0 for never. */
    int levels_needed[MODEL_AUTO];

    /* The least RMSE at the last step, of those that beat the baseline; else MODEL_BASELINE. */
    ModelKind best;

    /* One kind with 0, 1, 2, 4, ... factors, at one step; none if no kind has factors. */
    ModelTest *factor_tests;
    size_t factor_test_count;

    FeatureWeight *weights; /* the forest's, step by step */
    size_t weight_count;

    Trace traces[MODEL_AUTO]; /* at the last step; empty for a kind with no sampler */
} Evaluation;

/* Reads the config's model options, and holdout, observe, test_after and max_factors of its
 * request. With --model, only that kind and the baseline are run. `bots` may be NULL. The result
 * borrows nothing. */
MUST_CHECK Evaluation *evaluation_build(const Slice *slice, const Slice *bots, const Config *config,
                                        Progress *progress, Error *error);
void evaluation_free(Evaluation *evaluation);

#endif
