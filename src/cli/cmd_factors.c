#include <string.h>

#include "cli/caveat.h"
#include "cli/command.h"
#include "cli/wait.h"
#include "render/write.h"
#include "report/players/factors.h"
#include "report/players/player.h"

enum { NEIGHBOURS = 10 };

static bool write_and_free(Page *page, const OutputConfig *output, Error *error)
{
    const bool ok = write_page(page, output, stdout, error);
    page_free(page);
    return ok;
}

static bool show_player(Engine *engine, const Config *config, Error *error)
{
    const Slice *slice = engine_players(engine);
    uint32_t player = names_find(&slice->game->players, config->request.player);
    if (player >= slice->pairs.player_count || pairs_observed(&slice->pairs, player) == 0)
        return error_set(error, ERROR_DATA, "no attempts of player '%s'", config->request.player);
    if (!cli_need(engine, TASK_INSIGHTS, error) || !cli_need(engine, TASK_PREDICTOR, error))
        return false;
    return write_and_free(player_page(engine_insights(engine),
                                      engine_learner(engine, TASK_PREDICTOR), player,
                                      &config->request),
                          &config->output, error);
}

static bool show_neighbours(Engine *engine, const Config *config, Error *error)
{
    const char *level = config->request.levels.items[0];
    uint32_t version = slice_find(engine_slice(engine), level, NULL);
    if (version == NO_ID)
        return error_set(error, ERROR_DATA, "no level '%s'", level);
    if (!cli_need(engine, TASK_INSIGHTS, error))
        return false;
    const Insights *insights = engine_insights(engine);
    if (!insights_can_judge(insights, OF_LEVELS, version))
        return error_set(error, ERROR_DATA,
                         "level '%s' has too few players to judge: that takes %d", level,
                         INSIGHTS_LEAST_PLAYERS);
    cli_caveat(engine, TASK_FACTOR_MODEL);
    Table *table = factors_neighbour_table(insights, version, NEIGHBOURS);
    const bool ok = write_table(table, &config->output, stdout, error);
    table_free(table);
    return ok;
}

static bool show_all(Engine *engine, const Config *config, Error *error)
{
    if (!cli_need(engine, TASK_INSIGHTS, error))
        return false;
    const Insights *insights = engine_insights(engine);
    const Request *request = &config->request;
    OutputConfig output = config->output;
    if (output.section) {
        output.section = strcmp(output.section, "all") == 0 ? NULL : output.section;
        return write_and_free(factors_page(insights, request->of), &output, error);
    }
    cli_caveat(engine, TASK_FACTOR_MODEL);
    Table *table = request->of == OF_LEVELS ? factors_level_table(insights, request->all_versions)
                                            : factors_player_table(insights);
    const bool ok = write_table(table, &output, stdout, error);
    table_free(table);
    return ok;
}

static bool run(Engine *engine, const Config *config, Error *error)
{
    const Request *request = &config->request;
    if (request->levels.count + (request->player != NULL) > 1)
        return error_set(error, ERROR_USAGE, "factors takes one --level or one --player");
    if (!cli_need(engine, TASK_PLAYERS, error))
        return false;
    if (request->player)
        return show_player(engine, config, error);
    return (request->levels.count ? show_neighbours : show_all)(engine, config, error);
}

const Command command_factors = {
    .name = "factors",
    .usage = "[--of levels|players] [--section all] [--level ID | --player ID] DATA",
    .summary = "list what the player model learned of each level or player",
    .description = "Lists w and the factors v1, v2, ... of every level or player. --section all "
                   "says what each means in this game, with charts and the levels where skill "
                   "matters most and least; its parts are meanings, most_skill, least_skill, "
                   "figures and histograms. --level lists the levels most like one. --player shows "
                   "one player's skill, and their actual and predicted attempts.",
    .groups = GROUPS_DATA | GROUP_MODEL | GROUP_OUTPUT,
    .options = "of all-versions level player ahead stuck",
    .run = run,
};
