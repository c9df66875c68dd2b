#include "cli/caveat.h"
#include "cli/command.h"
#include "cli/wait.h"
#include "render/write.h"
#include "report/journey/words.h"
#include "report/tuning/plan.h"
#include "report/tuning/proposals.h"

static bool sync_plan(PlanFile *file, Error *error)
{
    TextList clashes = {0};
    const bool ok = plan_file_sync(file, &clashes, error);
    cli_warn(&clashes);
    const size_t lost = clashes.count;
    list_free(&clashes);
    return ok && (!lost || error_set(error, ERROR_DATA, "%s: not saved: %s", file->path,
                                     text_counted(lost, "change").text));
}

static bool remove_change(Engine *engine, const char *level, Error *error)
{
    PlanFile *file = engine_plan(engine, error);
    if (file && !plan_drop(&file->plan, level) && !plan_unswap(&file->plan, level))
        return error_set(error, ERROR_USAGE, "%s has no change for level '%s'", file->path, level);
    return file && sync_plan(file, error);
}

/* The plan's page, with its effect on the whole journey if that has been worked out. */
static Page *outline_page(const Engine *engine, const Config *config, PlanOutline outline)
{
    const Journey *journey = engine_journey(engine);
    PlanJourney effect = {0};
    if (journey)
        effect = plan_journey(outline.plan, engine_moves(engine), journey,
                              plan_journey_range(outline.plan, journey), config->tuning.prices);
    outline.journey = &effect;
    Page *page = plan_page(outline, engine_moves(engine));
    plan_journey_free(&effect);
    return page;
}

static bool export_plan(Engine *engine, const Config *config, Error *error)
{
    const PlanFile *file = engine_plan(engine, error);
    if (file && !file->plan.count && !file->plan.swaps.count)
        return error_set(error, ERROR_DATA, "%s: there is no planned change to export", file->path);
    if (!file || !cli_need(engine, TASK_MOVES, error) ||
        (config->output.format == FORMAT_TABLE && !cli_need(engine, TASK_JOURNEY, error)))
        return false;
    const MoveModel *model = engine_moves(engine);
    Range range = plan_range(&file->plan, model->slice);
    if (config->tuning.range && !range_parse(&range, model->slice, config->tuning.range, error))
        return false;
    TextList warnings = {0};
    if (config->output.format != FORMAT_TABLE)
        plan_warn(&file->plan, model->slice, &warnings);
    if (config->output.format != FORMAT_TABLE && !config->output.section)
        plan_list_swaps(&file->plan, model->slice, &warnings);
    cli_warn(&warnings);
    list_free(&warnings);

    /* Level files want the changes alone, in JSON too. */
    OutputConfig output = config->output;
    Page *page = outline_page(
        engine, config,
        (PlanOutline){&file->plan, NULL, range, .for_people = output.format == FORMAT_TABLE});
    if (output.format != FORMAT_TABLE && !output.section)
        output.section = page->sections[0].name;
    const bool ok = write_page(page, &output, stdout, error);
    page_free(page);
    return ok;
}

static bool check_request(const Engine *engine, const Request *request, Error *error)
{
    for (size_t i = 0; i < request->levels.count; i++)
        if (slice_find(engine_slice(engine), request->levels.items[i], NULL) == NO_ID)
            return error_set(error, ERROR_USAGE, "there is no level '%s'",
                             request->levels.items[i]);
    if (request->limit)
        return request->levels.count || error_set(error, ERROR_USAGE, "--limit needs --level");
    return request->worst || request->keep_players || engine_targets(engine)->count ||
           error_set(error, ERROR_USAGE,
                     "no level has a target: give --target, --band or --pattern, or add a target "
                     "column to the levels table");
}

/* CSV holds one table, so the levels that were left alone are named beside it. */
static void warn_left_alone(const Proposals *proposals, const MoveModel *model)
{
    TextList warnings = {0};
    for (size_t i = 0; i < proposals->count; i++) {
        if (!propose_gave_up(proposals->items[i].status))
            continue;
        char *sentence = proposal_describe(&proposals->items[i], model);
        list_add(&warnings, "%s", sentence);
        free(sentence);
    }
    cli_warn(&warnings);
    list_free(&warnings);
}

static void warn_of_doubt(const Plan *listed, const MoveModel *model)
{
    TrustSummary trust = plan_trust(listed, model);
    cli_warn_of_doubt(&trust);
}

/* What a saved plan holds for the levels that were proposed a change. */
static void list_saved(Plan *listed, const Plan *saved, const Proposals *proposals,
                       const Slice *slice)
{
    for (size_t i = 0; i < proposals->count; i++) {
        const Change *change = plan_find(saved, slice_level_id(slice, proposals->items[i].version));
        if (change && proposals->items[i].status == PROPOSAL_CHANGE)
            plan_adopt(listed, change->level, change);
    }
}

/* A saved plan has one total, whichever command shows it. `saved` is NULL without --save. A
 * `remark` takes the place of the list of the levels that were left alone. */
static bool write_proposals(const Proposals *proposals, const char *remark, const Plan *saved,
                            const Engine *engine, const Config *config, Range range, Error *error)
{
    const MoveModel *model = engine_moves(engine);
    Plan listed = {0};
    if (saved)
        list_saved(&listed, saved, proposals, model->slice);
    else
        propose_keep_changes(&listed, model, proposals, config->request.note);
    const Plan *plan = saved ? saved : &listed;
    const Range span = !saved && config->tuning.range ? range : plan_range(plan, model->slice);
    Page *page = outline_page(engine, config,
                              (PlanOutline){plan, &listed, span, !saved,
                                            .for_people = config->output.format == FORMAT_TABLE});
    if (remark && *remark)
        page_text(page, STYLE_DIM, "%s", remark);
    else if (!remark)
        proposals_add_left_alone(page, proposals->items, proposals->count, model);
    const bool ok = write_page(page, &config->output, stdout, error);
    if (ok && config->output.format == FORMAT_CSV && !config->output.section)
        warn_left_alone(proposals, model);
    if (ok && config->output.format != FORMAT_TABLE)
        warn_of_doubt(&listed, model);
    page_free(page);
    plan_free(&listed);
    return ok;
}

static Proposals select_changes(const Engine *engine, const Config *config, Range range,
                                const Plan *saved, char **remark)
{
    const Request *request = &config->request;
    const Findings findings = {engine_moves(engine), engine_targets(engine),
                               engine_problems(engine)};
    const Selection selection = {
        range,          &request->levels,          request->worst,
        request->limit, config->tuning.max_change, list_has(&config->typed, "max-change")};
    if (!request->keep_players) {
        *remark = text_copy(
            request->worst ? "Problems that one level's limit cannot ease are passed over." : NULL);
        return propose_selection(findings, selection);
    }
    KeepSkipped skipped;
    const Proposals proposals = keep_players(findings, engine_journey(engine),
                                             keep_request(&config->tuning, range, saved), &skipped);
    *remark = keep_describe(engine_journey(engine), proposals.count, skipped);
    if (**remark && config->output.format == FORMAT_CSV)
        cli_warn(&(TextList){remark, 1, 1});
    return proposals;
}

static bool propose(Engine *engine, const Config *config, Error *error)
{
    const Request *request = &config->request;
    PlanFile *file = request->save ? engine_plan(engine, error) : NULL;
    Range range;
    if ((request->save && !file) ||
        !cli_need(engine, request->worst ? TASK_RANKING : TASK_PROBLEMS, error) ||
        (request->keep_players && !cli_need(engine, TASK_JOURNEY, error)) ||
        !check_request(engine, request, error) ||
        !range_parse(&range, engine_slice(engine), config->tuning.range, error))
        return false;
    const MoveModel *model = engine_moves(engine);
    char *remark = NULL;
    const Proposals proposals =
        select_changes(engine, config, range, file ? &file->plan : NULL, &remark);
    if (file) {
        TextList warnings = {0};
        proposals_warn(&proposals, &file->plan, model->slice, &warnings);
        cli_warn(&warnings);
        list_free(&warnings);
        propose_keep_changes(&file->plan, model, &proposals, request->note);
    }
    const bool ok = (!file || sync_plan(file, error)) &&
                    write_proposals(&proposals, remark, file ? &file->plan : NULL, engine, config,
                                    range, error);
    free(remark);
    free(proposals.items);
    return ok;
}

static bool run(Engine *engine, const Config *config, Error *error)
{
    const Request *request = &config->request;
    if (request->export + request->save + (request->remove != NULL) > 1)
        return error_set(error, ERROR_USAGE, "choose one of --save, --export and --remove");
    if (request->worst && (request->levels.count || config->tuning.range))
        return error_set(error, ERROR_USAGE,
                         "--worst chooses the levels, in place of --level and --range");
    if (request->keep_players && (request->worst || request->levels.count || request->limit ||
                                  request->export || request->remove))
        return error_set(
            error, ERROR_USAGE,
            "--keep-players chooses the levels and their limits; narrow it with --range");
    if (!request->keep_players &&
        (list_has(&config->typed, "changes") || list_has(&config->typed, "max-purchase-loss")))
        return error_set(error, ERROR_USAGE,
                         "--changes and --max-purchase-loss go with --keep-players");
    if (request->save && config->output.filter)
        return error_set(error, ERROR_USAGE,
                         "--filter only hides rows; choose what to save with --range or --level");
    if (request->remove)
        return remove_change(engine, request->remove, error);
    return request->export ? export_plan(engine, config, error) : propose(engine, config, error);
}

const Command command_plan = {
    .name = "plan",
    .usage = "[--target RATE] [--max-change N] [--range FIRST..LAST] [--save | --export] DATA",
    .summary = "propose the limits that meet the targets",
    .description =
        "Lists the changes with their forecasts and their total effect, and names the levels that "
        "it leaves alone. --worst takes the worst problems that a limit can ease, --keep-players "
        "the changes that keep the most players, and --level with --limit sets a limit by hand. "
        "--save keeps the changes in the plan file, --export writes that file's changes, and "
        "--remove takes a level's change out of it.",
    .groups = GROUPS_DATA | GROUP_TUNING | GROUP_OUTPUT,
    .options = "range level limit worst keep-players changes max-purchase-loss purchase-price "
               "booster-price note save export remove",
    .run = run,
};
