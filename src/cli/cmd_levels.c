#include "cli/command.h"
#include "cli/level_choice.h"
#include "cli/wait.h"
#include "render/write.h"
#include "report/levels/levels.h"

static bool run(Engine *engine, const Config *config, Error *error)
{
    if (!cli_need(engine, TASK_MOVES, error) || !cli_need(engine, TASK_TARGETS, error))
        return false;
    size_t count;
    uint32_t *versions = choose_versions(engine_slice(engine), config, &count, error);
    if (!versions)
        return false;
    Table *table = levels_table(engine_moves(engine), engine_targets(engine), versions, count);
    table_own(table, versions);
    const bool written = write_table(table, &config->output, stdout, error);
    table_free(table);
    return written;
}

const Command command_levels = {
    .name = "levels",
    .usage = "[OPTIONS] DATA",
    .summary = "list the levels with their completion rates and fits",
    .description =
        "Lists each live level with its limit, its unaided attempts and wins, and the "
        "negative binomial fitted to its moves. '--select all' adds targets, churn, aid, "
        "randomness and the levels table's attributes.",
    .groups = GROUPS_DATA | GROUP_OUTPUT,
    .options = "level range fit all-versions target band pattern",
    .run = run,
};
