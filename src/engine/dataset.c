#include "engine/dataset.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>

#include "sim/sim.h"

bool dataset_check(const InputConfig *config, Error *error)
{
    return config->data.count > 0 ||
           error_set(error, ERROR_USAGE,
                     "no data: name a file or a folder of telemetry, or set 'data' in the config.\n"
                     "To look around first, try 'levelscope demo' or 'levelscope --help'.");
}

bool dataset_open(Dataset *dataset, const InputConfig *config, Progress *progress, Error *error)
{
    InputReport *report = &dataset->report;
    const bool ok =
        dataset_check(config, error) && input_read_tables(config, &dataset->game, report, error) &&
        input_read(&config->data, config, &dataset->game, report, progress, error) &&
        (!config->bots || input_read_bots(config, &dataset->bots, report, progress, error));
    dataset->game.simulated |= config->simulated;
    return ok;
}

bool dataset_open_demo(Dataset *dataset, uint64_t seed, Progress *progress, Error *error)
{
    return sim_play(&(SimSettings){.seed = seed}, &dataset->game, &dataset->bots, progress, error);
}

void dataset_free(Dataset *dataset)
{
    if (!dataset)
        return;
    game_free(&dataset->game);
    game_free(&dataset->bots);
    input_report_free(&dataset->report);
    free(dataset);
}

Slice *dataset_slice(const Dataset *dataset, const Filter *filter, Progress *progress, Error *error)
{
    return slice_build(&dataset->game, filter, progress, error);
}

bool dataset_changed(const Dataset *dataset)
{
    return !dataset;
}

char *dataset_name(const TextList *paths)
{
    if (paths->count != 1)
        return text_copy(text_counted((int64_t)paths->count, "source").text);
    if (strcmp(paths->items[0], "-") == 0)
        return text_copy("standard input");
    char *path = text_copy(paths->items[0]), *name = text_copy(basename(path));
    free(path);
    return name;
}
