#include "engine/dataset.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "data/rows/in_house.h"
#include "data/versions/catalogue.h"
#include "sim/sim.h"

bool dataset_check(const InputConfig *config, Error *error)
{
    return config->data.count > 0 ||
           error_set(error, ERROR_USAGE,
                     "no data: name a file or a folder of telemetry, or set 'data' in the config.\n"
                     "To look around first, try 'levelscope demo' or 'levelscope --help'.");
}

static bool open_telemetry(Dataset *dataset, const InputConfig *config, Progress *progress,
                           Error *error)
{
    const TextList *paths = &config->data;
    Game *game = &dataset->game;
    for (size_t i = 0; i < paths->count; i++) {
        if (!project_is(paths->items[i]))
            continue;
        if (paths->count > 1)
            return error_set(error, ERROR_USAGE,
                             "%s: a project opens on its own; add files to it with 'levelscope "
                             "import --into %s FILE...'",
                             paths->items[i], paths->items[i]);
        if (config->where.count)
            list_add(&dataset->report.warnings,
                     "'where' applies when files are imported, and not to a project.");
        dataset->project =
            project_open(paths->items[i], game, config->bots.count ? NULL : &dataset->bots, error);
        return dataset->project && input_read_tables(config, game, &dataset->report, error);
    }
    return input_read_tables(config, game, &dataset->report, error) &&
           input_read(paths, config, game, &dataset->report, progress, error);
}

bool dataset_open(Dataset *dataset, const InputConfig *config, Progress *progress, Error *error)
{
    if (!dataset_check(config, error) || !open_telemetry(dataset, config, progress, error))
        return false;
    in_house_name(&dataset->game, &config->in_house);
    dataset->game.simulated |= config->simulated;
    return !config->bots.count ||
           input_read_bots(config, &dataset->bots, &dataset->report, progress, error);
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
    project_close(dataset->project);
    input_report_free(&dataset->report);
    free(dataset);
}

Catalogue *dataset_catalogue(const Dataset *dataset, Unit unit, Progress *progress, Error *error)
{
    return dataset->project ? project_catalogue(dataset->project, unit, progress, error)
                            : catalogue_build(&dataset->game, unit, progress, error);
}

Slice *dataset_slice(const Dataset *dataset, const Catalogue *catalogue, const Filter *filter,
                     Progress *progress, Error *error)
{
    return dataset->project ? project_slice(dataset->project, catalogue, filter, progress, error)
                            : slice_count(catalogue, filter, progress, error);
}

/* Whether a file or folder is named for what it holds, as "exports" or "attempts_2026" is. */
static bool is_generic(const char *name)
{
    static const char *const WORDS[] = {"",       "attempt", "data",      "download", "event",
                                        "export", "game",    "level",     "log",      "part",
                                        "report", "summary", "telemetry", "tmp"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        const size_t length = strlen(WORDS[i]);
        if (text_same_start(name, WORDS[i], length) &&
            !name[length + strspn(name + length, "s-_ 0123456789")])
            return true;
    }
    return false;
}

char *dataset_game_name(const InputConfig *config)
{
    enum { NAMES_TRIED = 3 }; /* the file's, and those of two folders around it */
    if (config->name)
        return text_copy(config->name);
    const char *home = getenv("HOME");
    char *path = config->data.count ? realpath(config->data.items[0], NULL) : NULL, *name = NULL;
    for (int up = 0; path && *path && !name && up < NAMES_TRIED; up++) {
        if (home && strcmp(path, home) == 0)
            break;
        char *last = strrchr(path, '/');
        *last++ = '\0';
        last[strcspn(last, ".")] = '\0';
        if (!is_generic(last) && (up > 0 || config->data.count == 1))
            name = text_copy(last);
    }
    free(path);
    return name;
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
