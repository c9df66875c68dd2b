#include <unistd.h>

#include "cli/command.h"
#include "cli/wait.h"
#include "render/write.h"
#include "report/journey/funnel.h"
#include "report/journey/totals.h"
#include "report/tuning/plan.h"

static bool write_journey(const PlanJourney *result, const Config *config, Error *error)
{
    const bool tidy = config->output.format == FORMAT_TABLE;
    Page *page = config->request.total ? totals_page(result, tidy) : funnel_page(result, tidy);
    const bool ok = write_page(page, &config->output, stdout, error);
    page_free(page);
    return ok;
}

static bool run(Engine *engine, const Config *config, Error *error)
{
    if (list_has(&config->typed, "plan") && access(config->tuning.plan, F_OK) != 0)
        return error_system(error, config->tuning.plan);
    const PlanFile *file = engine_plan(engine, error);
    if (!file || !cli_need(engine, TASK_MOVES, error))
        return false;
    Range range;
    if (!range_parse(&range, engine_slice(engine), config->tuning.range, error) ||
        !cli_need(engine, TASK_JOURNEY, error))
        return false;
    const Journey *journey = engine_journey(engine);
    if (range.last == RANGE_ALL.last && range.first < journey->length)
        range.last = plan_journey_range(&file->plan, journey).last;
    PlanJourney result =
        plan_journey(&file->plan, engine_moves(engine), journey, range, config->tuning.prices);
    TextList warnings = {0};
    plan_warn(&file->plan, journey->slice, &warnings);
    if (config->output.format == FORMAT_CSV)
        totals_add_notes(&result, true, &warnings);
    cli_warn(&warnings);
    list_free(&warnings);
    const bool ok = write_journey(&result, config, error);
    plan_journey_free(&result);
    return ok;
}

const Command command_journey = {
    .name = "journey",
    .usage = "[--range FIRST..LAST] [--plan FILE] [--total] DATA",
    .summary = "show where players leave and buy, and what the plan does to that",
    .description = "Follows new players level by level: how many reach and pass each, and their "
                   "attempts, purchases "
                   "and boosters, beside what is usual on levels as hard. With a plan, the figures "
                   "are for the game "
                   "once it has shipped, and --total gives the change in each with its interval.",
    .groups = GROUPS_DATA | GROUP_OUTPUT,
    .options = "range plan total purchase-price booster-price",
    .run = run,
};
