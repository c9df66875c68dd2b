#include "tuning/propose.h"

#include <pwd.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"

/* The widest intervals to act on: today's is that of some 65 attempts at a rate of one half. */
#define WIDEST_TODAY 0.2
#define WIDEST_PROPOSED 0.3

/* A target counts as reached within this, or within half of what the last move was worth. */
#define CLOSE_ENOUGH 0.02

/* Of the target: a step from just above it to just below is not worth a release. */
#define LEAST_GAIN 0.02

bool propose_gave_up(Verdict verdict)
{
    return verdict != VERDICT_CHANGE && verdict != VERDICT_ON_TARGET &&
           verdict != VERDICT_NO_TARGET;
}

const char *propose_verdict_name(Verdict verdict)
{
    static const char *const NAMES[] = {
        [VERDICT_CHANGE] = "change",
        [VERDICT_ON_TARGET] = "on target",
        [VERDICT_OUT_OF_REACH] = "out of reach",
        [VERDICT_THIN] = "too little data",
        [VERDICT_SPLIT] = "several versions live",
        [VERDICT_NO_MOVES] = "no moves or no limit",
        [VERDICT_NO_TARGET] = "no target",
    };
    return NAMES[verdict];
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

static Verdict judge(Proposal *proposal, const MoveModel *model, int max_change)
{
    const Version *version = &model->slice->versions[proposal->version];
    const Target target = proposal->target;
    const Forecast today = proposal->forecast;
    if (isnan(target.rate))
        return VERDICT_NO_TARGET;
    if (isnan(today.rate))
        return version->moves.attempt_count ? VERDICT_NO_MOVES : VERDICT_THIN;
    if (target_miss(target, today.rate) == 0 && today.high - today.low <= WIDEST_TODAY)
        return VERDICT_ON_TARGET;
    if ((version->moves.attempt_count && !version->moves.size) || (max_change && !version->limit))
        return VERDICT_NO_MOVES;

    const bool reached = approach(proposal, model, max_change);
    const Forecast then = proposal->forecast;
    if (today.high - today.low > WIDEST_TODAY)
        return VERDICT_THIN;
    if (live_versions(model->slice, proposal->version, ANY_LIMIT) > 1)
        return VERDICT_SPLIT;
    if (today.low <= target.high && target.low <= today.high)
        return VERDICT_ON_TARGET;
    if (!reached)
        return VERDICT_OUT_OF_REACH;
    if (then.high - then.low > WIDEST_PROPOSED)
        return VERDICT_THIN;
    const double gain = fabs(today.rate - target.rate) - fabs(then.rate - target.rate);
    return gain < LEAST_GAIN * target.rate ? VERDICT_ON_TARGET : VERDICT_CHANGE;
}

Proposal propose_limit(const MoveModel *model, uint32_t version, Target target, int max_change)
{
    Proposal proposal = {
        .version = version, .target = target, .limit = moves_limit(model, version)};
    proposal.forecast = moves_forecast(model, version, proposal.limit, SKILL_ALL);
    proposal.verdict = judge(&proposal, model, max_change);
    return proposal;
}

/* A spike with no target of its own aims at the levels around it. */
static bool propose_remedy(Proposal *proposal, const MoveModel *model, const Targets *targets,
                           const Problem *problem, int max_change)
{
    const ProblemKind kind = problem->kind;
    if (kind != PROBLEM_TOO_HARD && kind != PROBLEM_TOO_EASY && kind != PROBLEM_SPIKE)
        return false;
    const Target around = {problem->expected, problem->expected, problem->expected};
    const Target target = kind == PROBLEM_SPIKE ? around : targets->of[problem->version];
    *proposal = propose_limit(model, problem->version, target, max_change);
    if (kind == PROBLEM_SPIKE)
        proposal->target.low = proposal->target.high = NAN;
    if (proposal->verdict == VERDICT_OUT_OF_REACH &&
        proposal->limit != moves_limit(model, problem->version))
        proposal->verdict = VERDICT_CHANGE;
    return proposal->verdict == VERDICT_CHANGE;
}

size_t propose_worst(const MoveModel *model, const Targets *targets, const Problems *problems,
                     int max_change, Proposal *proposals, size_t wanted)
{
    size_t count = 0;
    for (size_t i = 0; i < problems->count && count < wanted; i++)
        count += propose_remedy(&proposals[count], model, targets, &problems->items[i], max_change);
    return count;
}

/* The slice's filter without its dates, since a forecast is meant for other days. */
static char *describe_players(const Slice *slice)
{
    Filter filter = slice->filter;
    filter.since = filter.until = TIME_NONE;
    filter.churn_days = FILTER_DEFAULT.churn_days;
    filter.unit = FILTER_DEFAULT.unit;
    return filter_describe(&filter);
}

bool plan_same_players(const Change *change, const Slice *slice)
{
    char *players = describe_players(slice);
    const bool same = strcmp(change->filter ? change->filter : "", players) == 0;
    free(players);
    return same;
}

void propose_keep(Plan *plan, const MoveModel *model, const Proposal *proposals, size_t count,
                  const char *note)
{
    const struct passwd *user = getpwuid(getuid());
    char *players = describe_players(model->slice);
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

static Time first_played(const Slice *slice, uint32_t level, int limit)
{
    Time first = TIME_NONE;
    for (uint32_t v = slice->newest[level]; v != NO_ID; v = slice->versions[v].previous)
        if (slice->versions[v].limit == limit)
            first = time_earlier(first, slice->versions[v].first_time);
    return first;
}

/* A trial that ended before the plan was made is not the plan's. Data that stops short of the
 * plan's date cannot vouch for that date, and then the safe course is to count the trial. */
uint32_t plan_rolled_back(const Change *change, const Slice *slice)
{
    const uint32_t live = slice_find(slice, change->level, NULL);
    if (live == NO_ID || !live_versions(slice, live, change->old_limit) ||
        live_versions(slice, live, change->new_limit))
        return NO_ID;
    const uint32_t level = slice->versions[live].level;
    const Time began = first_played(slice, level, change->old_limit);
    const Time planned = change->date <= slice->last_time ? change->date : TIME_NONE;
    for (uint32_t v = slice->newest[level]; v != NO_ID; v = slice->versions[v].previous) {
        const Version *trial = &slice->versions[v];
        if (trial->limit == change->new_limit && trial->all_attempts > HANDFUL &&
            trial->first_time > began && trial->last_time >= planned)
            return v;
    }
    return NO_ID;
}

ChangeState plan_change_state(const Change *change, const Slice *slice)
{
    const uint32_t version = slice_find(slice, change->level, NULL);
    if (version == NO_ID)
        return CHANGE_UNKNOWN;
    if (live_versions(slice, version, change->old_limit))
        return plan_rolled_back(change, slice) == NO_ID ? CHANGE_PENDING : CHANGE_ROLLED_BACK;
    return live_versions(slice, version, change->new_limit) ? CHANGE_SHIPPED : CHANGE_STALE;
}

static void warn_of_rollback(const Change *change, const Slice *slice, TextList *warnings)
{
    const Version *trial = &slice->versions[plan_rolled_back(change, slice)];
    list_add(warnings,
             "Level %s had %d %s from %s to %s, and was rolled back to %d. This change would "
             "ship it again.",
             change->level, change->new_limit, slice_unit_name(slice),
             calendar_format_date(trial->first_time).text,
             calendar_format_date(trial->last_time).text, change->old_limit);
}

void plan_warn(const Plan *plan, const Slice *slice, TextList *warnings)
{
    for (size_t i = 0; i < plan->count; i++) {
        const Change *change = &plan->changes[i];
        const ChangeState standing = plan_change_state(change, slice);
        if (standing == CHANGE_UNKNOWN)
            list_add(warnings, "Level %s is in the plan but not in the data.", change->level);
        else if (standing == CHANGE_ROLLED_BACK)
            warn_of_rollback(change, slice, warnings);
        else if (standing == CHANGE_STALE)
            list_add(warnings,
                     "Level %s was planned from %d to %d %s, but its live limit is now %d.",
                     change->level, change->old_limit, change->new_limit, slice_unit_name(slice),
                     slice->versions[slice_find(slice, change->level, NULL)].limit);
        else if (*change->filter && !plan_same_players(change, slice))
            list_add(warnings,
                     "Level %s was planned under the filter %s: its rates are not everyone's.",
                     change->level, change->filter);
    }
}

Forecast plan_forecast(const Plan *plan, const MoveModel *model, uint32_t version)
{
    const Change *change = plan_find(plan, slice_level_id(model->slice, version));
    const int limit = change ? change->new_limit : moves_limit(model, version);
    return moves_forecast(model, version, limit, SKILL_ALL);
}

Effect plan_effect(const Plan *plan, const MoveModel *model, Range range)
{
    const Slice *slice = model->slice;
    Effect effect = {0};
    for (uint32_t i = 0; i < slice->live_count; i++) {
        const uint32_t version = slice->live[i];
        if (!range_holds(range, slice, version) ||
            slice_find(slice, slice_level_id(slice, version), NULL) != version)
            continue;
        const double today =
            moves_forecast(model, version, moves_limit(model, version), SKILL_ALL).rate;
        const Forecast then = plan_forecast(plan, model, version);
        const bool changed = then.rate != today;
        const bool played = slice->versions[version].moves.attempt_count > 0;
        if (!(today > 0 && then.rate > 0) || !(played || changed))
            continue;
        effect.first = effect.levels++ ? effect.first : version;
        effect.last = version;
        effect.changed += changed;
        effect.today += 1 / today;
        effect.planned += 1 / then.rate;
        effect.interval.low += 1 / (changed ? then.high : today);
        effect.interval.high += 1 / (changed ? then.low : today);
    }
    return effect;
}
