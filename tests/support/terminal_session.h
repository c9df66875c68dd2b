/* A program running in a real pseudo-terminal, for tests and benchmarks. */
#ifndef SUPPORT_TERMINAL_SESSION_H
#define SUPPORT_TERMINAL_SESSION_H

#include <sys/types.h>

#include "base/buffer.h"

typedef struct {
    pid_t pid;
    int master, slave; /* the slave stays open here, to show its modes and its unread keys */
    Buffer output;     /* everything since the last session_forget */
    double heard;      /* progress_clock() at the last byte */
    bool ended;
    int status; /* as waitpid gives it, once ended */
} Session;

/* Runs `command` in a terminal of that size, which becomes its controlling terminal. */
void session_start(Session *session, char *const command[], int width, int height);

void session_send(Session *session, const char *keys);
void session_resize(Session *session, int width, int height);
void session_forget(Session *session);

/* Collects what arrives within `seconds`, and returns at the first bytes. False if none came. */
bool session_read(Session *session, double seconds);

/* Collects until the program has been silent for `seconds`. */
void session_settle(Session *session, double seconds);

/* Collects until the output holds `text`. False if the program ends or `seconds` pass first. */
bool session_expect(Session *session, const char *text, double seconds);

/* Collects until the program has read every key. False if it ends or `seconds` pass first. */
bool session_drain(Session *session, double seconds);

/* Collects until the program ends. False if `seconds` pass first. */
bool session_wait(Session *session, double seconds);

/* Closes the terminal, as a dropped connection does. */
void session_hang_up(Session *session);

/* The time for which the program's threads have run, in seconds. */
double session_cpu(const Session *session);

/* Kills the program if it still runs. */
void session_free(Session *session);

#endif
