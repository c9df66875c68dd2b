/* How much of a difference in completion comes from who played, and not from the level. */
#ifndef TUNING_MIX_H
#define TUNING_MIX_H

#include "tuning/comparison.h"

/* Sets each comparison's `mix`, where the slice has enough players on both sides. */
MUST_CHECK bool mix_measure(Comparison *items, size_t count, const Slice *slice, Progress *progress,
                            Error *error);

#endif
