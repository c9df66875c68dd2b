#include <string.h>

#include "cli/command.h"
#include "cli/wait.h"
#include "render/write.h"
#include "report/players/evaluation.h"

static bool write_levels(const Engine *engine, const OutputConfig *output, Error *error)
{
    Table *table = evaluation_level_table(engine_evaluation(engine), engine_slice(engine));
    const bool ok = write_table(table, output, stdout, error);
    table_free(table);
    return ok;
}

static bool run(Engine *engine, const Config *config, Error *error)
{
    if (!cli_need(engine, TASK_EVALUATION, error))
        return false;
    const char *section = config->output.section;
    if (config->output.format != FORMAT_TABLE && section && strcmp(section, "levels") == 0)
        return write_levels(engine, &config->output, error);
    Page *page = evaluation_page(engine_evaluation(engine), engine_prospect_check(engine));

    /* People get the columns that fit a terminal; scripts get every one. */
    OutputConfig output = config->output;
    char all[] = "all", *names[] = {all};
    if (output.format != FORMAT_TABLE && output.select.count == 0)
        output.select = (TextList){.items = names, .count = 1};
    const bool ok = write_page(page, &output, stdout, error);
    page_free(page);
    return ok;
}

const Command command_evaluate = {
    .name = "evaluate",
    .usage = "[--model NAME] [--holdout SHARE] [--observe N,...] [--test-after N] DATA",
    .summary = "test how well each player model predicts new players",
    .description =
        "Holds out some players, shows each model their first 10, 20, 30, 50, 100 and 150 levels, "
        "and tests it on their levels after 150; a short or unordered game gets smaller numbers. "
        "It also tests each active player's chance of leaving and of buying over the next --ahead "
        "levels. --model tests one model against the baseline. The sections are summary, "
        "prospects, "
        "deciles, errors (which CSV gives), importances, levels, factors and convergence.",
    .groups = GROUPS_DATA | GROUP_MODEL | GROUP_OUTPUT,
    .options = "holdout observe test-after max-factors ahead",
    .run = run,
};
