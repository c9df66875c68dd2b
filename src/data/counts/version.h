/* Arithmetic on the counts of a Version. */
#ifndef DATA_COUNTS_VERSION_H
#define DATA_COUNTS_VERSION_H

#include "data/counts/slice.h"

static inline void tally_add(Tally *sum, int64_t wins, int64_t attempts)
{
    sum->wins += wins;
    sum->attempts += attempts;
}

/* Adds the counts and widens the times. */
void version_add(Version *sum, const Version *part);
void version_free_bands(Version *version);

/* Fills in the lists of live and of newest versions. */
void versions_index(Slice *slice);

/* Frees the array too; it may be NULL. */
void versions_free(Version *versions, size_t count);

#endif
