/* Counts a game of per-level summaries, which has no players or single attempts to follow. */
#ifndef DATA_COUNTS_SUMMARY_COUNT_H
#define DATA_COUNTS_SUMMARY_COUNT_H

#include "data/counts/slice.h"

/* As slice_count. The game's rows must be in memory. */
MUST_CHECK Slice *summary_count(const Catalogue *catalogue, const Filter *filter,
                                Progress *progress, Error *error);

#endif
