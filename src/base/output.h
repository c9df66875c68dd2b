/* A file written whole or not at all: to a temporary name beside it, then renamed. */
#ifndef BASE_OUTPUT_H
#define BASE_OUTPUT_H

#include <stdio.h>

#include "base/error.h"

typedef struct {
    FILE *stream;
    char *path;
    char *temporary; /* NULL for a device or a pipe, which is written in place */
} Output;

MUST_CHECK bool output_open(Output *output, const char *path, Error *error);

/* Syncs and renames. Whatever happens, the output is closed; on failure the old file stays. */
MUST_CHECK bool output_commit(Output *output, Error *error);
void output_abandon(Output *output);

#endif
