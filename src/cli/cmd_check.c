#include "base/memory.h"
#include "cli/command.h"
#include "cli/wait.h"
#include "data/versions/catalogue.h"
#include "engine/dataset.h"
#include "render/write.h"
#include "report/data/check.h"

/* The engine keeps nothing of files that it refuses, and those need checking most. */
static bool run(Engine *engine, const Config *config, Error *error)
{
    (void)engine;
    Filter filter;
    if (!filter_from_config(&filter, config, error))
        return false;
    Dataset *dataset = NEW(Dataset, 1);
    Meter meter;
    meter_start(&meter);
    const bool opened = dataset_open(dataset, &config->input, &meter.progress, error);
    Catalogue *catalogue =
        opened ? dataset_catalogue(dataset, filter.unit, &meter.progress, error) : NULL;
    Slice *slice =
        catalogue ? dataset_slice(dataset, catalogue, &filter, &meter.progress, error) : NULL;
    meter_stop(&meter);

    bool ok = slice;
    if (slice || dataset->report.count) {
        Page *page = check_page(&dataset->report, slice);
        Error unheard;
        ok = write_page(page, &config->output, stdout, slice ? error : &unheard) && ok;
        fflush(stdout);
        page_free(page);
    }
    slice_free(slice);
    catalogue_free(catalogue);
    dataset_free(dataset);
    return ok;
}

const Command command_check = {
    .name = "check",
    .usage = "DATA",
    .summary = "say how the files were understood, and what looks wrong",
    .description = "Gives each column's role, the rows that were set aside and why, what looks "
                   "wrong, and what the data cannot support. The status is 1 if the other "
                   "commands would refuse the files.",
    .groups = GROUPS_DATA | GROUP_OUTPUT,
    .run = run,
};
