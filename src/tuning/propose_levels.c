/* The part of tuning/propose.h that chooses levels, and keeps their proposals in a plan. */
#include "tuning/propose.h"

#include "base/memory.h"
#include "tuning/plan_journey.h"

double propose_shift(Findings findings, uint32_t version)
{
    const uint32_t other =
        findings.plan ? plan_partner(findings.plan, findings.model->slice, version) : NO_ID;
    if (other == NO_ID || !findings.journey)
        return 0;
    const Version *versions = findings.model->slice->versions;
    Step step = limit_step(findings.model, version, moves_limit(findings.model, version));
    const Scenario here = {versions[version].position, 1, .steps = &step},
                   there = {versions[other].position, 1, .steps = &step};
    const double shift = stats_logit(scenario_rate(findings.journey, &there, 0)) -
                         stats_logit(scenario_rate(findings.journey, &here, 0));
    return isfinite(shift) ? shift : 0;
}

Proposal propose_start(Findings findings, uint32_t version)
{
    const uint32_t partner =
        findings.plan ? plan_partner(findings.plan, findings.model->slice, version) : NO_ID;
    return (Proposal){version, PROPOSAL_CHANGE,
                      findings.targets->of[partner == NO_ID ? version : partner],
                      .shift = propose_shift(findings, version)};
}

Proposal propose_within(const MoveModel *model, Proposal aim, Selection selection)
{
    const bool unbound = !selection.binds_unreleased && propose_is_unreleased(model, aim.version);
    return propose_aim(model, aim, unbound ? 0 : selection.max_change);
}

/* A spike with no target of its own aims at the levels around it. */
static bool propose_remedy(Proposal *proposal, Findings findings, const Problem *problem,
                           int max_change)
{
    const MoveModel *model = findings.model;
    const ProblemKind kind = problem->kind;
    if (kind != PROBLEM_TOO_HARD && kind != PROBLEM_TOO_EASY && kind != PROBLEM_SPIKE)
        return false;
    Proposal aim = propose_start(findings, problem->version);
    if (kind == PROBLEM_SPIKE)
        aim.target = (Target){problem->expected, problem->expected, problem->expected};
    *proposal = propose_aim(model, aim, max_change);
    if (kind == PROBLEM_SPIKE) {
        proposal->target.low = proposal->target.high = NAN;
        proposal->motive = MOTIVE_SPIKE;
    }
    if (proposal->status == PROPOSAL_OUT_OF_REACH &&
        proposal->limit != moves_limit(model, problem->version))
        proposal->status = PROPOSAL_CHANGE;
    return proposal->status == PROPOSAL_CHANGE;
}

Proposal propose_for_problem(Findings findings, const Problem *problem, int max_change)
{
    const uint32_t version = problem->version;
    Proposal remedy = {version, PROPOSAL_NO_MOVES, .limit = moves_limit(findings.model, version)};
    if (!propose_possible(findings.model, version) ||
        propose_remedy(&remedy, findings, problem, max_change))
        return remedy;
    return propose_aim(findings.model, propose_start(findings, version), max_change);
}

static void select_worst(Proposals *proposals, Findings findings, Selection selection)
{
    const Slice *slice = findings.model->slice;
    const size_t wanted = MIN((uint32_t)selection.worst, slice->live_count);
    for (size_t i = 0; i < findings.problems->count && proposals->count < wanted; i++) {
        const Problem *problem = &findings.problems->items[i];
        if (range_holds(selection.range, slice, problem->version))
            proposals->count += propose_remedy(&proposals->items[proposals->count], findings,
                                               problem, selection.max_change);
    }
}

static bool is_named(const TextList *levels, const char *id)
{
    for (size_t i = 0; i < levels->count; i++)
        if (plan_compare_levels(levels->items[i], id) == 0)
            return true;
    return false;
}

static void select_each(Proposals *proposals, Findings findings, Selection selection)
{
    const Slice *slice = findings.model->slice;
    progress_begin(selection.progress, "Finding limits", slice->live_count);
    for (uint32_t i = 0; i < slice->live_count && progress_advance(selection.progress, 1); i++) {
        const uint32_t version = slice->live[i];
        const char *id = slice_level_id(slice, version);
        if (!range_holds(selection.range, slice, version) ||
            slice_find(slice, id, NULL) != version ||
            (proposals->named && !is_named(selection.levels, id)))
            continue;
        Proposal aim = propose_start(findings, version);
        aim.limit = selection.limit;
        proposals->items[proposals->count++] =
            selection.limit ? aim : propose_within(findings.model, aim, selection);
    }
}

Proposals propose_selection(Findings findings, Selection selection)
{
    Proposals proposals = {NEW(Proposal, findings.model->slice->live_count),
                           .named = selection.levels && selection.levels->count};
    (selection.worst ? select_worst : select_each)(&proposals, findings, selection);
    return proposals;
}

size_t propose_keep_changes(Plan *plan, const MoveModel *model, const Proposals *proposals,
                            const char *note)
{
    Proposal *kept = NEW(Proposal, proposals->count);
    size_t count = 0;
    for (size_t i = 0; i < proposals->count; i++) {
        const Proposal *proposal = &proposals->items[i];
        if (proposal->status == PROPOSAL_CHANGE &&
            (proposals->named || !plan_waiting(plan, model->slice, proposal->version)))
            kept[count++] = *proposal;
    }
    propose_keep(plan, model, kept, count, note);
    free(kept);
    return count;
}

/* Of its texts it has only the level, for the caller to free. */
static Change change_of(const Proposal *proposal, const MoveModel *model)
{
    const uint32_t version = proposal->version;
    const int listed = model->slice->versions[version].limit, today = moves_limit(model, version);
    const bool first = !listed && propose_is_unreleased(model, version);
    const Forecast then = propose_forecast(model, version, proposal->limit, proposal->shift);
    return (Change){
        .level = text_copy(slice_level_id(model->slice, version)),
        .old_limit = proposal->limit == today && !first ? today : listed,
        .new_limit = proposal->limit,
        .old_rate = first ? NAN : moves_forecast(model, version, today, SKILL_ALL).rate,
        .target = isnan(proposal->target.low) ? NAN : proposal->target.rate,
        .rate = then.rate,
        .low = then.low,
        .high = then.high,
        .date = calendar_now(),
        .motive = proposal->motive,
    };
}

void propose_keep(Plan *plan, const MoveModel *model, const Proposal *proposals, size_t count,
                  const char *note)
{
    char *players = plan_players(model->slice), *author = plan_author();
    Change *changes = NEW(Change, count);
    for (size_t i = 0; i < count; i++) {
        changes[i] = change_of(&proposals[i], model);
        const Change *earlier = plan_find(plan, changes[i].level);
        changes[i].note = text_copy(note || !earlier ? note : earlier->note);
        changes[i].author = author;
        changes[i].filter = players;
    }
    plan_keep(plan, changes, count);
    for (size_t i = 0; i < count; i++) {
        free(changes[i].level);
        free(changes[i].note);
    }
    free(changes);
    free(players);
    free(author);
}
