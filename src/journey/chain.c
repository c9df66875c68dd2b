#include "journey/chain.h"

#include <string.h>

#include "base/random.h"
#include "base/stats.h"

/* A level's own response to a change strays from the game's by about this share. */
static const double OWN_RESPONSE = 0.1;

/* A crowd never quite dies out, so that it has a mix wherever a range starts. */
static const double FEWEST = 1e-100;

double chain_difficulty(const Journey *journey, uint32_t version, double rate)
{
    const double attempts = (double)journey->slice->versions[version].moves.attempt_count;
    const double half = 0.5 / fmax(attempts, 100);
    return log((1 - rate + half) / (rate + half) / journey->model->levels[version].weakness);
}

/* A level takes 1 / (1 - f) attempts, which join those that are remembered. */
static double next_recent(const double *strain)
{
    const double kept = REMEMBERED_ATTEMPTS * (1 - strain[STRAIN_FAILING]);
    return (kept * strain[STRAIN_RECENT] + strain[STRAIN_FAILING]) / (kept + 1);
}

double chain_strain(double difficulty, double strain[STRAIN_COUNT])
{
    strain[STRAIN_LOG_TRIES] = log1p(exp(difficulty));
    strain[STRAIN_LOG_FAILING] = difficulty - strain[STRAIN_LOG_TRIES];
    strain[STRAIN_FAILING] = exp(strain[STRAIN_LOG_FAILING]);
    return next_recent(strain);
}

const Crowd *chain_crowd(const Journey *journey, uint32_t position)
{
    return &journey->model->crowds[MIN(position, journey->length)];
}

Crowd chain_set_out(const Journey *journey, uint32_t position)
{
    Crowd crowd = *chain_crowd(journey, position);
    const double size = crowd_size(&crowd);
    for (int kind = 0; kind < KINDS; kind++)
        crowd.share[kind] /= size;
    return crowd;
}

/* Over all the patterns, a source's squares add up to 1, and different sources tend to cancel. */
static double scatter(const Response *response, uint32_t version, int source)
{
    if (!response->scatter)
        return 0;
    Random random = random_stream(response->scatter, source, version);
    return (random_bits(&random) & 1 ? 1 : -1) / sqrt(SCATTERS);
}

/* Half of a forecast's variance is taken to be shared by all levels: if players make less of a
 * change than was forecast, they do so everywhere. */
static double step_difficulty(const Journey *journey, const Response *response, Step step)
{
    const LevelRates *level = &journey->model->levels[step.version];
    const double difficulty = chain_difficulty(journey, step.version, step.rate);
    if (!response->scatter && response->shared_miss == 0)
        return difficulty;
    const double today = level->strain[STRAIN_LOG_FAILING] + level->strain[STRAIN_LOG_TRIES];
    const double shift = level->played ? difficulty - today : 0;
    const double width = chain_difficulty(journey, step.version, step.low) -
                         chain_difficulty(journey, step.version, step.high);
    const double miss = isnan(width) ? 0 : M_SQRT1_2 * width / (2 * Z_90);
    return difficulty + copysign(miss, shift) * response->shared_miss +
           hypot(miss, OWN_RESPONSE * shift) * scatter(response, step.version, EVENT_FAIL);
}

/* Adds the log of what a step's rates are to those of its version today. */
static void find_shifts(const Journey *journey, const Response *response, uint32_t version,
                        const double *strain, double *shift)
{
    const LevelRates *level = &journey->model->levels[version];
    for (Strain i = 0; i < STRAIN_COUNT; i++) {
        const double more = strain[i] - level->strain[i];
        for (Event event = 0; more != 0 && event < EVENT_COUNT; event++)
            shift[event] += response->slope[event][i] * more;
    }
    if (!response->linked) {
        shift[EVENT_GIVE_UP] = -shift[EVENT_FAIL];
        shift[EVENT_STOP] = 0;
    }
}

bool chain_rates(const Journey *journey, const Response *response, Step step, uint32_t position,
                 double *recent, double rate[EVENT_COUNT])
{
    const JourneyModel *model = journey->model;
    if (step.version == NO_ID || (isnan(step.rate) && !model->levels[step.version].played))
        return false;
    const LevelRates *level = &model->levels[step.version];
    double strain[STRAIN_COUNT], shift[EVENT_COUNT] = {0};
    memcpy(strain, level->strain, sizeof strain);
    strain[STRAIN_RECENT] = *recent;
    *recent = isnan(step.rate) ? next_recent(strain)
                               : chain_strain(step_difficulty(journey, response, step), strain);
    find_shifts(journey, response, step.version, strain, shift);
    const double *from = model->places[journey->slice->versions[step.version].position];
    for (Event event = 0; event < EVENT_COUNT; event++) {
        shift[event] += model->places[position][event] - from[event];
        if (response->scatter && event != EVENT_FAIL)
            shift[event] +=
                level->deviation[event] *
                scatter(response, step.version, event_is_leaving(event) ? EVENT_STOP : event);
        rate[event] = level->rate[event] * (fabs(shift[event]) < 1e-12 ? 1 : exp(shift[event]));
    }
    return true;
}

Stage chain_pass(const JourneyModel *model, const Response *response, const double *restrict rate,
                 Crowd *restrict crowd)
{
    const double variance = response->impatience_variance;
    double reached = 0, passed = 0, failed = 0, purchases = 0, boosters = 0;
#pragma omp simd reduction(+ : reached, passed, failed, purchases, boosters)
    for (int kind = 0; kind < KINDS; kind++) {
        const double share = crowd->share[kind];
        const Passage one = chain_passage(model, kind, rate, crowd->impatience[kind], variance);
        reached += share;
        passed += share * one.passes;
        failed += share * one.fails;
        purchases += share * one.fails * model->factor[EVENT_PURCHASE][kind];
        boosters += share * (one.fails + one.passes) * model->factor[EVENT_BOOSTER][kind];
        crowd->share[kind] = share * one.stays + FEWEST;
        crowd->impatience[kind] = one.impatience;
    }
    return (Stage){reached, passed, passed + failed, purchases * rate[EVENT_PURCHASE],
                   boosters * rate[EVENT_BOOSTER]};
}

double crowd_size(const Crowd *crowd)
{
    double size = 0;
    for (int kind = 0; kind < KINDS; kind++)
        size += crowd->share[kind];
    return size;
}
