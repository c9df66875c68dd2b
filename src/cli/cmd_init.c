#include <stdio.h>

#include "base/memory.h"
#include "cli/command.h"
#include "cli/wait.h"
#include "engine/dataset.h"
#include "input/starter.h"

/* Files that lack a role or have unknown outcomes still get a config: it is the way to mend them.
 */
static bool run(Engine *engine, const Config *config, Error *error)
{
    (void)engine;
    Dataset *dataset = NEW(Dataset, 1);
    Meter meter;
    meter_start(&meter);
    const bool opened = dataset_open(dataset, &config->input, &meter.progress, error);
    meter_stop(&meter);

    const InputReport *report = &dataset->report;
    bool has_columns = false;
    for (size_t i = 0; i < report->count; i++)
        has_columns |= report->sources[i].columns.count > 0;
    if (opened && !has_columns)
        error_format(error, ERROR_USAGE, "init describes files of telemetry, not a project");
    const bool ok = has_columns && (opened || error->kind == ERROR_DATA);
    if (ok) {
        char *yaml = starter_config(&config->input, report, opened ? NULL : error);
        fputs(yaml, stdout);
        free(yaml);
        if (!opened)
            list_add(&dataset->report.warnings,
                     "The config needs editing: its first lines say why.");
        cli_warn(&report->warnings);
    }
    dataset_free(dataset);
    return ok;
}

const Command command_init = {
    .name = "init",
    .usage = "DATA > levelscope.yaml",
    .summary = "write a starter config for the files",
    .description = "Prints a commented config with the columns that were recognised and the input "
                   "options that were given, so that later commands need neither.",
    .groups = GROUP_INPUT,
    .run = run,
};
