#include "tuning/propose.h"

#include <pwd.h>
#include <unistd.h>

#include "base/memory.h"

/* The widest intervals to act on: today's is that of some 65 attempts at a rate of one half. */
#define WIDEST_TODAY 0.2
#define WIDEST_PROPOSED 0.3

/* A target counts as reached within this, or within half of what the last move was worth. */
#define CLOSE_ENOUGH 0.02

/* Of the target: a step from just above it to just below is not worth a release. */
#define LEAST_GAIN 0.02

bool propose_gave_up(ProposalStatus status)
{
    return status != PROPOSAL_CHANGE && status != PROPOSAL_ON_TARGET &&
           status != PROPOSAL_NO_TARGET;
}

/* Steps from today's limit towards the target, keeping the closest. True if it got there. */
static bool approach(Proposal *best, const MoveModel *model, int max_change)
{
    const double wanted = best->target.rate;
    const int today = best->limit, direction = best->forecast.rate < wanted ? 1 : -1;
    double rate = best->forecast.rate, step = 0;
    for (int limit = today + direction; limit >= 1 && limit <= MAX_MOVES; limit += direction) {
        const Forecast forecast = moves_forecast(model, best->version, limit, SKILL_ALL);
        if (isnan(forecast.rate) || (max_change ? abs(limit - today) > max_change : forecast.far))
            break;
        if (fabs(forecast.rate - wanted) < fabs(best->forecast.rate - wanted)) {
            best->limit = limit;
            best->forecast = forecast;
        }
        step = fabs(forecast.rate - rate);
        rate = forecast.rate;
        if ((rate - wanted) * direction >= 0)
            return true;
    }
    const double slack = fmin(CLOSE_ENOUGH, wanted / 10);
    return fabs(target_miss(best->target, rate)) <= fmax(slack, step / 2);
}

static ProposalStatus judge(Proposal *proposal, const MoveModel *model, int max_change)
{
    const Version *version = &model->slice->versions[proposal->version];
    const Target target = proposal->target;
    const Forecast today = proposal->forecast;
    if (isnan(target.rate))
        return PROPOSAL_NO_TARGET;
    if (isnan(today.rate))
        return version->moves.attempt_count ? PROPOSAL_NO_MOVES : PROPOSAL_THIN;
    if (target_miss(target, today.rate) == 0 && today.high - today.low <= WIDEST_TODAY)
        return PROPOSAL_ON_TARGET;
    if ((version->moves.attempt_count && !version->moves.size) || (max_change && !version->limit))
        return PROPOSAL_NO_MOVES;

    const bool reached = approach(proposal, model, max_change);
    const Forecast then = proposal->forecast;
    if (today.high - today.low > WIDEST_TODAY)
        return PROPOSAL_THIN;
    if (live_versions(model->slice, proposal->version, ANY_LIMIT) > 1)
        return PROPOSAL_SPLIT;
    if (today.low <= target.high && target.low <= today.high)
        return PROPOSAL_ON_TARGET;
    if (!reached)
        return PROPOSAL_OUT_OF_REACH;
    if (then.high - then.low > WIDEST_PROPOSED)
        return PROPOSAL_THIN;
    const double gain = fabs(today.rate - target.rate) - fabs(then.rate - target.rate);
    return gain < LEAST_GAIN * target.rate ? PROPOSAL_ON_TARGET : PROPOSAL_CHANGE;
}

Proposal propose_limit(const MoveModel *model, uint32_t version, Target target, int max_change)
{
    Proposal proposal = {
        .version = version, .target = target, .limit = moves_limit(model, version)};
    proposal.forecast = moves_forecast(model, version, proposal.limit, SKILL_ALL);
    proposal.status = judge(&proposal, model, max_change);
    return proposal;
}

/* A spike with no target of its own aims at the levels around it. */
static bool propose_remedy(Proposal *proposal, Findings findings, const Problem *problem,
                           int max_change)
{
    const MoveModel *model = findings.model;
    const ProblemKind kind = problem->kind;
    if (kind != PROBLEM_TOO_HARD && kind != PROBLEM_TOO_EASY && kind != PROBLEM_SPIKE)
        return false;
    const Target around = {problem->expected, problem->expected, problem->expected};
    const Target target = kind == PROBLEM_SPIKE ? around : findings.targets->of[problem->version];
    *proposal = propose_limit(model, problem->version, target, max_change);
    if (kind == PROBLEM_SPIKE)
        proposal->target.low = proposal->target.high = NAN;
    if (proposal->status == PROPOSAL_OUT_OF_REACH &&
        proposal->limit != moves_limit(model, problem->version))
        proposal->status = PROPOSAL_CHANGE;
    return proposal->status == PROPOSAL_CHANGE;
}

bool propose_possible(const MoveModel *model, uint32_t version)
{
    const int today = moves_limit(model, version);
    return today > 0 &&
           moves_forecast(model, version, today > 1 ? today - 1 : 2, SKILL_ALL).basis != BASIS_NONE;
}

Proposal propose_for_problem(Findings findings, const Problem *problem, int max_change)
{
    const uint32_t version = problem->version;
    Proposal remedy = {version, PROPOSAL_NO_MOVES, .limit = moves_limit(findings.model, version)};
    if (!propose_possible(findings.model, version) ||
        propose_remedy(&remedy, findings, problem, max_change))
        return remedy;
    return propose_limit(findings.model, version, findings.targets->of[version], max_change);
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

static void select_each(Proposals *proposals, Findings findings, Selection selection)
{
    const Slice *slice = findings.model->slice;
    for (uint32_t i = 0; i < slice->live_count; i++) {
        const uint32_t version = slice->live[i];
        const char *id = slice_level_id(slice, version);
        if (!range_holds(selection.range, slice, version) ||
            slice_find(slice, id, NULL) != version ||
            (proposals->named && !list_has(selection.levels, id)))
            continue;
        const Target target = findings.targets->of[version];
        proposals->items[proposals->count++] =
            selection.limit ? (Proposal){version, PROPOSAL_CHANGE, target, .limit = selection.limit}
                            : propose_limit(findings.model, version, target, selection.max_change);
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

void propose_keep(Plan *plan, const MoveModel *model, const Proposal *proposals, size_t count,
                  const char *note)
{
    const struct passwd *user = getpwuid(getuid());
    char *players = plan_players(model->slice);
    Change *changes = NEW(Change, count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t version = proposals[i].version;
        const char *level = slice_level_id(model->slice, version);
        const Change *earlier = plan_find(plan, level);
        const int today = moves_limit(model, version);
        const Forecast then = moves_forecast(model, version, proposals[i].limit, SKILL_ALL);
        changes[i] = (Change){
            .level = text_copy(level),
            .old_limit =
                proposals[i].limit == today ? today : model->slice->versions[version].limit,
            .new_limit = proposals[i].limit,
            .old_rate = moves_forecast(model, version, today, SKILL_ALL).rate,
            .target = isnan(proposals[i].target.low) ? NAN : proposals[i].target.rate,
            .rate = then.rate,
            .low = then.low,
            .high = then.high,
            .date = calendar_now(),
            .author = user ? user->pw_name : NULL,
            .note = text_copy(note || !earlier ? note : earlier->note),
            .filter = players,
        };
    }
    plan_keep(plan, changes, count);
    for (size_t i = 0; i < count; i++) {
        free(changes[i].level);
        free(changes[i].note);
    }
    free(changes);
    free(players);
}
