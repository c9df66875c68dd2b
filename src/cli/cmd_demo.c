#include "cli/command.h"
#include "cli/demo_levels.h"
#include "sim/sim.h"
#include "tui/tui.h"

/* As in the config that `simulate` writes. */
static void adjust(Config *config)
{
    if (!list_has(&config->typed, "purchase-price") && !list_has(&config->typed, "booster-price"))
        config->tuning.prices = (Prices){SIM_PURCHASE_PRICE, SIM_BOOSTER_PRICE};
    if (!list_has(&config->typed, "spawn-weights")) {
        list_free(&config->model.spawn_weights);
        list_split(&config->model.spawn_weights, SIM_SPAWN_WEIGHTS, ", ");
    }
}

static bool run(Engine *engine, const Config *config, Error *error)
{
    engine_use_demo(engine);
    return tui_run(engine, config, error) &&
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
    .adjust = adjust,
    .run = run,
};
