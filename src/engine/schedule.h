/* Runs tasks on threads, in the order that their needs allow. Private to the engine, whose
 * header describes the behaviour. */
#ifndef ENGINE_SCHEDULE_H
#define ENGINE_SCHEDULE_H

#include "engine/job.h"

typedef struct Work Work; /* one run of one task: first a job, then its product */

typedef struct {
    /* A change is made to `next`, and `shown` follows once the first screen's tasks are ready. */
    Settings next_settings, shown_settings;
    Work *next[TASK_COUNT], *shown[TASK_COUNT];
    Work *running; /* a list */
    unsigned wanted;
    bool changing;
    Error refusal;
    uint64_t generation;
    int wake[2]; /* a pipe */
} Schedule;

MUST_CHECK bool schedule_open(Schedule *schedule, const Settings *settings, Error *error);

/* Cancels every task. False if one is still running after so long; -1 waits for all. */
bool schedule_stop(Schedule *schedule, int milliseconds);
void schedule_close(Schedule *schedule);

void schedule_start(Schedule *schedule, Task task);
void schedule_cancel(Schedule *schedule, Task task);

/* After a change to next_settings: redoes the task and all that need it. */
void schedule_redo(Schedule *schedule, Task task);
bool schedule_collect(Schedule *schedule);

/* Sleeps until a task ends, or until progress_clock() passes the deadline, which may be infinite.
 */
bool schedule_sleep(const Schedule *schedule, double deadline);

TaskStatus schedule_status(const Schedule *schedule, Task task);
uint64_t schedule_generation(const Schedule *schedule, Task task);

/* All zero unless the task is ready. */
Product schedule_product(const Schedule *schedule, Task task);

#endif
