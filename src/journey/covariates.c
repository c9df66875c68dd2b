#include "journey/covariates.h"

#include <gsl/gsl_cdf.h>

#include "base/memory.h"
#include "base/stats.h"

enum { SHIPPED_PLAYERS = 100 }; /* on each side of a change, for it to count as evidence */

static void find_strains(const Journey *journey, const Events *events,
                         PlayerMix (*mixes)[EVENT_COUNT])
{
    const Slice *slice = journey->slice;
    double recent = 0, next = 0;
    for (uint32_t v = 0; v < slice->version_count; v++) {
        LevelRates *level = &journey->model->levels[v];
        const uint32_t position = slice->versions[v].position;
        const double rate = slice_rate(slice, v);
        if (v && position != slice->versions[v - 1].position)
            recent = next;
        level->played = !isnan(rate) && position < journey->length &&
                        events->levels[v].chances[EVENT_BOOSTER] > 0;
        level->weakness = mixes[v][EVENT_FAIL].factor;
        level->strain[STRAIN_RECENT] = recent;
        const double after =
            chain_strain(level->played ? chain_difficulty(journey, v, rate) : 0, level->strain);
        if (v == journey->path[position] && level->played)
            next = after;
    }
}

/* Where those still playing count as lost, a newer version would always seem to lose more. */
static void find_shipped(Journey *journey, const LevelEvents *events, Covariates *covariates)
{
    const LevelRates *levels = journey->model->levels;
    journey->shipped = 0;
    for (uint32_t v = 0; v < journey->slice->version_count; v++) {
        const Version *version = &journey->slice->versions[v];
        const bool changed = v && !journey->active_as_lost && version->level == version[-1].level &&
                             version->limit && version[-1].limit &&
                             version->limit != version[-1].limit && levels[v].played &&
                             levels[v - 1].played;
        const uint32_t first = covariates[v].group = changed ? covariates[v - 1].group : v;
        covariates[v].shipped =
            levels[v].strain[STRAIN_LOG_TRIES] - levels[first].strain[STRAIN_LOG_TRIES];
        journey->shipped +=
            changed && fmin(events[v].watched, events[v - 1].watched) >= SHIPPED_PLAYERS;
    }
}

/* The log of how fast the probit of a version's rate rises with the log of its limit, over the last
 * fifth of the moves. NaN without enough wins there. */
static double steepness(const Version *version)
{
    const Histogram *moves = &version->moves;
    const int lower = version->limit * 4 / 5;
    const double late = (double)histogram_wins(moves, lower + 1, version->limit);
    if (late < HANDFUL || !lower)
        return NAN;
    const double wins = (double)moves->win_count + 0.5, attempts = (double)moves->attempt_count + 1;
    return log((gsl_cdf_ugaussian_Pinv(wins / attempts) -
                gsl_cdf_ugaussian_Pinv((wins - late) / attempts)) /
               log((version->limit + 0.5) / (lower + 0.5)));
}

static void find_steepness(const Slice *slice, Covariates *covariates)
{
    double *own = NEW(double, slice->version_count);
    for (uint32_t v = 0; v < slice->version_count; v++)
        own[v] = steepness(&slice->versions[v]);
    const double usual = stats_mean(own, slice->version_count);
    for (uint32_t v = 0; v < slice->version_count; v++)
        covariates[v].steepness = isnan(own[v]) ? 0 : own[v] - usual;
    free(own);
}

Covariates *covariates_find(Journey *journey, const Events *events, PlayerMix (*mixes)[EVENT_COUNT])
{
    Covariates *covariates = NEW(Covariates, journey->slice->version_count);
    find_strains(journey, events, mixes);
    find_shipped(journey, events->levels, covariates);
    find_steepness(journey->slice, covariates);
    return covariates;
}
