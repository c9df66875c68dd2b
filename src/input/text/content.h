/* A file's bytes: decompressed if it is gzip or zstd, or as CSV from a converter. */
#ifndef INPUT_TEXT_CONTENT_H
#define INPUT_TEXT_CONTENT_H

#include <stdint.h>

#include "base/list.h"

typedef struct Content Content;

/* "-" is standard input. `converters` holds the terms of --converter. */
MUST_CHECK Content *content_open(const char *path, const TextList *converters, Error *error);

/* Fills `bytes`, and gives a count below `size` only at the end. Compressed data that is damaged,
 * cut short or followed by anything else fails, and so does a converter that stops midway. */
MUST_CHECK bool content_read(Content *content, char *bytes, size_t size, size_t *count,
                             Error *error);

bool content_is_converted(const Content *content);

/* Bytes taken from the file so far; 0 where a converter reads it. */
uint64_t content_position(const Content *content);
void content_close(Content *content);

#endif
