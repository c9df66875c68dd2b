/* Reads one file on all threads. Each takes the next chunk, parses it, and waits its turn to hand
 * the rows over, so that the result does not depend on how many there are. */
#ifndef INPUT_PIPELINE_H
#define INPUT_PIPELINE_H

#include "base/progress.h"
#include "data/rows/game.h"
#include "input/rows/layout.h"
#include "input/rows/source.h"

/* Adds the rows to the game, the counts of rows to the source, and the bytes read to the progress.
 */
MUST_CHECK bool pipeline_run(Reader *reader, const Layout *layout, Game *game, Source *source,
                             Progress *progress, Error *error);

#endif
