/* A file written whole or not at all. Its next state is staged beside it as .NAME.new, and then
 * renamed over it. The staged file is also the lock that makes writers take turns; one that a
 * killed writer left behind is swept away.
 *
 * A shared file stays shared. Where a rename would change its owner or group, or part it from its
 * other hard links, the staged bytes are copied into it instead. */
#ifndef BASE_OUTPUT_H
#define BASE_OUTPUT_H

#include <stdio.h>

#include "base/progress.h"

typedef struct {
    FILE *stream;
    char *name;    /* as it was given, for messages */
    char *target;  /* where that leads, so that a link stays a link */
    char *staged;  /* NULL for a device or a pipe */
    bool replaces; /* the target exists and is not empty */
    bool in_place; /* it is to be copied into */
} Output;

/* Opens an empty stream, with the access rights of the file that it is to replace. After a
 * failure there is nothing to abandon. */
MUST_CHECK bool output_open(Output *output, const char *path, Error *error);

/* The same for a project. It waits for as long as another writer takes, and always renames, since
 * readers keep the old file open; an owner or a group that this loses goes on the access list. */
MUST_CHECK bool output_take_turn(Output *output, const char *path, Progress *progress,
                                 Error *error);

/* Syncs and renames. Whatever happens, the output is closed; on failure the old file stays. */
MUST_CHECK bool output_commit(Output *output, Error *error);

/* Lets the next writer in. It does nothing to an output that is closed. */
void output_abandon(Output *output);

/* The file that writing to `path` changes, for the caller to free. */
char *output_target(const char *path);

#endif
