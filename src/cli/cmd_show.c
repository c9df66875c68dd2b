#include "cli/caveat.h"
#include "cli/command.h"
#include "cli/level_choice.h"
#include "cli/wait.h"
#include "render/write.h"
#include "report/levels/level_page.h"
#include "report/players/factors.h"

/* The player model learns so many pairs in about a second, which `show` can wait for. */
enum { QUICK_PAIRS = 3000000 };

static bool show_version(const Engine *engine, uint32_t version, const Config *config, Error *error)
{
    const MoveModel *model = engine_moves(engine);
    const int limit = config->request.limit ? config->request.limit : moves_limit(model, version);
    Page *page = level_page_in_full(engine, version, limit, config->request.by_skill);
    const bool written = write_page(page, &config->output, stdout, error);
    page_free(page);
    return written;
}

/* It comes last, since it has to be learnt. A game that has no factors goes without. */
static bool show_surroundings(Engine *engine, uint32_t version, const OutputConfig *output,
                              Error *error)
{
    const Slice *slice = engine_slice(engine);
    if (output->format != FORMAT_TABLE || output->section || output->select.count ||
        !slice->has.players || !slice->ordered || factors_futility(slice))
        return true;
    fflush(stdout);
    Error absent;
    if (slice->pair_count <= QUICK_PAIRS && !cli_need(engine, TASK_INSIGHTS, &absent))
        return true;
    Page *page = factors_around_page(slice, engine_insights(engine), version);
    putchar('\n');
    const bool written = write_page(page, output, stdout, error);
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
        shown = show_version(engine, versions[i], config, error) &&
                show_surroundings(engine, versions[i], &config->output, error);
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
        "what that does to players. Last, it says what makes the level harder or easier than those "
        "around it.",
    .groups = GROUPS_DATA | GROUP_OUTPUT,
    .options = "level limit fit by-skill all-versions",
    .run = run,
};
