/* How one file was understood, and what became of its rows. */
#ifndef INPUT_ROWS_SOURCE_H
#define INPUT_ROWS_SOURCE_H

#include "base/text.h"
#include "data/rows/batch.h"
#include "input/columns/roles.h"

/* How the reason ends when its value is an outcome with no meaning. */
#define UNKNOWN_OUTCOME "is unknown"

/* The rows that were set aside for one reason. */
typedef struct {
    char reason[96];
    uint64_t count;
    uint64_t line;  /* of the first */
    char value[64]; /* the cell at fault there, if any */
} Rejection;

typedef struct {
    char *path;     /* "standard input" for "-" */
    Label checksum; /* of the content, whatever its name or compression */
    uint32_t file;  /* its origin in the game */
    FileKind kind;
    Shape shape;
    bool reduced;      /* by our own queries, so that the config's names do not apply */
    double lost_share; /* of the warehouse's rows, which those queries set aside */
    TextList columns;
    int roles[ROLE_NONE];       /* the column that plays each role, or NO_COLUMN */
    uint64_t filled[ROLE_NONE]; /* rows that were found to have a value for it */
    uint64_t kept;
    uint64_t skipped; /* not attempts: --where left them out, they mark a start, or count none */
    uint64_t set_aside;
    Rejection *rejections;
    size_t rejection_count;
    Rejection presumed; /* numbers such as 1,234 that were read as thousands by custom alone */
    const char *syntax; /* "commas", "JSON Lines" */
} Source;

/* Counts one more row, and remembers it if it is the first. */
void rejection_note(Rejection *rejection, uint64_t line, const char *value);
void source_set_aside(Source *source, const char *reason, uint64_t line, const char *value);

/* Moves the counts of a chunk, which starts after `lines_before` lines, into those of its file. */
void source_absorb(Source *source, Source *chunk, uint64_t lines_before);

/* "attempts", "counted rows", "totals" or "level summaries" */
const char *source_shape_name(const Source *source);
void source_free(Source *source);

#endif
