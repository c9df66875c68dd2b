#include "cli/command.h"
#include "cli/wait.h"
#include "render/write.h"
#include "report/players/cohorts.h"

static bool run(Engine *engine, const Config *config, Error *error)
{
    if (!cli_need(engine, TASK_PLAYERS, error) ||
        !grouping_check(engine_players(engine), config->request.by, error) ||
        !cli_need(engine, TASK_COHORTS, error))
        return false;
    Page *page = cohorts_page(engine_cohorts(engine));
    const bool ok = write_page(page, &config->output, stdout, error);
    page_free(page);
    return ok;
}

const Command command_cohorts = {
    .name = "cohorts",
    .usage = "[--by start|day|week|month|skill|ATTRIBUTE] [--ahead N] DATA",
    .summary = "compare cohorts' skill, and find the walls ahead of them",
    .description = "Sorts the players by when they started, by skill band, or by a column of the "
                   "players table. For each cohort it forecasts the next levels of those still "
                   "playing, and marks as a wall a level that will hold many of them for more than "
                   "--stuck attempts. The sections are cohorts (which CSV gives), walls and ahead.",
    .groups = GROUPS_DATA | GROUP_MODEL | GROUP_OUTPUT,
    .options = "by ahead groups stuck",
    .run = run,
};
