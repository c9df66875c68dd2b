/* Times are milliseconds since 1970, in UTC. */
#ifndef BASE_CALENDAR_H
#define BASE_CALENDAR_H

#include <stdbool.h>
#include <stdint.h>

#include "base/text.h"

typedef int64_t Time;

#define TIME_NONE INT64_MIN
#define TIME_SECOND INT64_C(1000)
#define TIME_DAY (86400 * TIME_SECOND)

/* Midnight at the start of a date; TIME_NONE if there is no such date. */
Time calendar_date(int year, int month, int day);

typedef struct {
    const char *name; /* NULL ends the table */
    int minutes;      /* ahead of UTC */
} Zone;

/* The common names that mean one offset. CST, IST and BST each mean several. */
extern const Zone ZONES[];

/* ISO 8601: a date, or a date and a time with an optional fraction and zone, parted by 'T' or a
 * space. With a time, the dashes and colons may be left out. TIME_NONE for anything else. */
Time calendar_parse(const char *text);

Time calendar_now(void);
Label calendar_format_date(Time time); /* 2026-01-31, or "" for TIME_NONE */
Label calendar_format_time(Time time); /* 2026-01-31 09:30:00 */

#endif
