/* What a file's first rows show about the way that its values are written. */
#ifndef INPUT_ROWS_NOTATION_H
#define INPUT_ROWS_NOTATION_H

#include "input/columns/reader.h"
#include "input/text/number.h"

/* From the config, the separator, and the columns that `numeric` marks. */
Notation notation_detect(const Reader *reader, const InputConfig *config, const bool *numeric);

/* Both are false for NO_COLUMN. Shares lie in [0, 1], and not only at its ends. */
bool notation_is_shares(const Reader *reader, int column, Notation notation);
bool notation_is_serial(const Reader *reader, int column);

/* A column's number in the first row; 0 if there is none. */
double notation_first_number(const Reader *reader, const char *name);

#endif
