#include "tuning/propose.h"

#include <stdlib.h>

/* The widest interval of today's rate to act on: that of some 65 attempts at a rate of one half. */
#define WIDEST_TODAY 0.2

/* Of the shift that a swap brings. Levels differ by about this much in how far skill counts. */
#define SHIFT_DOUBT 0.3

/* A target counts as reached within this, or within half of what the last move was worth. */
#define CLOSE_ENOUGH 0.02

/* Of the target: a step from just above it to just below is not worth a release. */
#define LEAST_GAIN 0.02

bool propose_gave_up(ProposalStatus status)
{
    return status != PROPOSAL_CHANGE && status != PROPOSAL_ON_TARGET &&
           status != PROPOSAL_NO_TARGET;
}

Forecast propose_forecast(const MoveModel *model, uint32_t version, int limit, double shift)
{
    Forecast forecast = moves_forecast(model, version, limit, SKILL_ALL);
    if (shift == 0 || !(forecast.rate > 0 && forecast.rate < 1))
        return forecast;
    const double odds = stats_logit(forecast.rate), doubt = Z_90 * SHIFT_DOUBT * shift;
    forecast.low = stats_logistic(odds + shift - hypot(odds - stats_logit(forecast.low), doubt));
    forecast.high = stats_logistic(odds + shift + hypot(stats_logit(forecast.high) - odds, doubt));
    forecast.rate = stats_logistic(odds + shift);
    return forecast;
}

bool propose_is_unreleased(const MoveModel *model, uint32_t version)
{
    const int limit = moves_limit(model, version);
    return limit && forecast_is_unreleased(moves_forecast(model, version, limit, SKILL_ALL));
}

/* Steps from today's limit towards the target, keeping the closest. True if it got there. */
static bool approach(Proposal *best, const MoveModel *model, int max_change)
{
    const double wanted = best->target.rate;
    const int today = best->limit, direction = best->forecast.rate < wanted ? 1 : -1;
    double rate = best->forecast.rate, step = 0;
    for (int limit = today + direction; limit >= 1 && limit <= MAX_MOVES; limit += direction) {
        const Forecast forecast = propose_forecast(model, best->version, limit, best->shift);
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
    if (isnan(today.rate))
        return version->moves.attempt_count ? PROPOSAL_NO_MOVES : PROPOSAL_THIN;
    if (target_miss(target, today.rate) == 0 && today.high - today.low <= WIDEST_TODAY)
        return PROPOSAL_ON_TARGET;
    const bool blind = version->moves.attempt_count && !version->moves.size &&
                       (model->slice->has.moves || !reaction_is_telling(&model->shipped.reaction));
    if (blind || (max_change && !version->limit))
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
    if (then.far)
        return PROPOSAL_THIN;
    const double gain = fabs(today.rate - target.rate) - fabs(then.rate - target.rate);
    return gain < LEAST_GAIN * target.rate ? PROPOSAL_ON_TARGET : PROPOSAL_CHANGE;
}

/* The least limit from `low` to `high` whose forecast reaches a rate; `high` if none does. */
static int first_to_reach(const MoveModel *model, uint32_t version, double shift, double rate,
                          int low, int high)
{
    while (low < high) {
        const int middle = low + (high - low) / 2;
        if (propose_forecast(model, version, middle, shift).rate >= rate)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* Some limit must be chosen before release, so the closest is proposed however wide its interval,
 * and the placeholder has no say in it. */
static ProposalStatus judge_unreleased(Proposal *proposal, const MoveModel *model, int max_change)
{
    const uint32_t version = proposal->version;
    const int listed = model->slice->versions[version].limit,
              reach = listed && max_change ? max_change : MAX_MOVES;
    const int low = MAX(listed - reach, 1), high = MIN(listed + reach, MAX_MOVES);
    const double wanted = proposal->target.rate;
    const int above = first_to_reach(model, version, proposal->shift, wanted, low, high),
              below = MAX(above - 1, low);
    const Forecast over = propose_forecast(model, version, above, proposal->shift),
                   under = propose_forecast(model, version, below, proposal->shift);
    const bool lower = fabs(under.rate - wanted) < fabs(over.rate - wanted);
    proposal->limit = lower ? below : above;
    proposal->forecast = lower ? under : over;
    const bool spanned = under.rate <= wanted && wanted <= over.rate;
    if (proposal->limit == MAX_MOVES ||
        (!spanned && fabs(target_miss(proposal->target, proposal->forecast.rate)) > CLOSE_ENOUGH))
        return PROPOSAL_OUT_OF_REACH;
    return proposal->limit == listed ? PROPOSAL_ON_TARGET : PROPOSAL_CHANGE;
}

Proposal propose_aim(const MoveModel *model, Proposal aim, int max_change)
{
    aim.limit = moves_limit(model, aim.version);
    aim.forecast = propose_forecast(model, aim.version, aim.limit, aim.shift);
    aim.status = isnan(aim.target.rate) ? PROPOSAL_NO_TARGET
                 : propose_is_unreleased(model, aim.version)
                     ? judge_unreleased(&aim, model, max_change)
                     : judge(&aim, model, max_change);
    return aim;
}

Proposal propose_limit(const MoveModel *model, uint32_t version, Target target, int max_change)
{
    return propose_aim(model, (Proposal){.version = version, .target = target}, max_change);
}

bool propose_possible(const MoveModel *model, uint32_t version)
{
    const int today = moves_limit(model, version);
    return today > 0 &&
           moves_forecast(model, version, today > 1 ? today - 1 : 2, SKILL_ALL).basis != BASIS_NONE;
}
