/* Delimited text: where its records end, and their fields. libcsv reads those with a quote.
 *
 * Quotes are also scanned here, ahead of libcsv, for what it cannot tell. Threads parse chunks that
 * must end between records, and only a parse of all that went before would show libcsv where.
 * Its callbacks give no position, so no line for a message. And it either takes text after a
 * closing quote as part of the field, or in strict mode refuses an inch mark as well. */
#ifndef INPUT_TEXT_DELIMITED_H
#define INPUT_TEXT_DELIMITED_H

#include <csv.h>

#include "base/buffer.h"
#include "config/config.h"
#include "input/text/bounds.h"
#include "input/text/cell.h"

typedef struct {
    char separator; /* NUL for JSON Lines */
    char newline;   /* '\n', or '\r' in a file that has no other */
    Quotes quotes;
} Syntax;

/* How many of the text's bytes are whole records, each with its line end. */
size_t delimited_whole(Syntax syntax, const char *text, size_t length);

/* A copy of the records that start a text, up to about `size` bytes. `whole` says that the text
 * runs to the end of its file, so that its last record needs no line end. */
Buffer delimited_sample(Syntax syntax, const Buffer *text, size_t size, bool whole);

typedef enum {
    SPLIT_DONE,
    SPLIT_STRAY_QUOTE, /* text follows a closing quote */
    SPLIT_OPEN_QUOTE,
    SPLIT_SWALLOWED, /* the lines within its quotes look like rows themselves */
} SplitStatus;

typedef struct {
    Syntax syntax;
    struct csv_parser parser;
    Buffer unquoted;
    size_t count;  /* of the record's fields; only the first MAX_COLUMNS are in `cells` */
    size_t breaks; /* line ends within its quotes */
    size_t width;  /* fields in a row, where that is known */
    bool escapes;  /* it has \" in it, which the syntax does not allow for */
    FileCell cells[MAX_COLUMNS];
} Splitter;

void splitter_init(Splitter *splitter, Syntax syntax);

/* Splits the record at *at, overwriting it, and moves past its line end. The byte at `end` must
 * be writable. */
SplitStatus splitter_next(Splitter *splitter, char **at, char *end);
void splitter_free(Splitter *splitter);

#endif
