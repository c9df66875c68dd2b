#include <stdio.h>
#include <stdlib.h>

#include "cli/command.h"
#include "cli/wait.h"
#include "input/sql/warehouse.h"
#include "store/project.h"

static bool run(Engine *engine, const Config *config, Error *error)
{
    (void)engine;
    const WarehouseRequest request = {.dialect = config->request.dialect,
                                      .table = config->request.table,
                                      .section = config->output.section};
    InputConfig input = config->input;
    if (input.data.count && project_is(input.data.items[0]))
        input.data.count = 0; /* a project does not remember its files' columns */
    TextList warnings = {0};
    char *queries = warehouse_queries(&input, request, &warnings, error);
    const bool ok = queries;
    if (ok) {
        cli_warn(&warnings);
        fputs(queries, stdout);
    }
    free(queries);
    list_free(&warnings);
    return ok;
}

const Command command_sql = {
    .name = "sql",
    .usage = "--dialect NAME [--table NAME] [--section counted|totals|set_aside] [DATA]",
    .summary = "print the queries that reduce attempts inside a warehouse",
    .description =
        "One query gives counted rows and the other totals. Export both with their headers, and "
        "open them together. DATA is a sample of the table, read only for its columns. The section "
        "set_aside counts the rows that the queries leave out.",
    .groups = GROUP_INPUT,
    .options = "dialect table section",
    .run = run,
};
