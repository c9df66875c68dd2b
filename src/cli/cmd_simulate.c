#include <string.h>

#include "base/memory.h"
#include "cli/command.h"
#include "cli/wait.h"
#include "sim/sim.h"

static bool parse_plant(const char *text, Plant *plant, Error *error)
{
    static const char *const NAMES[] = {
        [PLANT_NATURAL] = "demo", [PLANT_NONE] = "none", [PLANT_PROBLEMS] = "problems"};
    for (*plant = 0; *plant < COUNT_OF(NAMES); ++*plant)
        if (!text || strcmp(text, NAMES[*plant]) == 0)
            return true;
    return error_set(error, ERROR_USAGE, "--plant is demo, none or problems, not '%s'", text);
}

static bool run(Engine *engine, const Config *config, Error *error)
{
    (void)engine;
    SimSettings settings = {.seed = config->model.seed,
                            .player_count = config->request.player_count,
                            .level_count = config->request.level_count};
    if (!config->output.out)
        return error_set(error, ERROR_USAGE, "simulate needs --out DIR");
    if (!parse_plant(config->request.plant, &settings.plant, error))
        return false;
    Meter meter;
    meter_start(&meter);
    const bool ok = sim_write(&settings, config->output.out, &meter.progress, error);
    meter_stop(&meter);
    return ok;
}

const Command command_simulate = {
    .name = "simulate",
    .usage = "--out DIR [--player-count N] [--level-count N] [--plant WHAT]",
    .summary = "write the demo game's simulated telemetry",
    .description =
        "Bots of varied skill play a small tap-to-blast game. DIR gets attempts.csv, levels.csv, "
        "players.csv, bots.csv and a levelscope.yaml that opens them; truth.csv has the completion "
        "rates at other limits, and planted.csv the faults that were put in. --plant is demo (a "
        "few "
        "faults, re-tuned levels and an A/B test), none, or problems (many of every kind).",
    .options = "out player-count level-count plant",
    .no_data = true,
    .run = run,
};
