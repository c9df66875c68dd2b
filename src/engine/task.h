/* The results that an engine can be asked for, and how far each has come. */
#ifndef ENGINE_TASK_H
#define ENGINE_TASK_H

#include "base/error.h"

/* A task needs only tasks above it. Those up to TASK_PROBLEMS are what the first screen shows. */
typedef enum {
    TASK_GAME,
    TASK_VERSIONS, /* the catalogue: no filter changes it, only another unit */
    TASK_SLICE,
    TASK_MOVES,
    TASK_TARGETS,
    TASK_PROBLEMS,
    TASK_PLAYERS, /* the slice with its players' ids, pairs and lifetimes */
    TASK_JOURNEY, /* with or without players */
    TASK_RANKING, /* the problems again, by the players lost at each */
    TASK_BACKTEST,
    TASK_DIAGNOSIS,
    TASK_COMPARISONS,
    TASK_LAST_WEEK,    /* comparisons too, with the week before */
    TASK_FACTOR_MODEL, /* --model, or else the best for showing factors */
    TASK_PREDICTOR,    /* --model, or else the best for predicting */
    TASK_FACTORS,
    TASK_INSIGHTS,
    TASK_COHORTS,
    TASK_PROSPECTS,  /* worth asking for only if prospects_are_possible */
    TASK_EVALUATION, /* of the player models, and of the prospects */
    TASK_COUNT,
} Task;

typedef enum { TASK_IDLE, TASK_BUSY, TASK_READY, TASK_FAILED } TaskState;

typedef struct {
    TaskState state;
    const char *stage;  /* when busy: what is being done, for this task or for one that it needs */
    double fraction;    /* of that stage; NaN if it is not known */
    const Error *error; /* when failed */
} TaskStatus;

#endif
