/* What the stored catalogue and the stored slice share. Both are only caches of the rows, so that a
 * project opens without reading those: a release that counts differently passes them over. */
#ifndef STORE_CACHE_H
#define STORE_CACHE_H

#include "data/counts/filter.h"
#include "data/rows/game.h"
#include "data/versions/histogram.h"
#include "store/archive.h"

/* Raise it with any change to what a catalogue or a slice holds, or to how it is counted.
 * tests/unit/store/test_cache.c fails until then. */
enum { SLICE_RULES = 10 };

/* Visits a value's fields in either direction, so that the two cannot fall out of step. */
typedef struct {
    Buffer *out;
    Cursor *in;
} Transfer;

#define MOVE(transfer, value) move_bytes(transfer, &(value), sizeof(value))

void move_bytes(Transfer transfer, void *bytes, size_t length);

/* Each fails the cursor at a value that no game could have, and leaves a harmless one. */
void move_int(Transfer transfer, int *number, int most);
void move_count(Transfer transfer, int64_t *count);
void move_time(Transfer transfer, Time *time);
void move_flag(Transfer transfer, bool *flag);
void move_histogram(Transfer transfer, Histogram *histogram);

/* A cache's premises are all that it depends on apart from the rows: these rules, the filter, the
 * config's in-house players, and the limits and order in the levels table. */
MUST_CHECK bool cache_put_premises(Archive *archive, const char *part, const Game *game,
                                   const Filter *filter, Error *error);
MUST_CHECK bool cache_fits(const Archive *archive, const char *part, const Game *game,
                           const Filter *filter, bool *fits, Error *error);

/* Whether a part holds these bytes, which it frees. */
MUST_CHECK bool cache_holds(const Archive *archive, const char *part, Buffer *wanted, bool *holds,
                            Error *error);

#endif
