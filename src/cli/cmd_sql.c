#include <stdio.h>
#include <stdlib.h>

#include "cli/command.h"
#include "cli/wait.h"
#include "data/rows/in_house.h"
#include "input/input.h"
#include "input/sql/warehouse.h"
#include "store/project.h"

/* Those that the config names, and those that the players table marks. */
static bool list_in_house(const InputConfig *config, TextList *ids, Error *error)
{
    InputConfig players_only = *config;
    players_only.levels = NULL;
    Game game = {0};
    InputReport report = {0};
    const bool ok = input_read_tables(&players_only, &game, &report, error);
    in_house_name(&game, &config->in_house);
    for (uint32_t i = 0; i < game.in_house.count; i++)
        list_add(ids, "%s", names_get(&game.in_house, i));
    const Attribute *column = in_house_column(&game.player_table);
    for (uint32_t row = 0; column && row < game.player_table.ids.count; row++)
        if (in_house_cell(column, row))
            list_add(ids, "%s", names_get(&game.player_table.ids, row));
    input_report_free(&report);
    game_free(&game);
    return ok;
}

static bool run(Engine *engine, const Config *config, Error *error)
{
    (void)engine;
    TextList in_house = {0};
    const WarehouseRequest request = {
        .dialect = config->request.dialect,
        .table = config->request.table,
        .section = config->output.section,
        .counting = {config->filter.count_replays, config->filter.count_cheats, &in_house},
    };
    InputConfig input = config->input;
    if (input.data.count && project_is(input.data.items[0]))
        input.data.count = 0; /* a project does not remember its files' columns */
    TextList warnings = {0};
    char *queries = list_in_house(&input, &in_house, error)
                        ? warehouse_queries(&input, request, &warnings, error)
                        : NULL;
    const bool ok = queries;
    if (ok) {
        cli_warn(&warnings);
        fputs(queries, stdout);
    }
    free(queries);
    list_free(&warnings);
    list_free(&in_house);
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
    .options = "dialect table section count-replays count-cheats",
    .run = run,
};
