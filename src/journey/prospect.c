#include "journey/prospect.h"

#include "base/memory.h"
#include "journey/player_kinds.h"

bool player_state_at(PlayerState *state, const Journey *journey, const Pauses *pauses,
                     const Attempt *attempts, size_t count, Time now)
{
    const Slice *slice = journey->slice;
    const Time seen = attempts[count - 1].time;
    const Attempt *last = &attempts[count - 1];
    while (last > attempts && last->replay)
        last--;
    const bool won = last->replay || last->outcome == OUTCOME_WIN;
    *state = (PlayerState){.last = {.version = last->version, .fails = !won, .won = won},
                           .next = slice->versions[last->version].position + won,
                           .pausing = 1};
    if (state->next >= journey->length ||
        (pauses && (seen == TIME_NONE || seen <= now - slice->filter.churn_days * TIME_DAY)))
        return false;
    if (pauses)
        state->pausing = pauses_chance(pauses, attempts, count, now);
    state->visits = NEW(Visit, count);
    state->count = visits_of(attempts, count, TIME_NONE, state->visits);
    return true;
}

/* A player's kinds, and the same again for as long as they have bought nothing. */
typedef struct {
    Crowd all;
    double unpaid[KINDS];
    double bought;
    double weakness; /* the mean log of their kinds' factors for failing */
} Fate;

static Fate fate_of(const Journey *journey, const PlayerState *state)
{
    Fate fate = {.all = *chain_crowd(journey, state->next)};
    float chances[KINDS];
    kinds_of_player(journey, state->visits, state->count, chances);
    for (int kind = 0; kind < KINDS; kind++) {
        fate.unpaid[kind] = fate.all.share[kind] = chances[kind];
        fate.weakness += chances[kind] * log(journey->model->factor[EVENT_FAIL][kind]);
    }
    return fate;
}

/* By Bayes' rule: whoever left at their last attempt is silent for certain. */
static double chance_gone(const JourneyModel *model, const Fate *fate, const PlayerState *state)
{
    const Event event = state->last.won ? EVENT_STOP : EVENT_GIVE_UP;
    double hazard = 0;
    for (int kind = 0; kind < KINDS; kind++)
        hazard += fate->all.share[kind] * model->factor[event][kind] * fate->all.impatience[kind];
    hazard = fmin(hazard * model->levels[state->last.version].rate[event], 1);
    return hazard / (hazard + (1 - hazard) * state->pausing);
}

/* Failures are geometric, so the chance of at least one purchase is mean / (1 + mean). */
static void pass_level(const JourneyModel *model, Fate *fate, const double *rate)
{
    for (int kind = 0; kind < KINDS; kind++) {
        const Passage one = chain_passage(model, kind, rate, fate->all.impatience[kind], 0);
        const double mean = one.fails * rate[EVENT_PURCHASE] * model->factor[EVENT_PURCHASE][kind];
        fate->bought += fate->unpaid[kind] * mean / (1 + mean);
        fate->unpaid[kind] *= one.stays / (1 + mean);
    }
    chain_pass(model, &model->response, rate, &fate->all);
}

Prospect prospect_of(const Journey *journey, const PlayerState *state, uint32_t levels,
                     const Factors *factors, uint32_t player)
{
    const JourneyModel *model = journey->model;
    const TypicalPlayer own = factors ? factors_typical(factors, &player, 1) : (TypicalPlayer){0};
    const bool leaving = journey_sees_leaving(journey);
    Fate fate = fate_of(journey, state);
    const double gone = leaving ? chance_gone(model, &fate, state) : 0;
    levels = MIN(levels, journey->length - state->next);
    for (uint32_t position = state->next; position < state->next + levels; position++) {
        const Step step = {journey->path[position], NAN, NAN, NAN};
        double rate[EVENT_COUNT];
        if (!chain_rates(journey, &model->response, step, position, &fate.all.recent, rate))
            continue;
        if (factors && factors->levels.observed[step.version])
            rate[EVENT_FAIL] = exp(factors_log_odds(factors, step.version, &own) - fate.weakness);
        if (position + 1 == journey->length)
            rate[EVENT_STOP] = 0;
        pass_level(model, &fate, rate);
    }
    return (Prospect){leaving ? (float)fmax(1 - (1 - gone) * crowd_size(&fate.all), 0) : NAN,
                      leaving ? (float)gone : NAN,
                      journey->has_purchases ? (float)((1 - gone) * fate.bought) : NAN, levels};
}
