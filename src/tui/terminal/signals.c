#include "tui/terminal/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"

static void defer(int number);
static void defer_briefly(int number);
static void give_up(int number);
static void crash(int number);

static const struct {
    int number;
    void (*handler)(int);
} CAUGHT[] = {
    {SIGWINCH, defer},        {SIGTSTP, defer},        {SIGCONT, defer},   {SIGINT, defer},
    {SIGTERM, defer_briefly}, {SIGHUP, defer_briefly}, {SIGALRM, give_up}, {SIGQUIT, crash},
    {SIGABRT, crash},         {SIGSEGV, crash},        {SIGBUS, crash},    {SIGFPE, crash},
    {SIGILL, crash},          {SIGXCPU, crash},
};

/* Handlers take no argument, so this is global. */
static struct {
    int pipe[2];
    char reset_sequence[256];
    struct termios modes;
    struct sigaction before[COUNT_OF(CAUGHT)];
    volatile sig_atomic_t ending;
    atomic_bool caught;
} state;

/* Never blocks: the other end of the connection may have stopped reading. */
static void write_now(int descriptor, const char *bytes, size_t length)
{
    struct pollfd room = {.fd = descriptor, .events = POLLOUT};
    while (poll(&room, 1, 0) > 0 && write(descriptor, bytes, length) < 0 && errno == EINTR)
        continue;
}

static void restore_terminal(int terminal)
{
    if (tcgetpgrp(terminal) != getpgrp()) /* suspended: it is the shell's again */
        return;
    write_now(terminal, state.reset_sequence, strlen(state.reset_sequence));
    tcsetattr(terminal, TCSANOW, &state.modes);
}

static void defer(int number)
{
    const int saved = errno;
    write_now(state.pipe[1], &(char){(char)number}, 1);
    errno = saved;
}

/* The loop may be stuck in a write to a stalled connection, so it gets one second. */
static void defer_briefly(int number)
{
    if (!state.ending)
        alarm(1);
    state.ending = number;
    defer(number);
}

static void give_up(int number)
{
    const int ending = state.ending ? state.ending : number;
    restore_terminal(STDOUT_FILENO);
    signal(ending, SIG_DFL);
    raise(ending);
}

/* What was printed on the way here vanishes with the screen, hence the last words. */
static void crash(int number)
{
    static const char words[] = "levelscope: out of memory, or an internal fault\n";
    restore_terminal(STDOUT_FILENO);
    if (number == SIGABRT)
        write_now(STDERR_FILENO, words, sizeof words - 1);
    for (size_t i = 0; i < COUNT_OF(CAUGHT); i++)
        if (CAUGHT[i].number == number)
            sigaction(number, &state.before[i], NULL);
    raise(number);
}

/* GNU OpenMP calls exit, from any thread, when it cannot start another. Its own message vanishes
 * with the screen. The screen's thread still runs, so its output is first turned aside. */
static void exit_under_screen(void)
{
    static const char words[] =
        "levelscope: the system refused it threads or memory; try --threads 1\n";
    if (!state.caught)
        return;
    const int terminal = dup(STDOUT_FILENO);
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    restore_terminal(terminal);
    write_now(STDERR_FILENO, words, sizeof words - 1);
    _Exit(EXIT_FAILURE);
}

bool signals_catch(const struct termios *modes, Error *error)
{
    if (pipe(state.pipe) != 0)
        return error_system(error, "cannot make a pipe");
    fcntl(state.pipe[0], F_SETFL, O_NONBLOCK);
    state.modes = *modes;
    state.caught = atexit(exit_under_screen) == 0;
    for (size_t i = 0; i < COUNT_OF(CAUGHT); i++) {
        const struct sigaction action = {.sa_handler = CAUGHT[i].handler, .sa_flags = SA_RESTART};
        sigaction(CAUGHT[i].number, NULL, &state.before[i]);
        if (state.before[i].sa_handler != SIG_IGN)
            sigaction(CAUGHT[i].number, &action, NULL);
    }
    return true;
}

void signals_set_reset(const char *reset_sequence)
{
    snprintf(state.reset_sequence, sizeof state.reset_sequence, "%s", reset_sequence);
}

void signals_release(void)
{
    state.caught = false;
    for (size_t i = 0; i < COUNT_OF(CAUGHT); i++)
        sigaction(CAUGHT[i].number, &state.before[i], NULL);
    close(state.pipe[0]);
    close(state.pipe[1]);
}

int signals_descriptor(void)
{
    return state.pipe[0];
}

int signals_next(void)
{
    char number;
    return read(state.pipe[0], &number, 1) == 1 ? number : 0;
}

void signals_obey(int number)
{
    struct sigaction ours;
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    raise(number);
    sigaction(number, &ours, NULL);
}
