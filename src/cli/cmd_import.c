#include <string.h>
#include <sys/stat.h>

#include "cli/command.h"
#include "cli/wait.h"
#include "render/write.h"
#include "report/data/caveats.h"
#include "report/data/imports.h"
#include "store/import.h"
#include "store/project.h"

static bool write_imports(const Manifest *manifest, const Config *config, Error *error)
{
    Table *table = imports_table(manifest);
    const bool ok = write_table(table, &config->output, stdout, error);
    table_free(table);
    return ok;
}

static bool list_imports(const char *path, const Config *config, Error *error)
{
    Game game = {0};
    Project *project = project_open(path, &game, NULL, error);
    const bool ok = project && write_imports(project_manifest(project), config, error);
    game_free(&game);
    project_close(project);
    return ok;
}

static bool names_files(const InputConfig *input)
{
    return input->data.count || input->levels || input->players || input->bots.count;
}

static bool change_project(const char *path, uint32_t old, const InputConfig *input,
                           const Config *config, Error *error)
{
    Filter filter;
    if (!filter_from_config(&filter, config, error))
        return false;
    ImportResult result = {.add_caveats = names_files(input) ? caveats_add : NULL};
    TextList *warnings = &result.input.warnings;
    Meter meter;
    meter_start(&meter);
    bool ok = import_replace(path, old, input, &filter, &result, &meter.progress, error);
    meter_stop(&meter);
    if (ok && !old && !result.added.count)
        list_add(warnings, "Nothing is new, so %s is unchanged.", path);
    if (ok && result.dropped_models)
        list_add(
            warnings,
            "Removed %s that had learnt from the removed data; 'levelscope train' makes new ones.",
            text_counted(result.dropped_models, "stored model").text);
    cli_warn(warnings);
    ok = ok &&
         (old ? list_imports(path, config, error) : write_imports(&result.added, config, error));
    import_result_free(&result);
    return ok;
}

/* Files on the command line take the import's place; those in the config do not. */
static bool remove_import(const char *path, InputConfig input, const Config *config, Error *error)
{
    const char *id = config->request.remove;
    double number;
    if (!text_to_number(id, &number) || number < 1 || number > UINT32_MAX ||
        number != floor(number))
        return error_set(error, ERROR_USAGE,
                         "--remove takes an import's number from --list, not '%s'", id);
    const TextList *typed = &config->typed, none = {0};
    input.data = list_has(typed, TYPED_DATA) ? input.data : none;
    input.bots = list_has(typed, "bots") ? input.bots : none;
    input.levels = list_has(typed, "levels") ? input.levels : NULL;
    input.players = list_has(typed, "players") ? input.players : NULL;
    return change_project(path, (uint32_t)number, &input, config, error);
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return strcmp(a, b) == 0 || (stat(a, &first) == 0 && stat(b, &second) == 0 &&
                                 first.st_dev == second.st_dev && first.st_ino == second.st_ino);
}

static bool run(Engine *engine, const Config *config, Error *error)
{
    (void)engine;
    const Request *request = &config->request;
    InputConfig input = config->input;
    const char *path = request->into;
    /* A team's config names the project as its data. */
    if (input.data.count == 1 && project_is(input.data.items[0]) &&
        (!path || is_same_file(path, input.data.items[0]))) {
        path = input.data.items[0];
        input.data = (TextList){0};
    }
    if (!path)
        return error_set(error, ERROR_USAGE, "import needs --into GAME.lvs");
    if (request->list && request->remove)
        return error_set(error, ERROR_USAGE, "import takes --list or --remove, not both");
    if (request->list)
        return list_imports(path, config, error);
    if (request->remove)
        return remove_import(path, input, config, error);
    return names_files(&input)
               ? change_project(path, 0, &input, config, error)
               : error_set(error, ERROR_USAGE,
                           "nothing to import: name telemetry, --levels, --players or --bots");
}

const Command command_import = {
    .name = "import",
    .usage = "--into GAME.lvs (DATA | --list | --remove ID [DATA])",
    .summary = "add telemetry to a project file, which opens at once",
    .description =
        "Adds DATA, and any --levels, --players and --bots, to the project, and creates it if need "
        "be. A file that is imported twice counts once, and so does an attempt that two exports "
        "share. An import is all or nothing, and others can use the project meanwhile. --list "
        "shows the imports, and --remove takes one out, and puts any DATA in its place.",
    .groups = GROUP_INPUT | GROUP_OUTPUT,
    .options = "into list remove",
    .run = run,
};
