#include "cli/command.h"
#include "cli/level_choice.h"
#include "cli/wait.h"
#include "render/write.h"
#include "report/moves/diagnosis.h"

static bool run(Engine *engine, const Config *config, Error *error)
{
    if (!cli_need(engine, TASK_SLICE, error) ||
        !require_moves(engine_slice(engine), config, error) ||
        !cli_need(engine, TASK_DIAGNOSIS, error))
        return false;
    const OutputConfig *output = &config->output;
    Page *page = diagnosis_page(engine_diagnosis(engine));
    if (output->format != FORMAT_TABLE || output->section || output->filter || output->sort ||
        output->select.count)
        diagnosis_add_levels(page, engine_diagnosis(engine));
    const bool written = write_page(page, output, stdout, error);
    page_free(page);
    return written;
}

const Command command_diagnose = {
    .name = "diagnose",
    .usage = "[--fit censored|paper] [OPTIONS] DATA",
    .summary = "show how well the negative binomial describes this game",
    .description =
        "Draws the figures of \"Statistical Modelling of Level Difficulty in Puzzle Games\" "
        "for this game, ranks the levels by randomness, and lists those where behaviour "
        "deviates. '--section levels' gives every level's numbers.",
    .groups = GROUPS_DATA | GROUP_OUTPUT,
    .options = "fit",
    .run = run,
};
