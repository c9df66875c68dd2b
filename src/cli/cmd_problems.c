#include "cli/command.h"
#include "cli/wait.h"
#include "render/write.h"
#include "report/levels/detail.h"
#include "report/tuning/problems.h"

static Page *level_page(const Engine *engine, const TextList *levels, Error *error)
{
    const uint32_t version = slice_find(engine_slice(engine), levels->items[0], NULL);
    if (levels->count > 1)
        error_format(error, ERROR_USAGE, "problems takes one --level; --range lists several");
    else if (version == NO_ID)
        error_format(error, ERROR_USAGE, "there is no level '%s'", levels->items[0]);
    else
        return detail_page(engine_moves(engine), engine_targets(engine), engine_problems(engine),
                           version);
    return NULL;
}

static bool run(Engine *engine, const Config *config, Error *error)
{
    Range range;
    if (!cli_need(engine, TASK_RANKING, error) ||
        !range_parse(&range, engine_slice(engine), config->tuning.range, error))
        return false;
    Page *page = config->request.levels.count
                     ? level_page(engine, &config->request.levels, error)
                     : problems_page(engine_problems(engine), engine_slice(engine), range,
                                     config->output.format == FORMAT_TABLE);
    if (config->output.format == FORMAT_CSV && !config->request.levels.count) {
        TextList notes = problems_notes(engine_problems(engine), engine_slice(engine));
        cli_warn(&notes);
        list_free(&notes);
    }
    const bool ok = page && write_page(page, &config->output, stdout, error);
    page_free(page);
    return ok;
}

const Command command_problems = {
    .name = "problems",
    .usage = "[--range FIRST..LAST | --level ID] DATA",
    .summary = "list the levels that are off, worst first",
    .description = "Finds levels that miss their targets, spikes and hard runs, churn, boosters or "
                   "bought moves "
                   "out of line with equally hard levels, levels that are mostly luck, and drift "
                   "as new players "
                   "arrive. With --level, gives that level's detail instead.",
    .groups = GROUPS_DATA | GROUP_TUNING | GROUP_OUTPUT,
    .options = "range level",
    .run = run,
};
