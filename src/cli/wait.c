#include "cli/wait.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/stats.h"
#include "report/game/warnings.h"

enum { TICK_MS = 250, METER_WIDTH = 50 };

/* Needs no control code but the carriage return, so any terminal shows it. */
static void draw_meter(const char *stage, double fraction)
{
    const Label line = !stage            ? text_label("%s", "")
                       : isnan(fraction) ? text_label("%s...", stage)
                                         : text_label("%s %.0f%%", stage, floor(100 * fraction));
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "%-*s\r", METER_WIDTH, line.text);
}

static void warn(const char *sentence)
{
    char *clean = text_copy(sentence);
    text_clean(clean);
    fprintf(stderr, "levelscope: warning: %s\n", clean);
    free(clean);
}

void cli_warn(const TextList *warnings)
{
    for (size_t i = 0; i < warnings->count; i++)
        warn(warnings->items[i]);
}

bool cli_need(Engine *engine, Task task, Error *error)
{
    TextList before = {0}, after = {0};
    game_warnings(engine, &before);

    TaskStatus status = engine_wait(engine, task, TICK_MS);
    if (status.state == TASK_BUSY) {
        for (; status.state == TASK_BUSY; status = engine_wait(engine, task, TICK_MS))
            draw_meter(status.stage, status.fraction);
        draw_meter(NULL, NAN);
    }

    game_warnings(engine, &after);
    for (size_t i = 0; i < after.count; i++)
        if (!list_has(&before, after.items[i]))
            warn(after.items[i]);
    list_free(&before);
    list_free(&after);
    if (status.state == TASK_FAILED)
        *error = *status.error;
    return status.state == TASK_READY;
}

static void *run_meter(void *argument)
{
    const Meter *meter = argument;
    struct pollfd stop = {.fd = meter->stop[0], .events = POLLIN};
    while (poll(&stop, 1, TICK_MS) == 0)
        draw_meter(meter->progress.stage, progress_fraction(&meter->progress));
    draw_meter(NULL, NAN);
    return NULL;
}

void meter_start(Meter *meter)
{
    *meter = (Meter){.stop = {-1, -1}};
    meter->running = isatty(STDERR_FILENO) && pipe(meter->stop) == 0 &&
                     pthread_create(&meter->thread, NULL, run_meter, meter) == 0;
}

void meter_stop(Meter *meter)
{
    if (meter->stop[0] < 0)
        return;
    close(meter->stop[1]);
    if (meter->running)
        pthread_join(meter->thread, NULL);
    close(meter->stop[0]);
}
