/* When a limit that was not logged changed. */
#ifndef DATA_ERAS_H
#define DATA_ERAS_H

#include "data/piles.h"

enum { MOST_ERAS = 16 };

typedef struct {
    Time from; /* TIME_NONE for the first */
    int limit;
} Era;

typedef struct {
    Era eras[MOST_ERAS];
    int count; /* 0 unless the piles lie cleanly apart in time */
} Eras;

/* Fills in the eras of each stratum that has more than one possible limit in `piles`. */
MUST_CHECK bool eras_find(const Histories *histories, const Census *census, const Piles *piles,
                          Eras *eras, Progress *progress, Error *error);

#endif
