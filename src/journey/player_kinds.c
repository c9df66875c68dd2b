#include "journey/player_kinds.h"

#include "base/memory.h"
#include "base/stats.h"

/* Where the kinds start: skills this far apart in log odds, and these spenders. */
static const double SKILL_STEP = 0.6;
static const double SPENDER_SHARES[SPENDERS] = {0.6, 0.3, 0.1};
static const double SPENDER_FACTORS[SPENDERS] = {0.1, 1.3, 5.5};

/* A kind's factor moves from where it was by the weight of its events against this many. */
static const double PRIOR_EVENTS = 10;

/* With fewer players who were seen from the first level, all stand in for them. */
enum { ENOUGH_STARTERS = 100 };

/* What one round finds, as sums of each player's chance of being of a kind. */
typedef struct {
    ByOutcome (*attempts)[2]; /* by version, and whether they were watched */
    double events[EVENT_COUNT][KINDS];
    double players[2][KINDS]; /* by whether they were seen from the first level */
} Sums;

void kinds_start(JourneyModel *model, const Events *events)
{
    const bool differ = events->sample_count > 0;
    double total = 0;
    for (int kind = 0; kind < KINDS; kind++) {
        const int skill = kind / SPENDERS, spender = kind % SPENDERS;
        const double weakness = SKILL_STEP * ((SKILLS - 1) / 2.0 - skill);
        total += model->share[kind] = exp(-weakness * weakness / 2) * SPENDER_SHARES[spender];
        model->factor[EVENT_FAIL][kind] = differ ? exp(weakness - 0.5) : 1;
        model->factor[EVENT_GIVE_UP][kind] = model->factor[EVENT_STOP][kind] = 1;
        model->factor[EVENT_PURCHASE][kind] = differ ? SPENDER_FACTORS[spender] : 1;
        model->factor[EVENT_BOOSTER][kind] = model->factor[EVENT_PURCHASE][kind];
    }
    for (int kind = 0; kind < KINDS; kind++)
        model->share[kind] /= total;
}

static double impatience(const Journey *journey, uint32_t version, Event event, int kind)
{
    const Crowd *crowd = chain_crowd(journey, journey->slice->versions[version].position);
    return event_is_leaving(event) ? crowd->impatience[kind] : 1;
}

/* The log likelihood of an attempt after which nothing else happens. Purchases, boosters and
 * leaving are Poisson. */
static ByOutcome attempt_likelihood(const Journey *journey, uint32_t version, bool watched)
{
    const JourneyModel *model = journey->model;
    const double *rate = model->levels[version].rate;
    const bool last = journey->slice->versions[version].position + 1 >= journey->length;
    ByOutcome likelihood;
    for (int kind = 0; kind < KINDS; kind++) {
        double mean[EVENT_COUNT];
        for (Event event = 0; event < EVENT_COUNT; event++)
            mean[event] = rate[event] * model->factor[event][kind];
        const double leaving = watched ? impatience(journey, version, EVENT_STOP, kind) : 0;
        const double either = -log1p(mean[EVENT_FAIL]) - mean[EVENT_BOOSTER];
        likelihood.fail[kind] = (float)(either + log(mean[EVENT_FAIL] + 1e-9) -
                                        mean[EVENT_PURCHASE] - leaving * mean[EVENT_GIVE_UP]);
        likelihood.win[kind] = (float)(either - (last ? 0 : leaving * mean[EVENT_STOP]));
    }
    return likelihood;
}

static inline void add_visit(float *restrict sum, const ByOutcome *restrict each,
                             const Visit *visit)
{
    const float fails = visit->fails, wins = visit->won;
    for (int kind = 0; kind < KINDS; kind++)
        sum[kind] += fails * each->fail[kind] + wins * each->win[kind];
}

static inline void share_visit(ByOutcome *restrict sum, const float *restrict chances,
                               const Visit *visit)
{
    const float fails = visit->fails, wins = visit->won;
    for (int kind = 0; kind < KINDS; kind++) {
        sum->fail[kind] += fails * chances[kind];
        sum->win[kind] += wins * chances[kind];
    }
}

void kinds_prepare(const Journey *journey)
{
    for (uint32_t v = 0; v < journey->slice->version_count; v++)
        for (int watched = 0; watched < 2; watched++)
            journey->model->levels[v].likelihood[watched] = attempt_likelihood(journey, v, watched);
}

/* Counts a player's events, and finds their chance of being of each kind. With `all_watched`, they
 * are known not to have left at any of the visits. */
static void weigh_kinds(const Journey *journey, const Visit *visits, size_t count, bool all_watched,
                        double counts[EVENT_COUNT], float chances[KINDS])
{
    const JourneyModel *model = journey->model;
    float attempts[KINDS] = {0};
    for (const Visit *visit = visits; visit < visits + count; visit++) {
        add_visit(attempts,
                  &model->levels[visit->version].likelihood[visit->watched || all_watched], visit);
        counts[EVENT_FAIL] += visit->fails;
        counts[EVENT_PURCHASE] += visit->purchases;
        counts[EVENT_BOOSTER] += visit->boosters;
    }
    double weights[KINDS], best = -INFINITY, total = 0;
    for (int kind = 0; kind < KINDS; kind++) {
        weights[kind] = attempts[kind];
        for (Event event = EVENT_FAIL + 1; event < EVENT_COUNT; event++)
            if (counts[event] > 0)
                weights[kind] += counts[event] *
                                 log(model->factor[event][kind] *
                                     impatience(journey, visits[count - 1].version, event, kind));
        best = MAX(best, weights[kind]);
    }
    /* The floor keeps the sums clear of subnormal floats, which are slow. */
    for (int kind = 0; kind < KINDS; kind++)
        total += weights[kind] = model->share[kind] * exp(MAX(weights[kind] - best, -40));
    for (int kind = 0; kind < KINDS; kind++)
        chances[kind] = (float)(weights[kind] / total);
}

void kinds_of_player(const Journey *journey, const Visit *visits, size_t count,
                     float chances[KINDS])
{
    weigh_kinds(journey, visits, count, true, (double[EVENT_COUNT]){0}, chances);
}

static void add_player(Sums *sums, const Journey *journey, const Trail *trail)
{
    const Version *versions = journey->slice->versions;
    const Visit *last = &trail->visits[trail->count - 1];
    double counts[EVENT_COUNT] = {0};
    float chances[KINDS];
    counts[last->won ? EVENT_STOP : EVENT_GIVE_UP] =
        trail->left && journey_sees_leaving(journey) &&
        versions[last->version].position + last->won < journey->length;
    weigh_kinds(journey, trail->visits, trail->count, false, counts, chances);
    for (const Visit *visit = trail->visits; visit <= last; visit++)
        share_visit(&sums->attempts[visit->version][visit->watched], chances, visit);
    for (int kind = 0; kind < KINDS; kind++) {
        sums->players[versions[trail->visits->version].position == 0][kind] += chances[kind];
        for (Event event = 0; event < EVENT_COUNT; event++)
            sums->events[event][kind] += counts[event] * chances[kind];
    }
}

static double kind_chances(const Sums *sums, uint32_t version, Event event, int kind)
{
    const ByOutcome *both = sums->attempts[version];
    const double unwatched = !event_is_leaving(event);
    return event_chances(event, both[1].fail[kind] + unwatched * both[0].fail[kind],
                         both[1].win[kind] + unwatched * both[0].win[kind]);
}

/* The factors keep a mean of 1, so that a level's rates are those of a usual player. */
static void learn_factors(const Journey *journey, const Events *events, const Sums *sums,
                          Event event)
{
    JourneyModel *model = journey->model;
    double *factor = model->factor[event], expected[KINDS] = {0}, chances[KINDS] = {0};
    for (uint32_t v = 0; v < journey->slice->version_count; v++)
        for (int kind = 0; events->levels[v].chances[event] > 0 && kind < KINDS; kind++) {
            const double own = kind_chances(sums, v, event, kind);
            chances[kind] += own;
            expected[kind] +=
                own * model->levels[v].rate[event] * impatience(journey, v, event, kind);
        }
    double sum = 0, weight = 0;
    for (int kind = 0; kind < KINDS; kind++) {
        const double prior = event_is_leaving(event) ? 1 : factor[kind];
        factor[kind] =
            (sums->events[event][kind] + PRIOR_EVENTS * prior) / (expected[kind] + PRIOR_EVENTS);
        sum += chances[kind] * factor[kind];
        weight += chances[kind];
    }
    for (int kind = 0; weight > 0 && kind < KINDS; kind++)
        factor[kind] *= weight / sum;
}

static void learn_shares(JourneyModel *model, const Sums *sums)
{
    double starters = 0, total = 0;
    for (int kind = 0; kind < KINDS; kind++)
        starters += sums->players[1][kind];
    for (int kind = 0; kind < KINDS; kind++)
        total += model->share[kind] = sums->players[1][kind] + 0.01 +
                                      (starters < ENOUGH_STARTERS ? sums->players[0][kind] : 0);
    for (int kind = 0; kind < KINDS; kind++)
        model->share[kind] /= total;
}

/* The kinds' failures are as the model has them, not as they were: so if spenders suffer less from
 * a hard level than it says, that shows in the slope on difficulty. The crowd that the model
 * expects counts as one more winner, for a version that the sample lacks. */
static PlayerMix find_mix(const Journey *journey, const Sums *sums, uint32_t version, Event event)
{
    const JourneyModel *model = journey->model;
    const Crowd *crowd = chain_crowd(journey, journey->slice->versions[version].position);
    const double size = crowd_size(crowd),
                 odds = fmax(model->levels[version].rate[EVENT_FAIL], 1e-9);
    double chances = 0, factor = 0, worn = 0;
    for (int kind = 0; kind < KINDS; kind++) {
        const double wins =
            kind_chances(sums, version, event_is_leaving(event) ? EVENT_STOP : EVENT_FAIL, kind) +
            crowd->share[kind] / size;
        const double own =
            event_chances(event, wins * odds * model->factor[EVENT_FAIL][kind], wins);
        const double weight =
            own * model->factor[event][kind] * impatience(journey, version, event, kind);
        chances += own;
        factor += weight;
        if (event_is_leaving(event))
            worn += weight * log(model->crowds->share[kind] / crowd->share[kind]);
    }
    return (PlayerMix){factor / chances, worn / factor};
}

void kinds_learn(const Journey *journey, const Events *events, size_t visits,
                 PlayerMix (*mixes)[EVENT_COUNT])
{
    Sums sums = {.attempts = memory_new(journey->slice->version_count, sizeof *sums.attempts)};
    if (visits && events->sample_count) {
        for (size_t i = 0; i < events->sample_count; i += events->sample_visits / visits + 1)
            add_player(&sums, journey, &events->sample[i]);
        learn_shares(journey->model, &sums);
        for (Event event = 0; event < EVENT_COUNT; event++)
            learn_factors(journey, events, &sums, event);
    }
    for (uint32_t v = 0; v < journey->slice->version_count; v++)
        for (Event event = 0; event < EVENT_COUNT; event++)
            mixes[v][event] = find_mix(journey, &sums, v, event);
    free(sums.attempts);
}
