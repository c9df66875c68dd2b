#include <string.h>

#include "cli/command.h"
#include "cli/wait.h"
#include "render/write.h"
#include "report/tuning/compare.h"
#include "report/tuning/score.h"

static Page *score_plan(Engine *engine, Error *error)
{
    const PlanFile *file = engine_plan(engine, error);
    if (file && !file->plan.count)
        error_format(error, ERROR_DATA, "%s: there is no planned change to score", file->path);
    else if (file && cli_need(engine, TASK_SLICE, error))
        return plan_score_page(&file->plan, engine_slice(engine));
    return NULL;
}

static const Comparison *find_level(const Engine *engine, const TextList *levels, Error *error)
{
    const uint32_t level = names_find(&engine_slice(engine)->levels, levels->items[0]);
    const Comparison *comparison = compare_find(engine_comparisons(engine), level);
    if (levels->count > 1)
        error_format(error, ERROR_USAGE,
                     "compare takes one --level; --filter level=A,B lists several");
    else if (level == NO_ID)
        error_format(error, ERROR_USAGE, "there is no level '%s'", levels->items[0]);
    else if (!comparison)
        error_format(error, ERROR_DATA, "level %s was not played on both sides", levels->items[0]);
    else
        return comparison;
    return NULL;
}

static Page *compare_levels(Engine *engine, const Config *config, Error *error)
{
    Contrast contrast;
    Label dates[2];
    if (!cli_need(engine, TASK_SLICE, error) ||
        !contrast_read(&contrast, dates, &config->request, engine_game(engine), error))
        return NULL;
    engine_set_contrast(engine, contrast);
    if (!cli_need(engine, TASK_COMPARISONS, error))
        return NULL;
    if (!config->request.levels.count)
        return comparisons_page(engine_comparisons(engine));
    const Comparison *found = find_level(engine, &config->request.levels, error);
    if (!found)
        return NULL;
    Page *page = comparison_page(found);
    if (config->output.format != FORMAT_TABLE) { /* scripts get the row that the words stand for */
        Comparison row = *found;
        page_section(page, "levels", NULL);
        page_table(page, comparisons_table(&(Comparisons){.items = &row, .count = 1}));
        page->main = "levels";
    }
    return page;
}

static bool run(Engine *engine, const Config *config, Error *error)
{
    const Request *request = &config->request;
    const bool asked = request->before || request->after || request->split || request->levels.count;
    const bool scores =
        request->by ? strcmp(request->by, "plan") == 0 : config->tuning.plan && !asked;
    Page *page = scores ? score_plan(engine, error) : compare_levels(engine, config, error);
    const bool ok = page && write_page(page, &config->output, stdout, error);
    page_free(page);
    return ok;
}

const Command command_compare = {
    .name = "compare",
    .usage = "[--by WHAT] [--before SIDE --after SIDE | --split DATE] [--level ID] DATA",
    .summary = "put two versions, A/B groups or date ranges side by side",
    .description =
        "Gives each level's difference in completion, its 90% interval, and the part of it that a "
        "different mix of players explains. --by is version (the default: each live version "
        "against "
        "the one it replaced), group, date or plan. --level overlays that level's two histograms. "
        "Given only a plan, scores its forecasts against what happened.",
    .groups = GROUPS_DATA | GROUP_OUTPUT,
    .options = "by before after split level plan",
    .run = run,
};
