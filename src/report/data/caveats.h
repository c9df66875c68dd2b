/* What a designer should know before trusting a slice. */
#ifndef REPORT_DATA_CAVEATS_H
#define REPORT_DATA_CAVEATS_H

#include "data/counts/slice.h"

/* Adds whole sentences. */
void caveats_add(const Slice *slice, TextList *warnings);

#endif
