/* A number as a dashboard writes it: a count, a fraction or a percentage. */
#ifndef INPUT_ROWS_SUMMARY_CELL_H
#define INPUT_ROWS_SUMMARY_CELL_H

#include "base/text.h"
#include "input/text/number.h"

/* What a number means when its cell has no percent sign. */
typedef enum { AS_COUNT, AS_FRACTION, AS_PERCENT } MeasureUnit;

/* The cell without a percent sign, which may lie in `room`; it is shorter if it had one. */
FileCell measure_digits(FileCell cell, Label *room);

/* The cell's number, whatever its unit; NaN if it has none. */
double measure_number(FileCell cell, Notation notation, bool count);

#endif
