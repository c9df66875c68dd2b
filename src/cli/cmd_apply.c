#include <stdlib.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/demo_levels.h"
#include "cli/wait.h"
#include "render/diff.h"
#include "render/write.h"
#include "report/tuning/level_edits.h"

static bool check_faults(const LevelEdits *edits, Error *error)
{
    TextList faults = {0};
    level_edits_describe_faults(edits, &faults);
    for (size_t i = 0; i < faults.count; i++)
        fprintf(stderr, "levelscope: %s\n", faults.items[i]);
    list_free(&faults);
    const size_t count = level_edits_faults(edits);
    return !count || error_set(error, ERROR_DATA,
                               "nothing was written: the files do not match the plan on %s",
                               text_counted((int64_t)count, "level").text);
}

static void write_diff(const LevelEdits *edits, const Plan *plan)
{
    for (const EditedFile *file = edits->files; file < edits->files + edits->file_count; file++)
        diff_write(file->path, buffer_text(&file->before), buffer_text(&file->after),
                   isatty(STDOUT_FILENO), stdout);
    TextList swaps = {0};
    level_edits_describe_swaps(plan, &swaps);
    for (size_t i = 0; i < swaps.count; i++)
        puts(swaps.items[i]);
    list_free(&swaps);
}

static bool write_result(const LevelEdits *edits, const Plan *plan, const Config *config,
                         Error *error)
{
    bool ok = true;
    if (config->output.format == FORMAT_TABLE) {
        write_diff(edits, plan);
    } else {
        Table *table = level_edits_table(edits, plan, config->request.write);
        ok = write_table(table, &config->output, stdout, error);
        table_free(table);
    }
    char *summary = level_edits_summary(edits, config->request.write);
    fflush(stdout);
    fprintf(stderr, "%s\n", summary);
    free(summary);
    return ok;
}

/* The later of two changes may be later only in the file, which is too little to ship on. */
static bool check_spellings(const Plan *plan, Error *error)
{
    for (const Change *change = plan->changes; change < plan->changes + plan->count; change++)
        if (change->rival_limit)
            return error_set(error, ERROR_DATA,
                             "level %s is in the plan under two spellings, to %d and to %d: delete "
                             "one of the two changes",
                             change->level, change->rival_limit, change->new_limit);
    return true;
}

static bool apply(const Plan *plan, const TextList *paths, const Config *config, Error *error)
{
    LevelEdits edits = {0};
    bool ok = level_edits_find(&edits, plan, paths, &config->input, error);
    cli_warn(&edits.warnings);
    ok = ok && check_faults(&edits, error) &&
         (!config->request.write || level_edits_write(&edits, error)) &&
         write_result(&edits, plan, config, error);
    level_edits_free(&edits);
    return ok;
}

/* Whether the only plan here is the demo's, and it is not aimed at another game's files. */
static bool follows_demo(const Config *config)
{
    const TextList *paths = &config->input.data;
    return !config->tuning.plan && access(PLAN_DEFAULT_PATH, F_OK) != 0 &&
           access(DEMO_LEVELS_PATH, F_OK) == 0 &&
           (!list_has(&config->typed, TYPED_DATA) ||
            (paths->count == 1 && list_has(paths, DEMO_LEVELS_PATH)));
}

/* The config's data is telemetry, and never a file to edit. */
static bool run(Engine *engine, const Config *config, Error *error)
{
    const bool named = list_has(&config->typed, TYPED_DATA);
    char *levels = config->input.levels, demo_levels[] = DEMO_LEVELS_PATH;
    if (follows_demo(config)) {
        engine_use_demo(engine);
        levels = demo_levels;
    }
    const TextList paths =
        named ? config->input.data : (TextList){.items = &levels, .count = levels != NULL};
    if (!paths.count)
        return error_set(error, ERROR_USAGE,
                         "apply needs the game's level files or their folder, or 'levels' in the "
                         "config");
    const PlanFile *file = engine_plan(engine, error);
    if (file && !file->plan.count && !file->plan.swaps.count)
        return error_set(
            error, ERROR_DATA,
            "%s: there is no planned change to apply. Keep some on the screen, or with "
            "'levelscope plan --save'.",
            file->path);
    return file && check_spellings(&file->plan, error) && apply(&file->plan, &paths, config, error);
}

const Command command_apply = {
    .name = "apply",
    .usage = "[--plan FILE] [--limit-key KEY] [--level-key KEY] [--write] [PATH...]",
    .summary = "put the plan into the game's level files",
    .description =
        "Prints the plan as a diff of the level files: JSON, Unity assets, or a CSV or TSV sheet. "
        "PATH is a file or a folder; without one, the config's levels. Only --write changes them, "
        "and then only the digits of the limits. If a level is missing, found twice, or not at the "
        "limit that the plan started from, nothing is written.",
    .options = "plan limit-key level-key write format column unit",
    .run = run,
};
