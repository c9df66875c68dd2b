/* The files that a list of paths stands for. */
#ifndef INPUT_TEXT_PATHS_H
#define INPUT_TEXT_PATHS_H

#include <stdint.h>

#include "config/config.h"

/* Starts as {0}. */
typedef struct {
    TextList files;
    uint64_t bytes; /* of them all; 0 if one is a pipe */
} FileList;

/* Walks folders in natural order, passing over marker files, hidden files and the tables. A file
 * that is reached twice is listed once. */
MUST_CHECK bool paths_expand(const TextList *paths, const InputConfig *config, FileList *list,
                             TextList *warnings, Error *error);

#endif
