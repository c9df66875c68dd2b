/* Turns a chunk of telemetry into a batch of rows, and sets aside those that are impossible in
 * themselves. Each thread has its own parser. */
#ifndef INPUT_ROWS_PARSER_H
#define INPUT_ROWS_PARSER_H

#include "input/columns/records.h"
#include "input/rows/layout.h"
#include "input/rows/source.h"

typedef struct {
    const Layout *layout;
    Records *records;
    Batch batch;
    Source counts; /* of the chunk, by its own line numbers */
    RivalIds rival_ids;

    Role fields[ROLE_NONE]; /* the roles that the file has, but for the outcome */
    size_t field_count;
    Names spellings; /* outcomes seen so far, and what each means */
    uint8_t meanings[64];
    Error *error;
    bool refused;
} RowParser;

void parser_init(RowParser *parser, const Layout *layout, const Reader *reader);

/* Replaces the batch. After a failure, records->line is the line at fault within the chunk. */
MUST_CHECK bool parser_read(RowParser *parser, Buffer *chunk, Error *error);
void parser_free(RowParser *parser);

#endif
