/* The analyses of "Statistical Modelling of Level Difficulty in Puzzle Games" on this game's live
 * levels, for the model's kind of fit. Figures are numbered as in that paper. */
#ifndef MOVES_DIAGNOSIS_H
#define MOVES_DIAGNOSIS_H

#include "moves/model.h"
#include "moves/regression.h"

typedef enum {
    CLUSTER_CENTRAL,
    CLUSTER_BOUND,  /* p on its lower bound: the fit did not converge */
    CLUSTER_NARROW, /* n above 200: tutorials and levels that channel the player */
    CLUSTER_COUNT,
} Cluster;

typedef enum {
    DEVIATION_NONE,
    DEVIATION_PILE_UP, /* of wins in the last two moves */
    DEVIATION_EARLY,   /* far more failures short of the limit than on other levels */
    DEVIATION_SHAPE,   /* a poor fit */
} Deviation;

/* A live level with a fitted curve and enough wins. */
typedef struct {
    uint32_t version;
    MovesLeft left;
    Cluster cluster;
    double observed, corrected; /* completion; the fitted one after the linear correction */
    double pile_up;             /* wins in the last two moves, over what the moves before suggest */
    double early;               /* the share of attempts that failed short of the limit */
    Deviation deviation;
} LevelDiagnosis;

typedef struct {
    const char *name;    /* a numeric attribute, or NAME=VALUE */
    Coefficient failure; /* log odds of a failed or poor fit */
    Coefficient error;   /* fitted less observed completion */
} AttributeEffect;

enum { MAP_RATES = 50, MAP_REACH = 10 }; /* bins of 2 points; changes from -10 to +10 */

typedef struct {
    const MoveModel *model; /* borrowed */
    LevelDiagnosis *levels;
    size_t level_count;

    Line variance;               /* Fig. 4: variance = slope x mean */
    Line scale;                  /* Fig. 5: log n = slope x p + intercept, in the central cluster */
    int clusters[CLUSTER_COUNT]; /* levels */
    int converged, close;        /* Fig. 6: levels; `close` have a distance under 5% */
    Line completion;             /* Fig. 7 and Eq. 2: fitted = slope x observed + intercept */
    double error_before, error_after; /* median of |fitted / observed - 1| */

    /* Fig. 9: the mean change of completion by starting rate and change of limit; NaN if empty. */
    double map[MAP_RATES][2 * MAP_REACH + 1];
    int map_levels[MAP_RATES];

    AttributeEffect *effects;
    size_t effect_count;
} Diagnosis;

/* NULL only when cancelled. */
MUST_CHECK Diagnosis *diagnosis_build(const MoveModel *model, Progress *progress, Error *error);
void diagnosis_free(Diagnosis *diagnosis);

#endif
