#include "journey/prospect.h"

#include "base/stats.h"
#include "journey/kinds.h"

/* A player's kinds, and the same again for as long as they have bought nothing. */
typedef struct {
    Crowd all;
    double unpaid[KINDS];
    double bought;
} Fate;

/* Scales the level's odds so that this player's are as given. */
static void take_failing(const JourneyModel *model, const Crowd *crowd, double failing,
                         double *rate)
{
    double weakness = 0;
    for (int kind = 0; kind < KINDS; kind++)
        weakness += crowd->share[kind] * model->factor[EVENT_FAIL][kind];
    rate[EVENT_FAIL] = failing / fmax(1 - failing, 0.001) * crowd_size(crowd) / weakness;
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

Prospect journey_prospect(const Journey *journey, const Visit *visits, size_t count,
                          uint32_t levels, const double *failing)
{
    const JourneyModel *model = journey->model;
    const uint32_t first =
        count ? journey->slice->versions[visits[count - 1].version].position + visits[count - 1].won
              : 0;
    Fate fate = {.all = *chain_crowd(journey, first)};
    float chances[KINDS];
    kinds_of_player(journey, visits, count, chances);
    for (int kind = 0; kind < KINDS; kind++)
        fate.unpaid[kind] = fate.all.share[kind] = chances[kind];
    uint32_t played = 0;
    for (; played < levels && first + played < journey->length; played++) {
        const Step step = {journey->path[first + played], NAN, NAN, NAN};
        double rate[EVENT_COUNT];
        if (!chain_rates(journey, &model->response, step, first + played, &fate.all.recent, rate))
            continue;
        if (failing && !isnan(failing[played]))
            take_failing(model, &fate.all, failing[played], rate);
        if (first + played + 1 == journey->length)
            rate[EVENT_STOP] = 0;
        pass_level(model, &fate, rate);
    }
    return (Prospect){played && journey_sees_leaving(journey) ? fmax(1 - crowd_size(&fate.all), 0)
                                                              : NAN,
                      played && journey->has_purchases ? fate.bought : NAN, played};
}
