/* The records of a chunk, as a cell for each of the reader's columns. Blank rows and repeats of
 * the header are passed over. Each thread has its own Records. */
#ifndef INPUT_COLUMNS_RECORDS_H
#define INPUT_COLUMNS_RECORDS_H

#include "data/rows/names.h"
#include "input/columns/reader.h"
#include "input/text/jsonl.h"

#define ROW_OF_TOTALS "a spreadsheet's row of totals"

typedef enum {
    RECORD_READ,
    RECORD_SHORT,     /* its last cells are missing, and read as empty */
    RECORD_MALFORMED, /* it has no cells */
    RECORD_REFUSED,   /* the file cannot be read past it; the error is set, without the line */
    RECORD_END,
} RecordStatus;

typedef struct {
    JsonVisitor visitor;
    const Reader *reader;
    const FileCell *cells;
    const char *fault;   /* of a short or malformed record */
    uint64_t line;       /* of the record within the chunk, from 1 */
    uint64_t lines_read; /* in the chunk so far */

    char *at, *end;
    const char *first_nul;
    bool unterminated; /* the chunk has no last line end */
    bool wide;         /* it may have full-width characters */
    size_t width;      /* the columns that are in the file itself */
    size_t needed;     /* cells up to the last column that has a name */
    FileCell last_name;
    Splitter splitter;
    JsonLine json;
    Buffer joined, narrowed;
    Names paths; /* the columns, then the paths that were found to be of no interest */
} Records;

Records *records_new(const Reader *reader);

/* The chunk is overwritten as it is read. */
void records_start(Records *records, Buffer *chunk);
RecordStatus records_next(Records *records, Error *error);
void records_free(Records *records);

#endif
