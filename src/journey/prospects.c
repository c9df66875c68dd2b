#include "journey/prospects.h"

#include "base/memory.h"
#include "data/counts/churn.h"

typedef struct {
    HistoryVisitor visitor;
    const Journey *journey;
    const Pauses *pauses;
    const Factors *factors;
    Prospects *prospects;
} Walk;

bool prospects_are_possible(const Slice *slice)
{
    return slice->has.histories && slice->ordered &&
           (slice->has.extra_moves || churn_is_known(slice));
}

static void foresee_player(HistoryVisitor *self, uint32_t player, const Attempt *attempts,
                           size_t count)
{
    const Walk *walk = (Walk *)self;
    const Slice *slice = walk->journey->slice;
    const Time now = walk->pauses ? churn_deadline(slice) + slice->filter.churn_days * TIME_DAY : 0;
    PlayerState state;
    if (!player_state_at(&state, walk->journey, walk->pauses, attempts, count, now))
        return;
    walk->prospects->players[player] =
        prospect_of(walk->journey, &state, walk->prospects->ahead, walk->factors, player);
    free(state.visits);
}

static bool foresee_all(Walk walk, const Model *model, const Training *training, Progress *progress,
                        Error *error)
{
    const Slice *slice = walk.journey->slice;
    Pauses pauses;
    walk.pauses = walk.prospects->has_leaving ? &pauses : NULL;
    if (walk.pauses && !pauses_measure(&pauses, slice, churn_deadline(slice), 0, progress, error))
        return false;
    Factors *factors = NULL;
    if (model_has_factors(model->options.kind) &&
        !(walk.factors = factors = factors_build(model, training, progress, error)))
        return false;
    const bool walked = slice_walk(slice, &walk.visitor, progress, error);
    factors_free(factors);
    return walked;
}

Prospects *prospects_build(const Journey *journey, const Model *model, const Training *training,
                           uint32_t ahead, Progress *progress, Error *error)
{
    const uint32_t count = training->pairs->player_count;
    const bool possible = prospects_are_possible(journey->slice);
    Prospects *prospects = NEW(Prospects, 1);
    *prospects = (Prospects){ahead, possible && journey_sees_leaving(journey),
                             possible && journey->has_purchases, NEW(Prospect, count)};
    for (uint32_t p = 0; p < count; p++)
        prospects->players[p] = (Prospect){NAN, NAN, NAN, 0};
    const Walk walk = {{foresee_player}, journey, .prospects = prospects};
    if (!possible || foresee_all(walk, model, training, progress, error))
        return prospects;
    prospects_free(prospects);
    return NULL;
}

void prospects_free(Prospects *prospects)
{
    if (prospects)
        free(prospects->players);
    free(prospects);
}
