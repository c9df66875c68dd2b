#include "cli/command.h"
#include "cli/level_choice.h"
#include "cli/wait.h"
#include "render/write.h"
#include "report/moves/backtest.h"

static bool run(Engine *engine, const Config *config, Error *error)
{
    if (!cli_need(engine, TASK_MOVES, error) ||
        !require_forecast(engine_moves(engine), config, error) ||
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
    .description = "Forecasts each change of limit that really shipped, without its own help, and "
                   "sets that against what like players did. Then it hides the last moves of every "
                   "level and forecasts them. The paper's fit and the rule of 2 points a move are "
                   "scored beside it.",
    .groups = GROUPS_DATA | GROUP_OUTPUT,
    .options = "hide",
    .run = run,
};
