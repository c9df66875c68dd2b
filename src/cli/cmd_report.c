#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/output.h"
#include "cli/command.h"
#include "cli/level_choice.h"
#include "cli/wait.h"
#include "engine/dataset.h"
#include "report/game/html_report.h"

/* The report says why a chapter is missing, so these tasks may fail. */
static void try_extras(Engine *engine)
{
    static const Task EXTRAS[] = {TASK_BACKTEST, TASK_INSIGHTS};
    for (size_t i = 0; i < COUNT_OF(EXTRAS); i++) {
        Error error;
        if (!cli_need(engine, EXTRAS[i], &error))
            fprintf(stderr, "levelscope: warning: a chapter is left out: %s\n", error.message);
    }
}

static bool write_report(Engine *engine, const Config *config, FILE *stream, Error *error)
{
    const PlanFile *file = engine_plan(engine, error);
    if (!file || !cli_need(engine, TASK_RANKING, error))
        return false;
    const Slice *slice = engine_slice(engine);
    HtmlReport report = {.engine = engine, .plan = &file->plan};
    if (!range_parse(&report.range, slice, config->tuning.range, error))
        return false;
    uint32_t *versions = NULL;
    if (config->request.levels.count > 0) {
        report.versions = versions = choose_versions(slice, config, &report.version_count, error);
        if (!versions)
            return false;
    }
    try_extras(engine);
    const Journey *journey = engine_journey(engine);
    PlanJourney effect =
        plan_journey(&file->plan, engine_moves(engine), journey,
                     plan_journey_range(&file->plan, journey), config->tuning.prices);
    char *name = dataset_game_name(&config->input);
    report.effect = &effect;
    report.name = name;
    html_report_write(&report, stream);
    plan_journey_free(&effect);
    free(name);
    free(versions);
    return true;
}

/* So that a slip on the command line cannot replace the telemetry, a project or a plan. */
static bool may_replace(const char *path, Error *error)
{
    static const char START[] = "<!DOCTYPE html";
    struct stat old;
    if (stat(path, &old) != 0 || !S_ISREG(old.st_mode) || old.st_size == 0)
        return true;
    FILE *stream = fopen(path, "r");
    if (!stream)
        return error_system(error, path);
    char start[sizeof START] = "";
    const bool html = fgets(start, sizeof start, stream) && text_same(start, START);
    fclose(stream);
    return html ||
           error_set(error, ERROR_USAGE, "%s exists and is not HTML, so it is left as it is", path);
}

static bool run(Engine *engine, const Config *config, Error *error)
{
    if (!config->output.out && isatty(STDOUT_FILENO))
        return error_set(error, ERROR_USAGE, "report writes HTML: name a file with --out FILE");
    if (!config->output.out)
        return write_report(engine, config, stdout, error);
    Output output;
    if (!may_replace(config->output.out, error) || !output_open(&output, config->output.out, error))
        return false;
    if (write_report(engine, config, output.stream, error))
        return output_commit(&output, error);
    output_abandon(&output);
    return false;
}

const Command command_report = {
    .name = "report",
    .usage = "--out FILE [--level ID]... [OPTIONS] DATA",
    .summary = "write one HTML file to share: what is wrong, the plan and its effect",
    .description = "Writes a page that needs no network and no other file, to FILE or to a pipe. "
                   "It opens with what is wrong, what the plan changes, and what that should do to "
                   "players and purchases. Each --level gets a chapter; without any, a few of the "
                   "planned levels and the worst ones do. --range narrows the curve and the "
                   "problems. The config's 'name' gives the title.",
    .groups = GROUPS_DATA | GROUP_MODEL | GROUP_TUNING,
    .options = "out level range purchase-price booster-price",
    .run = run,
};
