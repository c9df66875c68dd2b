/* How many threads a task is worth. Threads that wait for each other spin, so on a busy or capped
 * machine each one can cost several milliseconds, which is all that a small task takes. */
#ifndef ENGINE_TASK_THREADS_H
#define ENGINE_TASK_THREADS_H

#include "engine/job.h"

/* As many as the config says; by default, as many of the cores as the game's size repays. */
int task_threads(Task task, const Job *job);

#endif
