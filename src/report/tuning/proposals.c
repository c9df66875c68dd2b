#include "report/tuning/proposals.h"
#include "report/data/summary_notes.h"

#include "report/moves/forecast_words.h"
#include "report/tuning/change_columns.h"

const char *proposal_status_name(ProposalStatus status)
{
    static const char *const NAMES[] = {
        [PROPOSAL_CHANGE] = "change",
        [PROPOSAL_ON_TARGET] = "on target",
        [PROPOSAL_OUT_OF_REACH] = "out of reach",
        [PROPOSAL_THIN] = "too little data",
        [PROPOSAL_SPLIT] = "several versions live",
        [PROPOSAL_NO_MOVES] = "no moves or no limit",
        [PROPOSAL_NO_TARGET] = "no target",
    };
    return NAMES[status];
}

Label proposal_source(const MoveModel *model, uint32_t version)
{
    const Forecast forecast =
        moves_forecast(model, version, moves_limit(model, version), SKILL_ALL);
    return forecast_basis_name((Forecast){.basis = forecast.basis});
}

void proposals_warn(const Proposals *proposals, const Plan *plan, const Slice *slice,
                    TextList *warnings)
{
    for (size_t i = 0; i < proposals->count; i++) {
        const Proposal *proposal = &proposals->items[i];
        const Change *earlier = plan_waiting(plan, slice, proposal->version);
        if (proposal->status == PROPOSAL_CHANGE && earlier && earlier->new_limit != proposal->limit)
            list_add(warnings, "Level %s was already planned at %d%s%s; %s %d.", earlier->level,
                     earlier->new_limit, *earlier->author ? " by " : "", earlier->author,
                     proposals->named ? "it is now" : "name it with --level to make it",
                     proposal->limit);
    }
}

char *proposal_describe(const Proposal *proposal, const MoveModel *model)
{
    const char *level = slice_level_id(model->slice, proposal->version);
    const char *unit = slice_unit_name(model->slice);
    const Label target = target_describe(proposal->target),
                rate = text_percent(proposal->forecast.rate);
    if (isnan(proposal->target.low) && !isnan(proposal->target.rate))
        return text_format("Level %s comes closest to the levels around it (%s) with %d %s: %s.",
                           level, target.text, proposal->limit, unit, rate.text);
    if (proposal->status == PROPOSAL_CHANGE && propose_is_unreleased(model, proposal->version))
        return text_format(
            "Level %s comes closest to its target of %s with %d %s: %s (%.0f–%.0f), %s.", level,
            target.text, proposal->limit, unit, rate.text, 100 * proposal->forecast.low,
            100 * proposal->forecast.high, proposal_source(model, proposal->version).text);
    switch (proposal->status) {
    case PROPOSAL_CHANGE:
        return text_format("Level %s comes closest to its target of %s with %d %s: %s.", level,
                           target.text, proposal->limit, unit, rate.text);
    case PROPOSAL_ON_TARGET:
        return text_format("Level %s is as close to its target of %s as a limit can bring it.",
                           level, target.text);
    case PROPOSAL_OUT_OF_REACH:
        return text_format("Level %s cannot reach %s: the nearest is %s, with %d %s.", level,
                           target.text, rate.text, proposal->limit, unit);
    case PROPOSAL_THIN:
        return text_format("Level %s has too little data to choose a limit.", level);
    case PROPOSAL_SPLIT:
        return text_format(
            "Level %s has several versions live (an A/B test?): set its limit by hand.", level);
    case PROPOSAL_NO_MOVES:
        return model->slice->versions[proposal->version].moves.size
                   ? text_format("Level %s has no limit to change.", level)
                   : text_format("Level %s has no moves_used recorded.", level);
    default:
        return text_format("Level %s has no target.", level);
    }
}

/* Those that the table of levels left alone does not hold. */
static void add_others(Page *page, const Proposal *proposals, size_t count, const Slice *slice)
{
    enum { MOST_NAMED = 8 };
    int64_t on_target = 0, untargeted = 0;
    Buffer names = {0};
    for (size_t i = 0; i < count; i++) {
        on_target += proposals[i].status == PROPOSAL_ON_TARGET;
        if (proposals[i].status == PROPOSAL_NO_TARGET && untargeted++ < MOST_NAMED)
            buffer_printf(&names, "%s%s", names.length ? ", " : "",
                          slice_level_id(slice, proposals[i].version));
    }
    if (on_target)
        page_text(page, STYLE_PLAIN, "On target: %s.", text_counted(on_target, "level").text);
    if (untargeted)
        page_text(page, STYLE_WARNING, "No target: %s (%s%s). Give --target to plan them.",
                  text_counted(untargeted, "level").text, buffer_text(&names),
                  untargeted > MOST_NAMED ? ", …" : "");
    buffer_free(&names);
}

void proposals_add_left_alone(Page *page, const Proposal *proposals, size_t count,
                              const MoveModel *model)
{
    static const Column COLUMNS[] = {
        {"level", "level", "the level's id", .kind = KIND_ID},
        {"move_limit", "limit", "today's limit", .kind = KIND_COUNT},
        {"completion_rate", "win%", "today's completion rate", .kind = KIND_RATE},
        {"target", "target", "the completion rate that is wanted", .kind = KIND_RATE},
        {"nearest_rate", "nearest", "the closest to it within reach", .kind = KIND_RATE},
        {"nearest_limit", "at limit", "the limit that gives it", .kind = KIND_COUNT},
        {"reason", "why", "why it is left alone", .kind = KIND_TEXT},
    };
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    for (const Proposal *proposal = proposals; proposal < proposals + count; proposal++) {
        const ProposalStatus status = proposal->status;
        if (!propose_gave_up(status))
            continue;
        const bool forecast = status != PROPOSAL_NO_MOVES && !isnan(proposal->forecast.rate);
        TABLE_ADD(table, value_text(slice_level_id(model->slice, proposal->version)),
                  value_limit(model->slice->versions[proposal->version].limit),
                  value_number(slice_rate(model->slice, proposal->version)),
                  value_number(proposal->target.rate),
                  value_number(forecast ? proposal->forecast.rate : NAN),
                  value_limit(forecast ? proposal->limit : 0),
                  value_text(proposal_status_name(status)));
    }
    page_section(page, "left_alone", "Left alone");
    if (!moves_can_forecast(model))
        page_text(page, STYLE_WARNING, "%s", no_forecast_reason(model->slice));
    size_t changes = 0;
    for (size_t i = 0; i < count; i++)
        changes += proposals[i].status == PROPOSAL_CHANGE;
    if (changes == count)
        page_text(page, STYLE_DIM, "None.");
    page_table(page, table);
    add_others(page, proposals, count, model->slice);
}
