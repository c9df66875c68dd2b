/* One spelling for an id that exports write in several ways. The functions that take a length
 * narrow a text in place: they return where the id starts and update its length, and write nothing.
 */
#ifndef DATA_ROWS_IDS_H
#define DATA_ROWS_IDS_H

#include <stddef.h>

/* "20.0" is "20": a column with a gap in it comes out of most tools as floating point. */
const char *id_plain(const char *text, size_t *length);

/* "level_20" and "Level 20" are "20" too. */
const char *id_of_level(const char *text, size_t *length);

/* "007" is "7", for matching one file's ids to another's. Within a log they stay two. */
const char *id_unpadded(const char *text, size_t *length);

/* Of a version: -1 for a name such as "before" or "old_limit", 1 for "after" or "new", else 0. */
int id_age(const char *name);

#endif
