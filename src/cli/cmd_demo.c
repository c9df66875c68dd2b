#include "cli/command.h"
#include "tui/tui.h"

static bool run(Engine *engine, const Config *config, Error *error)
{
    engine_use_demo(engine);
    return tui_run(engine, config, error);
}

const Command command_demo = {
    .name = "demo",
    .usage = "[OPTIONS]",
    .summary = "open the screen on a simulated game",
    .description = "Opens the screen on a simulated tap-to-blast game, played by bots of varied "
                   "skill. 'levelscope simulate' writes the same game as files, for the commands.",
    .groups = GROUP_FILTER | GROUP_MODEL | GROUP_TUNING | GROUP_SCREEN,
    .options = "ascii blocks filter sort",
    .no_data = true,
    .run = run,
};
