#include <string.h>

#include "cli/caveat.h"
#include "cli/command.h"
#include "cli/wait.h"
#include "render/write.h"
#include "report/players/factors.h"
#include "report/players/findings.h"
#include "report/players/player.h"

enum { NEIGHBOURS = 10 };

static bool write_and_free(Page *page, const OutputConfig *output, Error *error)
{
    const bool ok = write_page(page, output, stdout, error);
    page_free(page);
    return ok;
}

static bool need_prospects(Engine *engine, Error *error)
{
    return !prospects_are_possible(engine_players(engine)) ||
           cli_need(engine, TASK_PROSPECTS, error);
}

static bool show_player(Engine *engine, const Config *config, Error *error)
{
    const Slice *slice = engine_players(engine);
    uint32_t player = names_find(&slice->game->players, config->request.player);
    if (player >= slice->pairs.player_count || pairs_observed(&slice->pairs, player) == 0)
        return error_set(error, ERROR_DATA, "no attempts of player '%s'", config->request.player);
    if (!cli_need(engine, TASK_INSIGHTS, error) || !cli_need(engine, TASK_PREDICTOR, error) ||
        !need_prospects(engine, error))
        return false;
    return write_and_free(player_page(engine_insights(engine),
                                      engine_learner(engine, TASK_PREDICTOR),
                                      engine_prospects(engine), player, &config->request),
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
    const OutputConfig *output = &config->output;
    if (output->format == FORMAT_TABLE || output->section)
        return write_and_free(factors_level_page(insights, version, NEIGHBOURS), output, error);
    Table *table = factors_neighbour_table(insights, version, NEIGHBOURS);
    const bool ok = write_table(table, output, stdout, error);
    table_free(table);
    return ok;
}

/* NULL for a finding that there is not. */
static Table *table_for(const Engine *engine, const Request *request, Error *error)
{
    const Insights *insights = engine_insights(engine);
    const Prospects *prospects = engine_prospects(engine);
    const Slice *slice = insights->slice;
    if ((size_t)request->finding > insights->findings.count) {
        error_format(error, ERROR_DATA,
                     "no finding %d: this game has %zu, which --section findings lists",
                     request->finding, insights->findings.count);
        return NULL;
    }
    const FactorFinding *finding =
        request->finding ? &insights->findings.items[request->finding - 1] : NULL;
    if (finding && (request->of == OF_PLAYERS || !finding->level_count))
        return factors_player_table(insights, prospects, finding->players, finding->player_count);
    if (finding)
        return factors_level_table(insights, finding->levels, finding->level_count);
    if (request->of == OF_PLAYERS)
        return factors_player_table(insights, prospects, insights->players, insights->player_count);
    return request->all_versions ? factors_level_table(insights, NULL, slice->version_count)
                                 : factors_level_table(insights, slice->live, slice->live_count);
}

/* After the list, where the eye is, and on standard error, so that the list stays a plain table. */
static void tell_findings(const Insights *insights, int only)
{
    fflush(stdout);
    for (size_t i = 0; i < insights->findings.count; i++) {
        char *headline = finding_headline(insights, &insights->findings.items[i]);
        text_clean(headline);
        if (!only || (size_t)only == i + 1)
            fprintf(stderr, "Finding %zu: %s\n", i + 1, headline);
        free(headline);
    }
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
    if (request->of == OF_PLAYERS && !need_prospects(engine, error))
        return false;
    cli_caveat(engine, TASK_FACTOR_MODEL);
    Table *table = table_for(engine, request, error);
    const bool ok = table && write_table(table, &output, stdout, error);
    table_free(table);
    if (ok && output.format == FORMAT_TABLE)
        tell_findings(insights, request->finding);
    return ok;
}

static bool run(Engine *engine, const Config *config, Error *error)
{
    const Request *request = &config->request;
    if (request->levels.count + (request->player != NULL) + (request->finding > 0) > 1)
        return error_set(error, ERROR_USAGE,
                         "factors takes one --level, one --player or one --finding");
    if (!cli_need(engine, TASK_PLAYERS, error))
        return false;
    if (request->player)
        return show_player(engine, config, error);
    return (request->levels.count ? show_neighbours : show_all)(engine, config, error);
}

const Command command_factors = {
    .name = "factors",
    .usage = "[--of levels|players] [--section findings|all] [--finding N | --level ID | --player "
             "ID] DATA",
    .summary = "say which kinds of level are hard, and for which players",
    .description =
        "Lists w and the factors v1, v2, ... of every level or player. --section findings "
        "says what they have to do with the levels' mechanics and the players' attributes, and "
        "--finding lists one finding's levels or players. --section all "
        "adds meanings, most_skill, least_skill, "
        "figures and histograms. --level says what makes one level harder or easier than those "
        "around it, and lists the levels most like it. --player shows "
        "one player's skill, and what lies ahead of them. Active players get their chance of "
        "leaving, and of buying moves, within the next --ahead levels.",
    .groups = GROUPS_DATA | GROUP_MODEL | GROUP_OUTPUT,
    .options = "of all-versions finding level player ahead stuck",
    .run = run,
};
