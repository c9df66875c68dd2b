#include <string.h>

#include "cli/caveat.h"
#include "cli/command.h"
#include "cli/wait.h"
#include "render/write.h"
#include "report/players/cohorts.h"

static bool run(Engine *engine, const Config *config, Error *error)
{
    const char *section = config->output.section;
    if (section && strcmp(section, "summary") != 0)
        return error_set(error, ERROR_USAGE, "no section '%s'; there is only summary", section);
    if (!cli_need(engine, TASK_INSIGHTS, error))
        return false;
    cli_caveat(engine, TASK_FACTOR_MODEL);
    SkillBands *bands = skill_bands_build(engine_insights(engine), config->request.groups,
                                          config->request.arms, config->model.seed);
    Table *table = section ? skill_bands_summary(bands) : skill_bands_table(bands);
    const bool ok = write_table(table, &config->output, stdout, error);
    table_free(table);
    skill_bands_free(bands);
    return ok;
}

const Command command_bands = {
    .name = "bands",
    .usage = "[--groups N] [--arms N] [--section summary] DATA",
    .summary = "sort players into skill bands, and deal balanced A/B samples",
    .description = "Lists each player's band, from 1 for the weakest. The bands are of equal size; "
                   "a player with too few levels to judge gets none. --arms also deals everyone at "
                   "random into samples A, B, ... that match in size and skill. --section summary "
                   "gives a row for each band and sample instead.",
    .groups = GROUPS_DATA | GROUP_MODEL | GROUP_OUTPUT,
    .options = "groups arms",
    .run = run,
};
