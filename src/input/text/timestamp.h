/* Times as exports write them. A time with no zone is in UTC. */
#ifndef INPUT_TEXT_TIMESTAMP_H
#define INPUT_TEXT_TIMESTAMP_H

#include "base/calendar.h"
#include "input/text/cell.h"

/* As a format: days since 1899-12-30, which is what a spreadsheet shows of an unformatted date. */
#define TIMESTAMP_SERIAL "serial"
enum { SERIAL_1970 = 25569 };

/* An epoch below each bound is in that unit; one above them all is in nanoseconds. The bounds
 * leave every unit the years 1973 to 5138. */
#define EPOCH_SECONDS_BELOW 1e11
#define EPOCH_MILLISECONDS_BELOW 1e14
#define EPOCH_MICROSECONDS_BELOW 1e17

typedef enum {
    TIMESTAMP_READ,
    TIMESTAMP_AMBIGUOUS, /* the day and the month could be swapped */
    TIMESTAMP_UNKNOWN_ZONE,
    TIMESTAMP_INVALID,
} TimestampStatus;

/* `format` is strptime's, TIMESTAMP_SERIAL or NULL. ISO times are read whatever it is. */
TimestampStatus timestamp_parse(FileCell cell, const char *format, Time *time);

/* The format of the date in a time that is read with none stated. NULL for ISO 8601 and numbers,
 * and where several would do. */
const char *timestamp_common_format(FileCell cell);

/* Whether a cell could be a spreadsheet's date of this century. */
bool timestamp_looks_serial(FileCell cell);

#endif
