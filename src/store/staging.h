/* The next state of a file, written beside it and then renamed over it. The staged file is also the
 * lock that makes writers take turns; one that a killed writer left behind is swept away. */
#ifndef STORE_STAGING_H
#define STORE_STAGING_H

#include "base/progress.h"

typedef struct {
    const char *name; /* borrowed, for messages */
    char *target, *path;
    int descriptor;
    bool replaces; /* the target exists and is not empty */
} Staging;

/* Waits for its turn, and makes an empty file at `path` with the target's owner and permissions.
 * To be ended even after a failure. */
MUST_CHECK bool staging_begin(Staging *staging, const char *target, Progress *progress,
                              Error *error);

/* Syncs the staged file and puts it in the target's place. */
MUST_CHECK bool staging_commit(Staging *staging, Error *error);

/* Removes the staged file unless it was committed, and lets the next writer in. */
void staging_end(Staging *staging);

#endif
