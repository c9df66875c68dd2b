/* What a file's first rows show about the way that its values are written. */
#ifndef INPUT_ROWS_NOTATION_H
#define INPUT_ROWS_NOTATION_H

#include "input/columns/reader.h"
#include "input/text/number.h"

/* From the config, the separator, and the columns that `numeric` marks. */
Notation notation_detect(const Reader *reader, const InputConfig *config, const bool *numeric);

/* These are false for NO_COLUMN. Shares have per cent signs, or lie in [0, 1] and not only at its
 * ends. Percents are shares written from 0 to 100 with no sign. Clocks are times with no day. */
bool notation_is_shares(const Reader *reader, int column, Notation notation);
bool notation_is_percents(const Reader *reader, int column, Notation notation);
bool notation_is_clocks(const Reader *reader, int column);
bool notation_is_serial(const Reader *reader, int column);

/* A column's number in the first row; 0 if there is none. */
double notation_first_number(const Reader *reader, const char *name);

#endif
