#include "engine/schedule.h"

#include <errno.h>
#include <fcntl.h>
#include <omp.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/stats.h"
#include "engine/task_threads.h"

#define FIRST_SCREEN (TASK_BIT(TASK_PROBLEMS + 1) - 1)

/* Only the engine's thread counts references. A product borrows from its inputs, so it holds them.
 */
struct Work {
    Task task;
    TaskState state;
    int references;
    uint64_t generation;
    Work *inputs[TASK_COUNT];
    Work *next_running;

    Job job;
    pthread_t thread;
    int wake;
    bool built;
    atomic_bool ended;
};

/* The tasks in the set, and all that they need. */
static unsigned with_needs(unsigned tasks)
{
    for (int task = TASK_COUNT - 1; task >= 0; task--)
        if (tasks & TASK_BIT(task))
            tasks |= TASKS[task].needs;
    return tasks;
}

static bool in_state(const Work *work, TaskState state)
{
    return work && work->state == state;
}

static void release(Work *work)
{
    if (!work || --work->references > 0)
        return;
    task_release(work->task, work->job.product);
    for (int task = TASK_COUNT - 1; task >= 0; task--)
        release(work->inputs[task]);
    free(work);
}

static void assign(Work **slot, Work *work)
{
    Work *old = *slot;
    if (work)
        work->references++;
    *slot = work;
    release(old);
}

static void wake(int descriptor)
{
    /* A full pipe will wake the reader just as well. */
    while (write(descriptor, "", 1) < 0 && errno == EINTR)
        continue;
}

static void *run(void *argument)
{
    Work *work = argument;
    omp_set_num_threads(task_threads(work->task, &work->job));
    work->built = TASKS[work->task].build(&work->job);
    work->ended = true;
    wake(work->wake);
    return NULL;
}

/* Signals from outside go to the engine's thread; faults stay with the thread that caused them. */
static int create_thread(Work *work)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    sigset_t blocked, old;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &old);
    const int failure = pthread_create(&work->thread, NULL, run, work);
    pthread_sigmask(SIG_SETMASK, &old, NULL);
    return failure;
}

static void launch(Schedule *schedule, Task task)
{
    Work *work = NEW(Work, 1);
    work->task = task;
    work->state = TASK_BUSY;
    work->generation = ++schedule->generation;
    work->wake = schedule->wake[1];
    work->job.settings = schedule->next_settings;
    progress_begin(&work->job.progress, TASKS[task].stage, 0);
    for (int need = 0; need < TASK_COUNT; need++) {
        if (with_needs(TASKS[task].needs) & TASK_BIT(need)) {
            assign(&work->inputs[need], schedule->next[need]);
            work->job.inputs[need] = schedule->next[need]->job.product;
        }
    }
    assign(&schedule->next[task], work);
    if ((errno = create_thread(work))) {
        error_from_errno(&work->job.error, "cannot start a thread");
        work->state = TASK_FAILED;
        wake(work->wake);
        return;
    }
    work->references++;
    work->next_running = schedule->running;
    schedule->running = work;
}

/* The first of the tasks that is not ready, or TASK_COUNT. */
static Task first_unready(Work *const *works, unsigned tasks)
{
    int task = 0;
    while (task < TASK_COUNT && (!(tasks & TASK_BIT(task)) || in_state(works[task], TASK_READY)))
        task++;
    return task;
}

static void launch_possible(Schedule *schedule)
{
    const unsigned due = with_needs(schedule->wanted) & (schedule->changing ? FIRST_SCREEN : ~0u);
    for (int task = 0; task < TASK_COUNT; task++)
        if (due & TASK_BIT(task) && !schedule->next[task] &&
            first_unready(schedule->next, with_needs(TASKS[task].needs)) == TASK_COUNT)
            launch(schedule, task);
}

static bool join_ended(Schedule *schedule)
{
    char drained[64];
    while (read(schedule->wake[0], drained, sizeof drained) > 0)
        continue;
    bool any = false;
    for (Work **link = &schedule->running, *work; (work = *link);) {
        if (!work->ended) {
            link = &work->next_running;
            continue;
        }
        pthread_join(work->thread, NULL);
        work->state = work->built ? TASK_READY : TASK_FAILED;
        *link = work->next_running;
        release(work);
        any = true;
    }
    return any;
}

static void drop(Schedule *schedule, Task task)
{
    Work *work = schedule->next[task];
    if (in_state(work, TASK_BUSY)) {
        progress_cancel(&work->job.progress);
        if (schedule->shown[task] == work)
            assign(&schedule->shown[task], NULL);
    }
    assign(&schedule->next[task], NULL);
}

/* Ends a change that has succeeded, and takes back one that has failed. */
static void settle_change(Schedule *schedule)
{
    const Task task = first_unready(schedule->next, with_needs(schedule->wanted) & FIRST_SCREEN);
    if (task < TASK_COUNT && !in_state(schedule->next[task], TASK_FAILED))
        return;
    schedule->changing = false;
    if (task == TASK_COUNT || !in_state(schedule->shown[task], TASK_READY))
        return;
    schedule->refusal = schedule->next[task]->job.error;
    schedule->next_settings = schedule->shown_settings;
    for (int other = TASK_COUNT - 1; other >= 0; other--) {
        if (schedule->next[other] != schedule->shown[other])
            drop(schedule, other);
        assign(&schedule->next[other], schedule->shown[other]);
    }
}

bool schedule_collect(Schedule *schedule)
{
    bool changed = join_ended(schedule);
    if (schedule->changing)
        settle_change(schedule);
    launch_possible(schedule);
    if (schedule->changing)
        return changed;
    schedule->shown_settings = schedule->next_settings;
    for (int task = TASK_COUNT - 1; task >= 0; task--) {
        changed |= schedule->shown[task] != schedule->next[task];
        assign(&schedule->shown[task], schedule->next[task]);
    }
    return changed;
}

void schedule_start(Schedule *schedule, Task task)
{
    if (schedule->wanted & TASK_BIT(task))
        return;
    schedule->wanted |= TASK_BIT(task);
    wake(schedule->wake[1]);
}

void schedule_cancel(Schedule *schedule, Task task)
{
    schedule->wanted &= ~TASK_BIT(task);
    for (int other = 0; other < TASK_COUNT; other++)
        if (!(with_needs(schedule->wanted) & TASK_BIT(other)) &&
            in_state(schedule->next[other], TASK_BUSY))
            drop(schedule, other);
}

void schedule_redo(Schedule *schedule, Task task)
{
    for (int other = TASK_COUNT - 1; other >= 0; other--)
        if (with_needs(TASK_BIT(other)) & TASK_BIT(task))
            drop(schedule, other);
    schedule->changing = true;
    wake(schedule->wake[1]);
}

bool schedule_sleep(const Schedule *schedule, double deadline)
{
    const double left = deadline - progress_clock();
    struct pollfd readable = {.fd = schedule->wake[0], .events = POLLIN};
    return left > 0 && poll(&readable, 1, isinf(left) ? -1 : (int)ceil(1000 * left)) != 0;
}

TaskStatus schedule_status(const Schedule *schedule, Task task)
{
    if (schedule->shown[task] == schedule->next[task] && in_state(schedule->next[task], TASK_READY))
        return (TaskStatus){.state = TASK_READY};
    const Task blocking = first_unready(schedule->next, with_needs(TASK_BIT(task)));
    const Work *work = blocking < TASK_COUNT ? schedule->next[blocking] : NULL;
    if (in_state(work, TASK_FAILED) && work == schedule->shown[blocking])
        return (TaskStatus){.state = TASK_FAILED, .error = &work->job.error};
    if (!(with_needs(schedule->wanted) & TASK_BIT(task)))
        return (TaskStatus){.state = TASK_IDLE};
    if (!work)
        return (TaskStatus){TASK_BUSY, TASKS[MIN(blocking, task)].stage, NAN, NULL};
    const Progress *progress = &work->job.progress;
    return (TaskStatus){TASK_BUSY, progress->stage, progress_fraction(progress), NULL};
}

uint64_t schedule_generation(const Schedule *schedule, Task task)
{
    return in_state(schedule->shown[task], TASK_READY) ? schedule->shown[task]->generation : 0;
}

Product schedule_product(const Schedule *schedule, Task task)
{
    return in_state(schedule->shown[task], TASK_READY) ? schedule->shown[task]->job.product
                                                       : (Product){.slices = {0}};
}

bool schedule_open(Schedule *schedule, const Settings *settings, Error *error)
{
    *schedule = (Schedule){.next_settings = *settings, .shown_settings = *settings};
    if (pipe(schedule->wake) != 0)
        return error_system(error, "cannot make a pipe");
    for (int end = 0; end < 2; end++)
        fcntl(schedule->wake[end], F_SETFL, O_NONBLOCK);
    return true;
}

bool schedule_stop(Schedule *schedule, int milliseconds)
{
    const double deadline = milliseconds < 0 ? INFINITY : progress_clock() + milliseconds / 1e3;
    schedule->wanted = 0;
    for (Work *work = schedule->running; work; work = work->next_running)
        progress_cancel(&work->job.progress);
    do
        join_ended(schedule);
    while (schedule->running && schedule_sleep(schedule, deadline));
    return !schedule->running;
}

void schedule_close(Schedule *schedule)
{
    schedule_stop(schedule, -1);
    for (int task = TASK_COUNT - 1; task >= 0; task--) {
        release(schedule->next[task]);
        release(schedule->shown[task]);
    }
    close(schedule->wake[0]);
    close(schedule->wake[1]);
}
