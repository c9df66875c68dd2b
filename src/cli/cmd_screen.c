#include "cli/command.h"
#include "engine/dataset.h"
#include "tui/tui.h"

static bool run(Engine *engine, const Config *config, Error *error)
{
    return dataset_check(&config->input, error) && tui_run(engine, config, error);
}

const Command command_screen = {
    .name = "the screen",
    .usage = "[OPTIONS] [DATA]",
    .summary = "Shows which of a puzzle game's levels cost you players, and what another move "
               "limit would do. Without a command it opens the screen. DATA is your telemetry: "
               "files, folders, - for standard input, or a project file. Each command has its own "
               "--help.",
    .groups = GROUPS_DATA | GROUP_MODEL | GROUP_TUNING | GROUP_SCREEN,
    .options = "ascii blocks filter sort purchase-price booster-price",
    .run = run,
};
