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

/* Fig. 8 shows how far a fitted completion rate can be from the observed one. */
typedef enum { AGREEMENT_GOOD, AGREEMENT_MIDDLING, AGREEMENT_POOR, AGREEMENTS } Agreement;

enum { EXAMPLE_ROWS = 2 }; /* levels near 20% completion, and near 40% */

/* Attempts with boosters or bought moves are left out of a fit, which may spoil it. */
typedef struct {
    int failed_count, good_count; /* levels whose fit failed or is poor, and the rest */
    double failed_share,
        good_share;     /* their mean share of attempts with boosters or bought moves */
    Coefficient effect; /* of that share on the log odds of such a fit */
} AidLink;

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

    const LevelDiagnosis *examples[EXAMPLE_ROWS][AGREEMENTS]; /* NULL with too few levels */
    AidLink aid;

    /* Over the levels with playtests: the log odds of completion against log(limit / the bots' 5th
     * percentile of moves). */
    Line bots;

    AttributeEffect *effects;
    size_t effect_count;
} Diagnosis;

/* NULL only when cancelled. */
MUST_CHECK Diagnosis *diagnosis_build(const MoveModel *model, Progress *progress, Error *error);
void diagnosis_free(Diagnosis *diagnosis);

#endif
