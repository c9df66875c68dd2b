/* The config's rules for reading telemetry, and what they make of one file's columns. */
#ifndef INPUT_ROWS_LAYOUT_H
#define INPUT_ROWS_LAYOUT_H

#include "input/columns/reader.h"
#include "input/rows/summary_columns.h"
#include "input/text/number.h"

/* A column by which the output of the warehouse queries is known. */
#define REDUCED_MARK "levelscope_sql"

/* Their columns for the share of the table's rows that were impossible, and how many cheated. */
#define REDUCED_LOSS "set_aside"
#define REDUCED_CHEATS "cheats"

typedef struct {
    const InputConfig *config; /* borrowed */
    Mapping mapping;
    Outcomes outcomes;
    Where where;
    size_t feature_count;
    uint8_t feature_ids[MAX_FEATURES]; /* in the game */
} ReadingRules;

/* The rules are to be freed even after a failure. */
MUST_CHECK bool rules_parse(ReadingRules *rules, const InputConfig *config, FileKind kind,
                            Error *error);
void rules_free(ReadingRules *rules);

typedef struct {
    const ReadingRules *rules;
    Shape shape;
    int roles[ROLE_NONE];
    Notation notation;
    int per_second;  /* units of the seconds column: 1000 if its name says milliseconds */
    int whole_share; /* what the share of moves left is out of: 1 or 100 */
    int date;        /* the column of the day, where that of the time has only a clock */
    int features[MAX_FEATURES];
    int *conditions; /* the column of each of the rules' conditions */
    Rivals rivals;
    SummaryColumns summary;
} Layout;

/* May add to the columns of JSON Lines. The layout is to be freed even after a failure. */
MUST_CHECK bool layout_build(Layout *layout, const ReadingRules *rules, Reader *reader,
                             Error *error);
void layout_free(Layout *layout);

/* Settles the shape, and switches off the roles that it has no use for. */
MUST_CHECK bool layout_shape(const TextList *columns, int roles[ROLE_NONE], Shape *shape,
                             Error *error);

/* A row's day and clock as one time; "" unless they have a column each. */
Label layout_dated_clock(const Layout *layout, const FileCell *cells);

/* 1000 for a name such as duration_ms, else 1. */
int layout_per_second(const char *column);

#endif
