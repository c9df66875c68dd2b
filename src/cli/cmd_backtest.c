#include "cli/command.h"
#include "cli/level_choice.h"
#include "cli/wait.h"
#include "render/write.h"
#include "report/moves/backtest.h"

static bool run(Engine *engine, const Config *config, Error *error)
{
    if (!cli_need(engine, TASK_SLICE, error) ||
        !require_moves(engine_slice(engine), config, error) ||
        !cli_need(engine, TASK_BACKTEST, error))
        return false;
    Page *page = backtest_page(engine_moves(engine), engine_backtest(engine));
    const bool written = write_page(page, &config->output, stdout, error);
    page_free(page);
    return written;
}

const Command command_backtest = {
    .name = "backtest",
    .usage = "[--hide N,...] [OPTIONS] DATA",
    .summary = "measure how far the forecast can be trusted on this game",
    .description = "Hides the last moves of every level and forecasts them, by our method, the "
                   "paper's fit and the rule of 2 points a move. Where a limit really changed, it "
                   "scores the old version's forecast against the new version.",
    .groups = GROUPS_DATA | GROUP_OUTPUT,
    .options = "hide",
    .run = run,
};
