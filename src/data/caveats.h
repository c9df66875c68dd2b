/* What a designer should know before trusting a slice. */
#ifndef DATA_CAVEATS_H
#define DATA_CAVEATS_H

#include "data/ledger.h"

/* Adds to the warnings of a slice that is otherwise whole. */
void caveats_add(Slice *slice, const Ledger *ledger);

#endif
