/* Another program that turns a file into CSV: DuckDB for Parquet, xlsx2csv for workbooks, or one
 * that the config names. It is given the file's name as an argument, and no shell is involved. */
#ifndef INPUT_TEXT_CONVERTER_H
#define INPUT_TEXT_CONVERTER_H

#include "base/list.h"

typedef struct Converter Converter;

/* Fills in the command that converts a file, which starts with these bytes; it stays empty for a
 * file that needs none. `stated` holds the terms of --converter. */
MUST_CHECK bool converter_choose(const char *path, const char *start, size_t length,
                                 const TextList *stated, TextList *command, Error *error);

MUST_CHECK Converter *converter_start(const TextList *command, Error *error);

/* The descriptor from which to read the CSV. */
int converter_output(const Converter *converter);

/* Call at the end of the output. Fails, in the program's own words, unless it succeeded. */
MUST_CHECK bool converter_finish(Converter *converter, Error *error);

/* Stops the program if it still runs. */
void converter_free(Converter *converter);

#endif
