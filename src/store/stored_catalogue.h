/* A game's catalogue as parts of an archive: a cache, as store/cache.h describes. Only what was
 * read from the rows is stored, and the versions are worked out from that again. */
#ifndef STORE_STORED_CATALOGUE_H
#define STORE_STORED_CATALOGUE_H

#include "data/versions/catalogue.h"
#include "store/archive.h"

/* `unit` is the one that was asked for, which may be UNIT_AUTO. */
MUST_CHECK bool stored_catalogue_write(Archive *archive, const Catalogue *catalogue, Unit unit,
                                       Error *error);

/* Gives NULL, and no failure, unless the archive has one with these premises. */
MUST_CHECK bool stored_catalogue_read(const Archive *archive, const Game *game, Unit unit,
                                      Catalogue **catalogue, Error *error);

#endif
