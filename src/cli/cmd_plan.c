#include <string.h>

#include "cli/caveat.h"
#include "cli/command.h"
#include "cli/wait.h"
#include "render/write.h"
#include "report/journey/words.h"
#include "report/tuning/plan.h"
#include "report/tuning/proposals.h"
#include "report/tuning/swaps.h"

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
    if (!file)
        return false;
    TextList warnings = {0};
    swaps_warn_of_removal(&file->plan, level, &warnings);
    cli_warn(&warnings);
    list_free(&warnings);
    const bool dropped = plan_drop(&file->plan, level), unswapped = plan_unswap(&file->plan, level);
    if (!dropped && !unswapped)
        return error_set(error, ERROR_USAGE, "%s has no change for level '%s'", file->path, level);
    return sync_plan(file, error);
}

/* The journey has to read every row, so it is spared where only the table of changes is written. */
static bool wants_journey(const Config *config)
{
    const OutputConfig *output = &config->output;
    if (output->section)
        return !strstr("changes effect left_alone", output->section);
    return output->format == FORMAT_TABLE ||
           (output->format == FORMAT_JSON && !config->request.export);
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
        ((wants_journey(config) || file->plan.swaps.count) &&
         !cli_need(engine, TASK_JOURNEY, error)))
        return false;
    const MoveModel *model = engine_moves(engine);
    Range range = plan_range(&file->plan, model->slice);
    if (config->tuning.range && !range_parse(&range, model->slice, config->tuning.range, error))
        return false;
    TextList warnings = {0};
    if (config->output.format != FORMAT_TABLE)
        plan_warn(&file->plan, model->slice, &warnings);
    char *swaps = swaps_describe(&file->plan, model->slice);
    if (*swaps && config->output.format != FORMAT_TABLE && !config->output.section)
        list_add(&warnings, "%s A list of limits cannot show that: add --section swaps.", swaps);
    free(swaps);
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

static bool swaps_only(const Config *config)
{
    const Request *request = &config->request;
    return request->swap.count && !request->levels.count && !config->tuning.range &&
           !request->worst && !request->keep_players;
}

static bool check_request(const Engine *engine, const Config *config, Error *error)
{
    const Request *request = &config->request;
    for (size_t i = 0; i < request->levels.count; i++)
        if (slice_find(engine_slice(engine), request->levels.items[i], NULL) == NO_ID)
            return error_set(error, ERROR_USAGE, "there is no level '%s'",
                             request->levels.items[i]);
    if (request->limit)
        return request->levels.count || error_set(error, ERROR_USAGE, "--limit needs --level");
    return request->worst || request->keep_players || swaps_only(config) ||
           engine_targets(engine)->count ||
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

/* What a plan holds for the levels that were proposed a change. */
static void list_changes(Plan *listed, const Plan *plan, const Proposals *proposals,
                         const Slice *slice)
{
    for (size_t i = 0; i < proposals->count; i++) {
        const Change *change = plan_find(plan, slice_level_id(slice, proposals->items[i].version));
        if (change && proposals->items[i].status == PROPOSAL_CHANGE)
            plan_adopt(listed, change->level, change);
    }
}

/* A saved plan has one total, whichever command shows it. A `remark` takes the place of the list of
 * the levels that were left alone. */
static bool write_proposals(const Proposals *proposals, const char *remark, const Plan *plan,
                            const Engine *engine, const Config *config, Range range, Error *error)
{
    const MoveModel *model = engine_moves(engine);
    const bool saved = config->request.save;
    Plan listed = {0};
    list_changes(&listed, plan, proposals, model->slice);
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

static Proposals select_changes(Findings findings, const Config *config, Range range, char **remark)
{
    const Request *request = &config->request;
    if (swaps_only(config)) {
        *remark = text_copy("");
        return (Proposals){0};
    }
    const Selection selection = {range,
                                 &request->levels,
                                 request->worst,
                                 request->limit,
                                 config->tuning.max_change,
                                 list_has(&config->typed, "max-change"),
                                 NULL};
    if (!request->keep_players) {
        *remark = text_copy(
            request->worst ? "Problems that one level's limit cannot ease are passed over." : NULL);
        return propose_selection(findings, selection);
    }
    KeepSkipped skipped;
    const Proposals proposals = keep_players(
        findings, findings.journey, keep_request(&config->tuning, range, findings.plan), &skipped);
    *remark = keep_describe(findings.journey, proposals.count, skipped);
    if (**remark && config->output.format == FORMAT_CSV)
        cli_warn(&(TextList){remark, 1, 1});
    return proposals;
}

static bool make_swaps(Plan *plan, Findings findings, const Request *request, Error *error)
{
    const TextList *ids = &request->swap;
    if (ids->count % 2)
        return error_set(error, ERROR_USAGE, "--swap takes two levels, such as 17,20");
    for (size_t i = 0; i < ids->count; i++)
        for (size_t j = 0; j < i - i % 2; j++)
            if (!plan_compare_levels(ids->items[i], ids->items[j]))
                return error_set(error, ERROR_USAGE, "--swap: level %s can be in only one swap",
                                 ids->items[i]);
    for (size_t i = 0; i < ids->count; i += 2)
        if (!swaps_make(plan, findings, ids->items[i], ids->items[i + 1], request->note, error))
            return false;
    return true;
}

/* Proposes into `plan`, which is the file's own if there is a `file` to save. */
static bool propose_into(Plan *plan, PlanFile *file, Engine *engine, const Config *config,
                         Error *error)
{
    const Request *request = &config->request;
    const bool journey = wants_journey(config) || request->worst || request->keep_players ||
                         request->swap.count || plan->swaps.count;
    Range range;
    if (!cli_need(engine, TASK_PROBLEMS, error) || !check_request(engine, config, error) ||
        !range_parse(&range, engine_slice(engine), config->tuning.range, error) ||
        (journey && !cli_need(engine, TASK_RANKING, error)))
        return false;
    const Findings findings = {engine_moves(engine), engine_targets(engine),
                               engine_problems(engine), plan, engine_journey(engine)};
    if (!make_swaps(plan, findings, request, error))
        return false;
    char *remark = NULL;
    const Proposals proposals = select_changes(findings, config, range, &remark);
    TextList warnings = {0};
    proposals_warn(&proposals, plan, findings.model->slice, &warnings);
    cli_warn(&warnings);
    list_free(&warnings);
    propose_keep_changes(plan, findings.model, &proposals, request->note);
    const bool ok = (!file || sync_plan(file, error)) &&
                    write_proposals(&proposals, remark, plan, engine, config, range, error);
    free(remark);
    free(proposals.items);
    return ok;
}

/* Without --save the plan file has no say, but for its swaps: those decide who meets a level. */
static bool propose(Engine *engine, const Config *config, Error *error)
{
    PlanFile *file = engine_plan(engine, error);
    if (config->request.save)
        return file && propose_into(&file->plan, file, engine, config, error);
    Plan draft = plan_copy(&(Plan){.swaps = file ? file->plan.swaps : (Swaps){0}});
    const bool ok = propose_into(&draft, NULL, engine, config, error);
    plan_free(&draft);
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
    if ((request->export || request->remove) && request->swap.count)
        return error_set(error, ERROR_USAGE,
                         "--export and --remove propose nothing; add a swap with --save");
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
        "--swap has two levels trade places. "
        "--save keeps the changes in the plan file, --export writes that file's changes, and "
        "--remove takes a level's change out of it.",
    .groups = GROUPS_DATA | GROUP_TUNING | GROUP_OUTPUT,
    .options = "range level limit swap worst keep-players changes max-purchase-loss purchase-price "
               "booster-price note save export remove",
    .run = run,
};
