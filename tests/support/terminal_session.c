#include "support/terminal_session.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/progress.h"

static const double SAMPLED_ROWS = 0.001; /* seconds between looks at what cannot be polled */

static void require(bool done, const char *what)
{
    if (!done) {
        perror(what);
        exit(EXIT_FAILURE);
    }
}

static void become(const Session *session, char *const command[])
{
    require(setsid() >= 0 && ioctl(session->slave, TIOCSCTTY, 0) == 0, "controlling terminal");
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        dup2(session->slave, stream);
    /* A shell starts its background jobs with these ignored, and a login has them on. */
    signal(SIGINT, SIG_DFL);
    signal(SIGQUIT, SIG_DFL);
    signal(SIGTSTP, SIG_DFL);
    signal(SIGHUP, SIG_DFL);
    unsetenv("LINES");
    unsetenv("COLUMNS");
    execvp(command[0], command);
    perror(command[0]);
    _exit(EXIT_FAILURE);
}

void session_start(Session *session, char *const command[], int width, int height)
{
    *session = (Session){.master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)};
    require(session->master >= 0 && unlockpt(session->master) == 0, "pseudo-terminal");
    const char *name = ptsname(session->master);
    session->slave = name ? open(name, O_RDWR | O_NOCTTY | O_CLOEXEC) : -1;
    require(session->slave >= 0, "pseudo-terminal");
    session_resize(session, width, height);
    session->pid = fork();
    require(session->pid >= 0, "fork");
    if (session->pid == 0)
        become(session, command);
}

void session_send(Session *session, const char *keys)
{
    require(write(session->master, keys, strlen(keys)) == (ssize_t)strlen(keys), "keys");
}

void session_resize(Session *session, int width, int height)
{
    const struct winsize size = {.ws_col = width, .ws_row = height};
    require(ioctl(session->master, TIOCSWINSZ, &size) == 0, "resize");
}

void session_forget(Session *session)
{
    buffer_free(&session->output);
}

bool session_read(Session *session, double seconds)
{
    struct pollfd master = {.fd = session->master, .events = POLLIN};
    char bytes[1 << 14];
    if (poll(&master, 1, (int)(seconds * 1000)) <= 0)
        return false;
    const ssize_t length = read(session->master, bytes, sizeof bytes);
    if (length <= 0)
        return false;
    session->heard = progress_clock();
    for (ssize_t i = 0; i < length; i++)
        if (bytes[i] == '\0') /* padding for slow terminals would end the text */
            bytes[i] = ' ';
    buffer_add(&session->output, bytes, length);
    return true;
}

void session_settle(Session *session, double seconds)
{
    while (session_read(session, seconds))
        continue;
}

/* Collects for a moment. False once there is nothing more to wait for. */
static bool glance(Session *session, double deadline)
{
    if (!session->ended)
        session->ended = waitpid(session->pid, &session->status, WNOHANG) == session->pid;
    return (session_read(session, SAMPLED_ROWS) || !session->ended) && progress_clock() < deadline;
}

bool session_expect(Session *session, const char *text, double seconds)
{
    const double deadline = progress_clock() + seconds;
    while (!strstr(buffer_text(&session->output), text))
        if (!glance(session, deadline))
            return false;
    return true;
}

bool session_drain(Session *session, double seconds)
{
    const double deadline = progress_clock() + seconds;
    int unread = 1;
    while (unread > 0) {
        if (!glance(session, deadline))
            return false;
        require(ioctl(session->slave, FIONREAD, &unread) == 0, "unread keys");
    }
    return true;
}

bool session_wait(Session *session, double seconds)
{
    const double deadline = progress_clock() + seconds;
    while (glance(session, deadline))
        continue;
    return session->ended;
}

void session_hang_up(Session *session)
{
    if (session->master < 0)
        return;
    close(session->master);
    close(session->slave);
    session->master = session->slave = -1;
}

double session_cpu(const Session *session)
{
    clockid_t clock;
    struct timespec used = {0};
    require(clock_getcpuclockid(session->pid, &clock) == 0 && clock_gettime(clock, &used) == 0,
            "processor time");
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

void session_free(Session *session)
{
    if (!session->ended) {
        kill(session->pid, SIGKILL);
        waitpid(session->pid, NULL, 0);
    }
    session_hang_up(session);
    session_forget(session);
}
