/* Where an open game came from (files, a project or the demo), and what was read there. */
#ifndef ENGINE_DATASET_H
#define ENGINE_DATASET_H

#include "input/input.h"
#include "store/project.h"

typedef struct {
    Game game, bots;
    InputReport report;
    Project *project; /* NULL for files and the demo */
} Dataset;

/* False, with advice, if the config names no data. */
MUST_CHECK bool dataset_check(const InputConfig *config, Error *error);

/* Each fills a dataset that starts as {0}, and that the caller frees even after a failure. Tables
 * and playtests that the config names take the place of a project's own. */
MUST_CHECK bool dataset_open(Dataset *dataset, const InputConfig *config, Progress *progress,
                             Error *error);
MUST_CHECK bool dataset_open_demo(Dataset *dataset, uint64_t seed, Progress *progress,
                                  Error *error);
void dataset_free(Dataset *dataset);

/* Each takes what a project has stored, if that fits, and else reads the rows. */
MUST_CHECK Catalogue *dataset_catalogue(const Dataset *dataset, Unit unit, Progress *progress,
                                        Error *error);
MUST_CHECK Slice *dataset_slice(const Dataset *dataset, const Catalogue *catalogue,
                                const Filter *filter, Progress *progress, Error *error);

/* A short name for the paths, which the caller frees. */
char *dataset_name(const TextList *paths);

/* The config's name for the game, or else that of its file or of a folder around it, for the caller
 * to free. NULL if those only say "exports" or the like. */
char *dataset_game_name(const InputConfig *config);

#endif
