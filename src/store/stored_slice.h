/* One slice as parts of an archive, so that a project opens without reading its rows. It is only a
 * cache: a release that slices differently passes it over. */
#ifndef STORE_STORED_SLICE_H
#define STORE_STORED_SLICE_H

#include "data/counts/slice.h"
#include "store/archive.h"

MUST_CHECK bool stored_slice_write(Archive *archive, const Slice *slice, Error *error);

/* Gives a slice without pairs or lifetimes; or NULL, and no failure, unless the stored one was made
 * by these rules, with this filter and from the same limits and order of levels. */
MUST_CHECK bool stored_slice_read(const Archive *archive, const Game *game, const Filter *filter,
                                  Slice **slice, Error *error);

/* Adds the pairs and the lifetimes. The game's players must have been read. */
MUST_CHECK bool stored_slice_read_players(const Archive *archive, Slice *slice, Error *error);

#endif
