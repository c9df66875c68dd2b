/* What a file's first rows show about the way that its values are written. */
#ifndef INPUT_GLANCE_H
#define INPUT_GLANCE_H

#include "input/number.h"
#include "input/reader.h"

/* From the config, the separator, and the columns that `numeric` marks. */
Notation glance_notation(const Reader *reader, const InputConfig *config, const bool *numeric);

/* Both are false for NO_COLUMN. Shares lie in [0, 1], and not only at its ends. */
bool glance_is_shares(const Reader *reader, int column, Notation notation);
bool glance_is_serial(const Reader *reader, int column);

#endif
