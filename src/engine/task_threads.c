#include "engine/task_threads.h"

#include <omp.h>

#include "base/stats.h"

/* Rough times on one core, in microseconds, from the reference games "small" and "large". */
#define WORTH_A_THREAD 10000.0
#define COUNTING_A_ROW 0.1
#define TRAINING_ON_A_ROW 2.0
#define FITTING_A_LEVEL 250.0
#define REFITTING_A_LEVEL 1000.0

#define ROWS_FOR_A_FIT 50.0 /* a level with far fewer costs next to nothing */

static double microseconds(Task task, const Dataset *dataset)
{
    const double rows = (double)(dataset->game.row_count + dataset->bots.row_count);
    const double named = MAX(dataset->game.levels.count, dataset->bots.levels.count);
    const double levels = MIN(named, rows / ROWS_FOR_A_FIT);
    switch (task) {
    case TASK_MOVES:
    case TASK_PROBLEMS:
        return levels * FITTING_A_LEVEL;
    case TASK_BACKTEST:
    case TASK_DIAGNOSIS:
        return levels * REFITTING_A_LEVEL;
    case TASK_FACTOR_MODEL:
    case TASK_PREDICTOR:
    case TASK_COHORTS:
    case TASK_EVALUATION:
        return rows * TRAINING_ON_A_ROW;
    default:
        return rows * COUNTING_A_ROW;
    }
}

/* The size of a game is not known until it is open; the reader takes a small file on one thread. */
int task_threads(Task task, const Job *job)
{
    const int asked = job->settings.config->model.threads, cores = omp_get_max_threads();
    if (asked || task == TASK_GAME)
        return asked ? asked : cores;
    const double worth = microseconds(task, job->inputs[TASK_GAME].dataset) / WORTH_A_THREAD;
    return (int)CLAMP(worth, 1, cores);
}
