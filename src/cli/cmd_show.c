#include "cli/caveat.h"
#include "cli/command.h"
#include "cli/level_choice.h"
#include "cli/wait.h"
#include "render/write.h"
#include "report/levels/level_page.h"

static bool show_version(const Engine *engine, uint32_t version, const Config *config, Error *error)
{
    const MoveModel *model = engine_moves(engine);
    const int limit = config->request.limit ? config->request.limit : moves_limit(model, version);
    Page *page = level_page_in_full(engine, version, limit, config->request.by_skill);
    const bool written = write_page(page, &config->output, stdout, error);
    page_free(page);
    return written;
}

static bool run(Engine *engine, const Config *config, Error *error)
{
    const Request *request = &config->request;
    if (!request->levels.count)
        return error_set(error, ERROR_USAGE, "show needs --level ID");
    if (config->output.format != FORMAT_TABLE &&
        (request->levels.count > 1 || request->all_versions))
        return error_set(error, ERROR_USAGE, "as CSV or JSON, show gives one version of one level");
    /* CSV holds the histogram alone, and only a new limit has a cost. */
    const Task needed = config->output.format == FORMAT_CSV ? TASK_MOVES
                        : request->limit                    ? TASK_RANKING
                                                            : TASK_PROBLEMS;
    if (!cli_need(engine, needed, error))
        return false;
    const MoveModel *model = engine_moves(engine);
    if ((request->limit || request->by_skill) && !require_forecast(model, config, error))
        return false;
    size_t count;
    uint32_t *versions = choose_versions(model->slice, config, &count, error);
    bool shown = versions != NULL;
    /* A level in an A/B test has several live versions; a document holds the newest. */
    const size_t first = shown && count && config->output.format != FORMAT_TABLE ? count - 1 : 0;
    TrustSummary trust = {0};
    for (size_t i = first; shown && i < count; i++) {
        if (i > first)
            putchar('\n');
        shown = show_version(engine, versions[i], config, error);
        if (shown && request->limit && config->output.format != FORMAT_TABLE)
            trust_summary_add(&trust, moves_forecast(model, versions[i], request->limit, SKILL_ALL),
                              slice_level_id(model->slice, versions[i]));
    }
    cli_warn_of_doubt(&trust);
    free(versions);
    return shown;
}

const Command command_show = {
    .name = "show",
    .usage = "--level ID [--limit N] [OPTIONS] DATA",
    .summary = "draw a level's histogram, its fit and the forecast",
    .description =
        "Draws the moves that a level's wins took, with the fitted curve over them, and names "
        "its problems. With --limit it shades the wins gained or lost, and gives the forecast and "
        "what that does to players. 'levelscope factors --level ID' says what makes the level "
        "harder or easier than those "
        "around it.",
    .groups = GROUPS_DATA | GROUP_OUTPUT,
    .options = "level limit fit by-skill all-versions",
    .run = run,
};
