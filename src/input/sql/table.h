/* A warehouse's table of attempts: its columns, and how a query reaches each. */
#ifndef INPUT_SQL_TABLE_H
#define INPUT_SQL_TABLE_H

#include "input/rows/layout.h"
#include "input/sql/text.h"
#include "input/text/jsonl.h"

/* Starts with its rules and name, and is to be freed even after a failure. */
typedef struct {
    const ReadingRules *rules;
    const char *name;
    TextList columns;
    JsonRoute *routes; /* by column, where the sample is JSON; else NULL */
    Join join;
    int roles[ROLE_NONE];
    Decimal decimal;
    const char *time_format; /* stated, or shown by the sample; else NULL */
    int date, whole_share;   /* as a Layout's */
} RawTable;

/* From the config's first file, or else its header, or else the usual names. */
MUST_CHECK bool raw_find_columns(RawTable *table, TextList *warnings, Error *error);

static inline bool raw_has(const RawTable *table, Role role)
{
    return table->roles[role] != NO_COLUMN;
}

/* A column, or a value nested in one, as text. PostgreSQL writes a time as its DateStyle says, so
 * a column that `may_be_time` goes through JSON, whose times are always ISO. */
const char *raw_text(Sql *sql, const RawTable *table, const char *name, bool may_be_time);
void raw_free(RawTable *table);

#endif
