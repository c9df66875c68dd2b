/* Files to rows. A path is a file, a folder of shards, or "-" for standard input; a file is
 * delimited text or JSON Lines, plain or compressed, or is converted to CSV. Files are parsed on
 * all threads, and their rows arrive in order. Project files are not read here. */
#ifndef INPUT_INPUT_H
#define INPUT_INPUT_H

#include "base/progress.h"
#include "data/rows/game.h"
#include "input/rows/source.h"

/* Starts as {0}; every read adds to it, and the caller frees it even after a failure. */
typedef struct {
    Source *sources;
    size_t count, capacity;
    TextList table_columns;
    TextList warnings; /* whole sentences, for the user */
} InputReport;

void input_report_free(InputReport *report);

/* Appends the telemetry and its features to a game, which may have rows already, and finishes it.
 * Each file is an origin of its own, and a copy of an earlier one is dropped. After a failure the
 * game may hold some of the rows. The tables are read separately. */
MUST_CHECK bool input_read(const TextList *paths, const InputConfig *config, Game *game,
                           InputReport *report, Progress *progress, Error *error);

/* Appends the playtests that config->bots names. They come from another tool than the telemetry,
 * so the config's columns apply only where the file has them, and --where does not. */
MUST_CHECK bool input_read_bots(const InputConfig *config, Game *game, InputReport *report,
                                Progress *progress, Error *error);

/* Replaces the game's levels table and players table with those that the config names, if any. */
MUST_CHECK bool input_read_tables(const InputConfig *config, Game *game, InputReport *report,
                                  Error *error);

/* The ids of a file with the columns player and level, row by row. Starts as {0}. */
typedef struct {
    TextList players, levels;
} IdPairs;

MUST_CHECK bool input_read_pairs(const char *path, const InputConfig *config, IdPairs *pairs,
                                 Error *error);
void id_pairs_free(IdPairs *pairs);

#endif
