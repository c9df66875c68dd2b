/* One file as a table: its columns, and its text in chunks of whole records. Any thread can then
 * parse a chunk with input/columns/records.h. */
#ifndef INPUT_COLUMNS_READER_H
#define INPUT_COLUMNS_READER_H

#include "input/columns/join.h"
#include "input/text/delimited.h"
#include "input/text/stream.h"

typedef struct {
    const char *name; /* for messages */
    const Mapping *mapping;
    Stream *stream;
    Syntax syntax;
    TextList columns; /* none for an empty file */
    Join join;
    uint64_t lines_read; /* up to and including the header */
    uint64_t lost_line;  /* a line above the header that looks like a row; 0 if there is none */
    Buffer ahead;        /* read, and not yet handed out */
} Reader;

/* Borrows its arguments. The reader is to be closed even after a failure. */
MUST_CHECK bool reader_open(Reader *reader, const char *path, const InputConfig *config,
                            const Mapping *mapping, Error *error);

/* Replaces the chunk with the next one. Where a record is too long to hold, the chunk is its
 * start, for records_next to refuse by line. */
MUST_CHECK bool reader_next(Reader *reader, Buffer *chunk, Error *error);
bool reader_ended(const Reader *reader);
void reader_close(Reader *reader);

#endif
