/* Moves left that are logged as a share of the limit reveal it: 0.7037 is 19 of 27. */
#ifndef DATA_ROWS_SHARE_LIMITS_H
#define DATA_ROWS_SHARE_LIMITS_H

#include "data/rows/block.h"

/* Of one logged version of a level. A limit of 0 is in doubt. */
typedef struct {
    uint32_t version;
    int limit, earlier_limit;
    Time changed; /* the earlier limit held up to this time; TIME_NONE if there was no other */
} ShareLimit;

/* Starts as {0}, which reveals nothing. */
typedef struct {
    ShareLimit *items;
    uint32_t *starts;            /* of each level's items; NULL if no row needs them */
    uint32_t revealed, doubtful; /* items */
} ShareLimits;

/* Looks at the rows that have a share, and neither a limit nor a count of moves. */
ShareLimits share_limits_find(const Block *blocks, size_t block_count, uint32_t level_count);

/* The limit that a row had; 0 if that is not revealed. */
int share_limits_at(const ShareLimits *limits, const Row *row);
void share_limits_free(ShareLimits *limits);

#endif
