/* Works out a file's syntax and columns from its first lines. */
#ifndef INPUT_COLUMNS_HEADER_H
#define INPUT_COLUMNS_HEADER_H

#include <stdint.h>

#include "input/columns/roles.h"
#include "input/text/delimited.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* The start of a file. */
typedef struct {
    const char *name; /* for messages */
    const Mapping *mapping;
    Buffer *text;
    bool whole;     /* the file has no more */
    bool converted; /* so that it is ordinary CSV, whatever the config says */
} FileStart;

typedef struct {
    Syntax syntax;
    TextList columns;   /* none for an empty file */
    uint64_t lines;     /* up to and including the header */
    uint64_t lost_line; /* a line above it that looks like a row; 0 if there is none */
} Header;

/* Drops all of the text that is ahead of the first row. The caller frees the columns, even after
 * a failure. */
MUST_CHECK bool header_read(Header *header, const FileStart *file, const InputConfig *config,
                            Error *error);

#endif
