/* What each task needs and makes. Private to the engine. To add a result, give it a Task in task.h,
 * a member of Product, a row in tasks.c and an accessor. */
#ifndef ENGINE_JOB_H
#define ENGINE_JOB_H

#include "engine/dataset.h"
#include "engine/learner.h"
#include "engine/task.h"
#include "journey/prospect_check.h"
#include "journey/prospects.h"
#include "moves/backtest.h"
#include "moves/diagnosis.h"
#include "players/evaluate/evaluation.h"
#include "players/explain/cohorts.h"
#include "tuning/compare.h"
#include "tuning/problems.h"

#define TASK_BIT(task) (1u << (task))

/* What can change while a game is open. A plain value, so that each job has its own. */
typedef struct {
    const Config *config;
    bool demo, train_anew;
    Filter filter;
    FitKind fit;
    char target[64], cohorts_by[128];
    CompareBy compare_by;
    char before[128], after[128];
} Settings;

typedef struct {
    Slice *players, *bots;
} Slices;

typedef struct {
    Catalogue *players, *bots;
} Catalogues;

/* The slice of TASK_SLICE where that has its players, or else a second reading that has them. */
typedef struct {
    const Slice *slice;
    Slice *own;
} PlayersSlice;

typedef struct {
    Journey *journey;
    PlayersSlice players;
} Followed;

typedef struct {
    Evaluation *models;
    ProspectCheck *prospects;
} Evaluated;

typedef union {
    Dataset *dataset;
    Catalogues catalogues;
    Slices slices;
    PlayersSlice players;
    MoveModel *moves;
    Targets *targets;
    Problems *problems;
    Followed followed;
    Backtest *backtest;
    Diagnosis *diagnosis;
    Comparisons *comparisons;
    Learner *learner;
    Factors *factors;
    Insights *insights;
    Cohorts *cohorts;
    Prospects *prospects;
    Evaluated evaluated;
} Product;

/* All that a task's thread may touch. */
typedef struct {
    Settings settings;
    Product inputs[TASK_COUNT]; /* of the tasks that it needs, directly or not */
    Product product;
    Progress progress;
    Error error;
} Job;

typedef struct {
    const char *stage;
    unsigned needs; /* TASK_BITs */
    bool (*build)(Job *job);
} TaskType;

extern const TaskType TASKS[TASK_COUNT];

/* Also after a failure. */
void task_release(Task task, Product product);

#endif
