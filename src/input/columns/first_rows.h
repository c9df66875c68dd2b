/* A look at the rows that start a file, which leaves them to be read. */
#ifndef INPUT_COLUMNS_FIRST_ROWS_H
#define INPUT_COLUMNS_FIRST_ROWS_H

#include "input/columns/records.h"

typedef struct {
    Buffer text;
    Records *records;
} FirstRows;

/* Those within about `size` bytes. */
FirstRows first_rows_open(const Reader *reader, size_t size);

/* NULL at the end. Faults are left for the real reading to report. */
const FileCell *first_rows_next(FirstRows *rows);
void first_rows_close(FirstRows *rows);

#endif
