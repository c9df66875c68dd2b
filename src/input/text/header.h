/* Works out a file's syntax and columns from its first lines. */
#ifndef INPUT_TEXT_HEADER_H
#define INPUT_TEXT_HEADER_H

#include "input/text/reader.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Fills in the reader's syntax and columns, and drops all that is ahead of the first row. */
MUST_CHECK bool header_read(Reader *reader, const InputConfig *config, Error *error);

#endif
