/* How one file was understood, and what became of its rows. */
#ifndef INPUT_SOURCE_H
#define INPUT_SOURCE_H

#include "base/text.h"
#include "data/batch.h"
#include "input/roles.h"

/* The rows that were set aside for one reason. */
typedef struct {
    char reason[96];
    uint64_t count;
    uint64_t line;  /* of the first */
    char value[64]; /* the cell at fault there, if any */
} Rejection;

typedef struct {
    char *path;   /* "standard input" for "-" */
    Label digest; /* of the content, whatever its name or compression */
    Shape shape;
    TextList columns;
    int roles[ROLE_NONE]; /* the column that plays each role, or NO_COLUMN */
    uint64_t kept;
    uint64_t skipped; /* not attempts: --where left them out, or they mark a level's start */
    uint64_t set_aside;
    Rejection *rejections;
    size_t rejection_count;
} Source;

#endif
