/* Writers take turns by locking a file. */
#ifndef BASE_LOCK_H
#define BASE_LOCK_H

#include <math.h>

#include "base/progress.h"

/* Seconds to wait. A save takes milliseconds, but a holder that is suspended must not freeze our
 * screen. */
#define LOCK_BRIEFLY 2.0
#define LOCK_PATIENTLY INFINITY

typedef struct {
    int descriptor; /* -1 if it is not held */
    bool created;   /* the file did not exist */
} Lock;

/* Locks the file at `path`, which it creates if need be and which must be no symbolic link. Only
 * the holder may remove or replace the file. */
MUST_CHECK bool lock_take(Lock *lock, const char *path, double seconds, Progress *progress,
                          Error *error);
void lock_release(Lock *lock);

#endif
