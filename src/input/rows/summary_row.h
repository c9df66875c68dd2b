/* The counts of one row of a per-level summary. */
#ifndef INPUT_ROWS_SUMMARY_ROW_H
#define INPUT_ROWS_SUMMARY_ROW_H

#include "data/rows/summary.h"
#include "input/rows/layout.h"

/* What is wrong with a row, and the cell at fault. Starts as {0}. */
typedef struct {
    Label reason;
    FileCell cell;
    NumberStatus number; /* the most doubtful that was read */
} SummaryFault;

/* Whether the row adds up other rows: it says "Total", or it names no level and has the attempts of
 * all the batch's rows, or none. */
bool summary_row_is_total(const Layout *layout, const FileCell *cells, size_t count,
                          const Batch *batch);

/* Puts the counts in the row, and adds to `filled` for each role that has a value. False for an
 * impossible row, and for one with an ambiguous number. */
MUST_CHECK bool summary_row_read(const Layout *layout, const FileCell *cells, Row *row,
                                 uint64_t filled[ROLE_NONE], SummaryFault *fault);

#endif
