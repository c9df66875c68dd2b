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

/* What a role's number may be. `most` is 0 for a role that is no number. */
typedef struct {
    size_t offset; /* in a row that is being read */
    int most;
    int scale; /* of a number that may have a fraction; 0 for a whole one */
} RoleRange;

RoleRange role_range(Role role);

/* The one spelling of a player's, level's, version's or group's id, which may lie in `room`. No
 * NUL need follow it. */
FileCell parser_spell_id(Role role, FileCell cell, Notation notation, Label *room);

/* Fails on an id that is too long or not UTF-8. */
MUST_CHECK bool parser_check_id(FileCell id, Error *error);

#endif
