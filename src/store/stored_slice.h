/* One slice as parts of an archive: a cache, as store/cache.h describes. */
#ifndef STORE_STORED_SLICE_H
#define STORE_STORED_SLICE_H

#include "data/counts/slice.h"
#include "store/archive.h"

MUST_CHECK bool stored_slice_write(Archive *archive, const Slice *slice, Error *error);

/* Whether the archive has a slice with these premises. */
MUST_CHECK bool stored_slice_fits(const Archive *archive, const Game *game, const Filter *filter,
                                  bool *fits, Error *error);

/* That slice, without its pairs or lifetimes. NULL on failure. */
MUST_CHECK Slice *stored_slice_read(const Archive *archive, const Catalogue *catalogue,
                                    const Filter *filter, Error *error);

/* Adds the pairs and the lifetimes. The game's players must have been read. */
MUST_CHECK bool stored_slice_read_players(const Archive *archive, Slice *slice, Error *error);

#endif
