#include "journey/scenario.h"

#include <string.h>

#include "base/memory.h"
#include "base/stats.h"
#include "journey/chain.h"

static const Stage NO_STAGE = {NAN, NAN, NAN, NAN, NAN};

Scenario scenario_today(const Journey *journey, uint32_t first, uint32_t last)
{
    const uint32_t levels = journey->slice->level_count;
    const uint32_t count = first < levels && first <= last ? MIN(last, levels - 1) - first + 1 : 0;
    const Scenario scenario = {first, count, .steps = NEW(Step, count)};
    for (uint32_t i = 0; i < count; i++)
        scenario.steps[i] = (Step){journey->path[first + i], NAN, NAN, NAN};
    return scenario;
}

void scenario_free(Scenario *scenario)
{
    free(scenario->steps);
    free(scenario->stages);
    *scenario = (Scenario){0};
}

static Stage known_part(const Journey *journey, Stage stage)
{
    if (!journey_sees_leaving(journey))
        stage.reached = stage.passed = NAN;
    stage.purchases = journey->has_purchases ? stage.purchases : NAN;
    stage.boosters = journey->has_boosters ? stage.boosters : NAN;
    return stage;
}

static double revenue(Prices prices, Stage sum)
{
    if (!(prices.purchase > 0 || prices.booster > 0))
        return NAN;
    return (prices.purchase > 0 ? prices.purchase * sum.purchases : 0) +
           (prices.booster > 0 ? prices.booster * sum.boosters : 0);
}

/* A crowd on its way through a scenario, and what it has done so far. */
typedef struct {
    Crowd crowd;
    Stage sum; /* `passed` is of the last level */
} Trek;

static Trek set_out(const Journey *journey, const Scenario *scenario)
{
    return (Trek){chain_set_out(journey, scenario->first), {.passed = NAN}};
}

static Stage advance(const Journey *journey, const Response *response, const Scenario *scenario,
                     uint32_t step, Trek *trek)
{
    double rate[EVENT_COUNT];
    if (!chain_rates(journey, response, scenario->steps[step], scenario->first + step,
                     &trek->crowd.recent, rate))
        return NO_STAGE;
    const Stage stage = chain_pass(journey->model, response, rate, &trek->crowd), sum = trek->sum;
    trek->sum = (Stage){1, stage.passed, sum.attempts + stage.attempts,
                        sum.purchases + stage.purchases, sum.boosters + stage.boosters};
    return stage;
}

static void sum_up(const Journey *journey, const Trek *trek, Prices prices,
                   double totals[MEASURE_COUNT])
{
    const Stage sum = isnan(trek->sum.passed) ? NO_STAGE : known_part(journey, trek->sum);
    totals[MEASURE_KEPT] = sum.passed;
    totals[MEASURE_ATTEMPTS] = sum.attempts;
    totals[MEASURE_PURCHASES] = sum.purchases;
    totals[MEASURE_BOOSTERS] = sum.boosters;
    totals[MEASURE_REVENUE] = revenue(prices, sum);
    totals[MEASURE_LEFT] = sum.reached - crowd_size(&trek->crowd);
}

/* The responses under which two scenarios are compared: these three, and then the doubts. */
enum { AS_ESTIMATED, AS_LINKED, AS_RIVAL, FIRST_DOUBT, MOST_RESPONSES = FIRST_DOUBT + MOST_DOUBTS };

typedef struct {
    Response of[MOST_RESPONSES];
    int count;
} Responses;

typedef struct {
    uint32_t first, last;
    bool untouched; /* by any change, as are all the steps before it: slopes make no difference yet
                     */
} Stretch;

static bool is_as_today(const Journey *journey, const Scenario *scenario, uint32_t step)
{
    return step < scenario->count && isnan(scenario->steps[step].rate) &&
           scenario->steps[step].version == journey->path[scenario->first + step];
}

/* How many steps from `first` on are as today in both, up to `most`. */
static uint32_t count_quiet(const Journey *journey, const Scenario *one, const Scenario *other,
                            uint32_t first, uint32_t most)
{
    uint32_t count = 0;
    while (count < most && is_as_today(journey, one, first + count) &&
           is_as_today(journey, other, first + count))
        count++;
    return count;
}

/* The crowd's size, with each kind weighted by its factors for two events; EVENT_COUNT is none. */
static double weigh(const Journey *journey, const Crowd *crowd, Event one, Event other)
{
    double sum = 0;
    for (int kind = 0; kind < KINDS; kind++)
        sum += crowd->share[kind] * (one < EVENT_COUNT ? journey->model->factor[one][kind] : 1) *
               (other < EVENT_COUNT ? journey->model->factor[other][kind] : 1);
    return sum;
}

/* Takes a trek over levels that another has just passed, `from` one place `to` the next. Each kind
 * of player spends as the same kind did there, and leaves as they did, times its impatience over
 * theirs. The inverse of the mean impatience grows by the same amount in both. */
static void follow(const Journey *journey, Trek *trek, const Trek *from, const Trek *to)
{
    const Crowd *ours = &trek->crowd, *theirs = &from->crowd;
    const double players = crowd_size(ours) / crowd_size(theirs);
    const double buyers = weigh(journey, ours, EVENT_FAIL, EVENT_PURCHASE) /
                          weigh(journey, theirs, EVENT_FAIL, EVENT_PURCHASE);
    const double boosters = weigh(journey, ours, EVENT_BOOSTER, EVENT_COUNT) /
                            weigh(journey, theirs, EVENT_BOOSTER, EVENT_COUNT);
    for (int kind = 0; kind < KINDS; kind++) {
        const double stays = to->crowd.share[kind] / theirs->share[kind];
        const double wear = 1 / to->crowd.impatience[kind] - 1 / theirs->impatience[kind];
        const double before = ours->impatience[kind], after = 1 / (1 / before + wear);
        const double hastier =
            (before + after) / (theirs->impatience[kind] + to->crowd.impatience[kind]);
        trek->crowd.share[kind] *= stays * (1 + (hastier - 1) * (stays - 1));
        trek->crowd.impatience[kind] = after;
    }
    trek->crowd.recent = to->crowd.recent;
    trek->sum = (Stage){1, to->sum.passed * crowd_size(ours) / crowd_size(&to->crowd),
                        trek->sum.attempts + players * (to->sum.attempts - from->sum.attempts),
                        trek->sum.purchases + buyers * (to->sum.purchases - from->sum.purchases),
                        trek->sum.boosters + boosters * (to->sum.boosters - from->sum.boosters)};
}

/* Another spread of impatience tells on unchanged levels too, so such a response never follows. */
static void play_stretch(const Journey *journey, const Responses *responses,
                         const Scenario *scenario, Stretch steps, bool following, Trek *treks)
{
    const Trek before = treks[AS_ESTIMATED];
    for (uint32_t i = steps.first; i <= steps.last; i++) {
        const Stage stage =
            advance(journey, &responses->of[AS_ESTIMATED], scenario, i, &treks[AS_ESTIMATED]);
        if (scenario->stages)
            scenario->stages[i] = known_part(journey, stage);
    }
    for (int r = AS_ESTIMATED + 1; r < responses->count; r++) {
        const Response *response = &responses->of[r];
        const bool alike = response->impatience_variance == responses->of->impatience_variance;
        if (alike && steps.untouched && !response->scatter)
            treks[r] = treks[AS_ESTIMATED];
        else if (alike && following)
            follow(journey, &treks[r], &before, &treks[AS_ESTIMATED]);
        else
            for (uint32_t i = steps.first; i <= steps.last; i++)
                advance(journey, response, scenario, i, &treks[r]);
    }
}

/* Slopes matter only at a change, and for the few levels that players remember it. To walk every
 * response through thousands of levels takes longer than a key may, so in a long game the rest is
 * followed, a stretch at a time. That touches only the interval. */
static void play_all(const Journey *journey, const Responses *responses, const Scenario *scenario,
                     const Scenario *other, Prices prices, double totals[][MEASURE_COUNT])
{
    enum { LONG_GAME = 500, REMEMBERED = 8, LONGEST = 40 };
    Trek treks[MOST_RESPONSES];
    for (int r = 0; r < responses->count; r++)
        treks[r] = set_out(journey, scenario);
    bool remembered = false, untouched = true;
    for (uint32_t first = 0; first < scenario->count;) {
        const uint32_t quiet =
            count_quiet(journey, scenario, other, first, remembered ? REMEMBERED : LONGEST);
        untouched &= is_as_today(journey, scenario, first);
        const Stretch steps = {first, first + MAX(quiet, 1) - 1, untouched};
        play_stretch(journey, responses, scenario, steps,
                     scenario->count >= LONG_GAME && quiet && !remembered, treks);
        remembered = quiet == 0;
        first = steps.last + 1;
    }
    for (int r = 0; r < responses->count; r++)
        sum_up(journey, &treks[r], prices, totals[r]);
    if (scenario->stages)
        scenario->stages[scenario->count] =
            (Stage){.reached = 1 - totals[AS_ESTIMATED][MEASURE_LEFT]};
}

void scenario_play(const Journey *journey, const Scenario *scenario, Prices prices,
                   double totals[MEASURE_COUNT])
{
    const Responses estimated = {{journey->model->response}, 1};
    double sums[1][MEASURE_COUNT];
    play_all(journey, &estimated, scenario, scenario, prices, sums);
    memcpy(totals, sums[AS_ESTIMATED], sizeof sums[AS_ESTIMATED]);
}

/* Rounding leaves a trace where nothing changed. */
static double log_ratio(double planned, double today)
{
    const double ratio = log(stats_ratio(planned, today));
    return fabs(ratio) < 1e-10 ? 0 : ratio;
}

static bool are_alike(const Scenario *a, const Scenario *b)
{
    for (uint32_t i = 0; i < MIN(a->count, b->count); i++) {
        const Step one = a->steps[i], other = b->steps[i];
        if (one.version != other.version ||
            (one.rate != other.rate && !(isnan(one.rate) && isnan(other.rate))))
            return false;
    }
    return a->count == b->count;
}

static Responses gather_responses(const Journey *journey, bool with_doubts)
{
    const JourneyModel *model = journey->model;
    Responses all = {{model->response, model->response}, FIRST_DOUBT};
    all.of[AS_LINKED].linked = true;
    all.of[AS_RIVAL] = journey->disputed ? model->rival : all.of[AS_LINKED];
    for (int i = 0; with_doubts && i < model->doubt_count; i++)
        all.of[all.count++] = model->doubts[i];
    return all;
}

/* The delta method, on the log of the ratio under each response. Where no link was found, the
 * interval still allows for any that the data does not rule out. */
static Total find_total(double today, double planned, const double *changes, int count)
{
    double variance = 0;
    for (int r = FIRST_DOUBT; r < count; r++)
        variance += pow(changes[r] - changes[AS_LINKED], 2);
    const double margin = Z_90 * sqrt(variance), change = changes[AS_ESTIMATED];
    const double low = fmin(changes[AS_LINKED], changes[AS_RIVAL]) - margin,
                 high = fmax(changes[AS_LINKED], changes[AS_RIVAL]) + margin;
    return (Total){today, planned, expm1(change), expm1(fmin(low, change)),
                   expm1(fmax(high, change))};
}

Totals scenario_compare(const Journey *journey, const Scenario *today, const Scenario *planned,
                        Prices prices)
{
    const Responses responses = gather_responses(journey, !are_alike(today, planned));
    double before[MOST_RESPONSES][MEASURE_COUNT] = {0}, after[MOST_RESPONSES][MEASURE_COUNT] = {0};
    play_all(journey, &responses, today, planned, prices, before);
    play_all(journey, &responses, planned, today, prices, after);
    Totals totals;
    for (Measure m = 0; m < MEASURE_COUNT; m++) {
        double changes[MOST_RESPONSES] = {0};
        for (int r = 0; r < responses.count; r++)
            changes[r] = log_ratio(after[r][m], before[r][m]);
        totals.of[m] =
            find_total(before[AS_ESTIMATED][m], after[AS_ESTIMATED][m], changes, responses.count);
    }
    return totals;
}

Totals scenario_one_level(const Journey *journey, Step step, Prices prices)
{
    const uint32_t position = journey->slice->versions[step.version].position;
    Step same = {step.version, NAN, NAN, NAN};
    return scenario_compare(journey, &(Scenario){position, 1, .steps = &same},
                            &(Scenario){position, 1, .steps = &step}, prices);
}

static double crowd_weakness(const Journey *journey, uint32_t position)
{
    const Crowd crowd = chain_set_out(journey, position);
    double weakness = 0;
    for (int kind = 0; kind < KINDS; kind++)
        weakness += crowd.share[kind] * journey->model->factor[EVENT_FAIL][kind];
    return weakness;
}

double scenario_rate(const Journey *journey, const Scenario *scenario, uint32_t step)
{
    const Step own = scenario->steps[step];
    if (own.version == NO_ID)
        return NAN;
    const double rate = isnan(own.rate) ? slice_rate(journey->slice, own.version) : own.rate;
    const double weaker = crowd_weakness(journey, scenario->first + step) /
                          crowd_weakness(journey, journey->slice->versions[own.version].position);
    return rate / (rate + (1 - rate) * weaker);
}
