/* Whether a file is a per-level summary, which of its columns give each count, and in what unit. */
#ifndef INPUT_ROWS_SUMMARY_COLUMNS_H
#define INPUT_ROWS_SUMMARY_COLUMNS_H

#include "input/rows/rival_columns.h"
#include "input/rows/source.h"
#include "input/rows/summary_cell.h"
#include "input/rows/summary_names.h"

typedef struct {
    Mapping keys; /* finds the level, its limit, version, group and date, and nothing else */
    MeasureUnit units[ROLE_NONE];
} SummaryColumns;

/* It has counts, and neither a player's id nor single outcomes. */
bool summary_is_likely(const Rivals *file);

/* Finds every role, and the decimal mark. Fails, with the flags that settle it, where the counts
 * are too few or may mean two things. It leaves the file with the summary's own mapping. */
MUST_CHECK bool summary_find_columns(SummaryColumns *summary, Rivals *file, int roles[ROLE_NONE],
                                     Notation *notation, Error *error);

/* Targets and the order are read only from a levels table, which a summary with one row for each of
 * the game's levels can be too. Says so if it has such a column. */
void summary_offer_as_table(const Source *source, uint32_t level_count, TextList *warnings);

#endif
