#include <string.h>

#include "cli/command.h"
#include "cli/wait.h"
#include "render/write.h"
#include "report/tuning/compare.h"
#include "report/tuning/comparison.h"
#include "report/tuning/score.h"
#include "tuning/groups.h"

static Page *score_plan(Engine *engine, const Config *config, Error *error)
{
    const PlanFile *file = engine_plan(engine, error);
    if (file && !file->plan.count) {
        error_format(error, ERROR_DATA, "%s: there is no planned change to score", file->path);
        return NULL;
    }
    Range range;
    if (!file || !cli_need(engine, TASK_JOURNEY, error) ||
        !range_parse(&range, engine_slice(engine), config->tuning.range, error))
        return NULL;
    JourneyScores scores;
    Meter meter;
    meter_start(&meter);
    const bool ok =
        score_journey(&scores, &file->plan, engine_journey(engine), range, &meter.progress, error);
    meter_stop(&meter);
    Page *page = ok ? plan_score_page(&file->plan, engine_slice(engine), range, &scores) : NULL;
    free(scores.changes);
    return page;
}

static const Comparison *find_level(const Engine *engine, const TextList *levels, Error *error)
{
    const uint32_t version = slice_find(engine_slice(engine), levels->items[0], NULL);
    const uint32_t level = version == NO_ID ? NO_ID : engine_slice(engine)->versions[version].level;
    const Comparison *comparison = compare_find(engine_comparisons(engine), level);
    if (levels->count > 1)
        error_format(error, ERROR_USAGE, "compare takes one --level; --range lists several");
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
    Range range;
    double intended;
    if (!groups_parse_split(&intended, config->request.intended_split, error) ||
        !cli_need(engine, TASK_SLICE, error) ||
        !range_parse(&range, engine_slice(engine), config->tuning.range, error) ||
        !contrast_read(&contrast, dates, &config->request, engine_game(engine), error))
        return NULL;
    if (config->request.intended_split && contrast.by != BY_GROUP) {
        error_format(error, ERROR_USAGE, "--intended-split is for --by group");
        return NULL;
    }
    engine_set_contrast(engine, contrast);
    if (!cli_need(engine, TASK_COMPARISONS, error))
        return NULL;
    TextList warnings = {0};
    comparisons_warn(engine_comparisons(engine), intended, &warnings);
    cli_warn(&warnings);
    list_free(&warnings);
    if (!config->request.levels.count)
        return comparisons_page(engine_comparisons(engine), range, intended,
                                config->output.format == FORMAT_TABLE);
    const Comparison *found = find_level(engine, &config->request.levels, error);
    if (!found)
        return NULL;
    Page *page = comparison_page(found);
    if (config->output.format != FORMAT_TABLE) { /* scripts get the row that the words stand for */
        Comparison row = *found;
        page_section(page, "levels", NULL);
        page_table(page, comparisons_table(&(Comparisons){contrast.by, .items = &row, .count = 1},
                                           RANGE_ALL, false));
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
    if (request->levels.count && config->tuning.range)
        return error_set(error, ERROR_USAGE, "choose one of --level and --range");
    if (scores && (asked || request->intended_split))
        return error_set(error, ERROR_USAGE,
                         "--by plan scores the plan's own changes; only --range narrows them");
    Page *page = scores ? score_plan(engine, config, error) : compare_levels(engine, config, error);
    const bool ok = page && write_page(page, &config->output, stdout, error);
    page_free(page);
    return ok;
}

const Command command_compare = {
    .name = "compare",
    .usage = "[--by WHAT] [--before SIDE --after SIDE | --split DATE] [--range FIRST..LAST | "
             "--level ID] DATA",
    .summary = "put two versions, A/B groups or date ranges side by side",
    .description = "Says whether each level got easier or harder for players of equal skill, by a "
                   "test that is safe to repeat every day. --by is version (the default: each live "
                   "version against the one it replaced), group, date or plan. Two groups are also "
                   "compared in churn, purchases and boosters. --level overlays that level's two "
                   "histograms. Given only a plan, scores its forecasts against what happened.",
    .groups = GROUPS_DATA | GROUP_OUTPUT,
    .options = "by before after split intended-split range level plan",
    .run = run,
};
