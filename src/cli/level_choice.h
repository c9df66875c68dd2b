/* What the commands on the move model share. */
#ifndef CLI_LEVEL_CHOICE_H
#define CLI_LEVEL_CHOICE_H

#include "config/config.h"
#include "moves/model.h"

/* The versions that --level, --range and --all-versions choose, in the order asked for, or else
 * every live one. The caller frees them. NULL for a level that the game lacks. */
MUST_CHECK uint32_t *choose_versions(const Slice *slice, const Config *config, size_t *count,
                                     Error *error);

/* False, naming the missing column, unless the data has moves, and players too for --by-skill. */
MUST_CHECK bool require_moves(const Slice *slice, const Config *config, Error *error);

/* The same, but shipped changes that can support a forecast will do in place of the moves. */
MUST_CHECK bool require_forecast(const MoveModel *model, const Config *config, Error *error);

#endif
