/* What a designer should know before trusting a slice. */
#ifndef DATA_COUNTS_CAVEATS_H
#define DATA_COUNTS_CAVEATS_H

#include "data/counts/counter.h"
#include "data/counts/slice.h"

/* Adds to the warnings of a slice that is otherwise whole. */
void caveats_add(Slice *slice, const Counter *counter);

#endif
