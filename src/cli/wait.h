/* What commands say on standard error while they work: a progress line, if it is a terminal, and
 * warnings. */
#ifndef CLI_WAIT_H
#define CLI_WAIT_H

#include <pthread.h>

#include "engine/engine.h"

/* Runs an engine's task to its end, and prints the warnings that came of it. */
MUST_CHECK bool cli_need(Engine *engine, Task task, Error *error);

void cli_warn(const TextList *warnings);

/* For long work outside the engine: hand it &meter.progress between these two calls. */
typedef struct {
    Progress progress;
    pthread_t thread;
    int stop[2]; /* a pipe, closed to stop the thread */
    bool running;
} Meter;

void meter_start(Meter *meter);
void meter_stop(Meter *meter);

#endif
