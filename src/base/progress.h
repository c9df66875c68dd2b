/* How far long work has come, and the request to stop it. Workers write, the screen reads, from
 * any thread. Every function accepts NULL, for work that nobody watches. */
#ifndef BASE_PROGRESS_H
#define BASE_PROGRESS_H

#include <stdatomic.h>
#include <stdint.h>

#include "base/error.h"

/* Starts as {0}. */
typedef struct Progress {
    const struct Progress *outer; /* for a step of larger work: cancelling that cancels this */
    _Atomic(const char *) stage;  /* a string literal, such as "Reading" */
    _Atomic uint64_t done, total;
    atomic_bool cancelled;
} Progress;

/* A total of 0 means that it is not known. */
void progress_begin(Progress *progress, const char *stage, uint64_t total);

/* Counts finished work. False once the work should stop. */
bool progress_advance(Progress *progress, uint64_t steps);

/* False, with ERROR_CANCELLED, once the work should stop. */
MUST_CHECK bool progress_check(const Progress *progress, Error *error);

/* Safe in a signal handler. */
void progress_cancel(Progress *progress);

/* In [0, 1], or NaN while the total is not known. */
double progress_fraction(const Progress *progress);

/* Monotonic seconds. */
double progress_clock(void);

#endif
