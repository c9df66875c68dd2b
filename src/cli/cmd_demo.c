#include "cli/command.h"
#include "cli/demo_levels.h"
#include "sim/sim.h"
#include "tui/tui.h"

static bool run(Engine *engine, const Config *config, Error *error)
{
    engine_use_demo(engine);
    Config priced = *config;
    if (!list_has(&config->typed, "purchase-price") && !list_has(&config->typed, "booster-price"))
        priced.tuning.prices = (Prices){SIM_PURCHASE_PRICE, SIM_BOOSTER_PRICE};
    return tui_run(engine, &priced, error) &&
           (config->tuning.plan || demo_levels_leave(engine, error));
}

const Command command_demo = {
    .name = "demo",
    .usage = "[OPTIONS]",
    .summary = "open the screen on a simulated game",
    .description = "Opens the screen on a simulated tap-to-blast game, played by bots of varied "
                   "skill. 'levelscope simulate' writes the same game as files, for the commands.",
    .groups = GROUP_FILTER | GROUP_MODEL | GROUP_TUNING | GROUP_SCREEN,
    .options = "ascii blocks filter sort purchase-price booster-price",
    .no_data = true,
    .run = run,
};
