#include "base/stats.h"
#include "cli/caveat.h"
#include "cli/command.h"
#include "cli/level_choice.h"
#include "cli/wait.h"
#include "render/write.h"
#include "report/moves/whatif.h"

enum { MOST_DELTAS = 256 };

static const double MOSTLY = 0.9;

/* Such a level hardly answers to its limit, which is as often the log's doing as the game's. */
static void warn_of_early_failures(const MoveModel *model, const uint32_t *versions, size_t count)
{
    int64_t early = 0;
    uint32_t example = NO_ID;
    for (size_t i = 0; i < count; i++)
        if (model->slice->versions[versions[i]].moves.attempt_count >= FIT_ENOUGH_WINS &&
            moves_early_share(model, versions[i]) > MOSTLY && !early++)
            example = versions[i];
    TextList warnings = {0};
    if (early)
        list_add(&warnings,
                 "On %s, such as %s, nearly all failures end short of the limit, so a higher one "
                 "gains little.",
                 text_counted(early, "level").text, slice_level_id(model->slice, example));
    cli_warn(&warnings);
    list_free(&warnings);
}

static void print_trust(TrustSummary *trust)
{
    TextList sentences = {0};
    trust_summary_finish(trust, false, &sentences);
    for (size_t i = 0; i < sentences.count; i++)
        printf("%s%s\n", i ? "" : "\n", sentences.items[i]);
    list_free(&sentences);
}

static bool write_forecasts(const MoveModel *model, const Config *config, const int *deltas,
                            Error *error)
{
    const Request *request = &config->request;
    size_t count;
    uint32_t *versions = choose_versions(model->slice, config, &count, error);
    if (!versions)
        return false;
    const bool for_people = config->output.format == FORMAT_TABLE;
    Table *table = whatif_table(request->by_skill, for_people);
    TrustSummary trust = {0};
    for (size_t i = 0; i < count; i++) {
        const int today = model->slice->versions[versions[i]].limit;
        for (size_t d = 0; d < MAX(request->deltas.count, 1); d++) {
            const int limit = today && !request->limit ? today + deltas[d] : request->limit;
            whatif_add(table, model, versions[i], limit, request->by_skill);
            if (limit > 0 && limit != today)
                trust_summary_add(&trust, moves_forecast(model, versions[i], limit, SKILL_ALL),
                                  slice_level_id(model->slice, versions[i]));
        }
    }
    const bool written = write_table(table, &config->output, stdout, error);
    if (written && for_people)
        print_trust(&trust);
    else
        cli_warn_of_doubt(&trust);
    warn_of_early_failures(model, versions, count);
    table_free(table);
    free(versions);
    return written;
}

static bool has_limits(const Slice *slice)
{
    for (uint32_t v = 0; v < slice->version_count; v++)
        if (slice->versions[v].limit > 0)
            return true;
    return false;
}

static bool run(Engine *engine, const Config *config, Error *error)
{
    const Request *request = &config->request;
    int deltas[MOST_DELTAS];
    if ((request->limit > 0) == (request->deltas.count > 0))
        return error_set(error, ERROR_USAGE, "whatif needs either --delta=N,... or --limit N");
    if (!config_integers(&request->deltas, "delta", -MAX_MOVES, MAX_MOVES, deltas, MOST_DELTAS,
                         error) ||
        !cli_need(engine, TASK_MOVES, error) ||
        !require_forecast(engine_moves(engine), config, error))
        return false;
    if (!request->limit && !has_limits(engine_slice(engine)))
        return error_set(
            error, ERROR_USAGE,
            "these levels have no limit for --delta to change; impose one with --limit N");
    return write_forecasts(engine_moves(engine), config, deltas, error);
}

const Command command_whatif = {
    .name = "whatif",
    .usage = "[--level ID] (--delta=N,... | --limit N) [OPTIONS] DATA",
    .summary = "forecast the completion rate at another limit",
    .description =
        "Forecasts each level's completion rate at another limit, with a 90% interval, and says "
        "whether the game's shipped changes have checked it. See levelscope-methods(7).",
    .groups = GROUPS_DATA | GROUP_OUTPUT,
    .options = "level range delta limit fit by-skill all-versions",
    .run = run,
};
