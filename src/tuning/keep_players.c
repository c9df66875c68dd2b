/* A knapsack with at most one change a level. Purchases get the lowest price, in players kept, at
 * which the best changes stay within the budget; single exchanges then spend what is left of it.
 * Effects do not quite add up, so the whole plan is played and the budget corrected. */
#include "tuning/keep_players.h"

#include "base/memory.h"
#include "base/stats.h"
#include "journey/marginal_effects.h"
#include "tuning/plan_journey.h"

enum { PRICE_STEPS = 30, MOST_EXCHANGES = 100, CORRECTIONS = 8 };
enum { ENOUGH_PLAYERS = 100 }; /* who came long enough ago to be seen leaving */

static const double HIGHEST_PRICE = 1000, MOST_OVERSHOOT = 0.02;
static const double LEAST_GAIN = 1e-6; /* in the log of the players kept */

typedef struct {
    uint32_t index; /* in the scenario */
    int limit;
    Margin margin;
    double score; /* at the last price */
} Candidate;

typedef struct {
    const MoveModel *model;
    const Journey *journey;
    Scenario today;
    Progress *progress;
    double caution;        /* standard deviations of the plan's purchases that are held back */
    double lowest_rate;    /* of today's levels: what a harder one would do has not been seen */
    Candidate *candidates; /* a level's are adjacent */
    size_t count, capacity;

    Candidate *chosen; /* with room for one a level */
    size_t chosen_count, most;
} Search;

/* A level may move within its band or towards it, and no further from it. A single rate may be
 * overshot a little, since one move is often worth more than is missing. */
static bool suits_target(Target target, double today, double rate)
{
    const double before = target_miss(target, today), after = target_miss(target, rate);
    const double overshoot = target.low == target.high ? MOST_OVERSHOOT : 0;
    return isnan(before) ||
           (fabs(after) <= fabs(before) && (before * after > 0 || fabs(after) <= overshoot));
}

static void add_candidates(Search *search, const Margins *margins, uint32_t index, Target target,
                           int max_change, KeepSkipped *skipped)
{
    const uint32_t version = search->today.steps[index].version;
    const int today = moves_limit(search->model, version);
    const size_t before = search->count;
    bool trusted = false;
    for (int limit = MAX(today - max_change, 1); limit <= MIN(today + max_change, MAX_MOVES);
         limit++) {
        const Forecast forecast = moves_forecast(search->model, version, limit, SKILL_ALL);
        if (limit == today || isnan(forecast.rate) || forecast.trust.state == TRUST_DOUBTFUL)
            continue;
        if (forecast.rate < search->lowest_rate)
            continue;
        trusted = true;
        if (!suits_target(target, slice_rate(search->model->slice, version), forecast.rate))
            continue;
        RESERVE(search->candidates, search->capacity, search->count + 1);
        search->candidates[search->count++] = (Candidate){
            index, limit, margins_of(margins, index, limit_step(search->model, version, limit)), 0};
    }
    skipped->doubtful += !trusted;
    skipped->held_by_target += trusted && search->count == before;
}

static double lowest_rate(const Journey *journey)
{
    double lowest = 1;
    for (uint32_t v = 0; v < journey->slice->version_count; v++)
        if (journey->levels[v].watched >= ENOUGH_PLAYERS)
            lowest = fmin(lowest, slice_rate(journey->slice, v));
    return lowest;
}

static void find_candidates(Search *search, const Targets *targets, KeepRequest request,
                            KeepSkipped *skipped)
{
    const Slice *slice = search->model->slice;
    Margins *margins = margins_new(search->journey, &search->today);
    progress_begin(search->progress, "Weighing limits", search->today.count);
    for (uint32_t i = 0; i < search->today.count && progress_advance(search->progress, 1); i++) {
        const uint32_t version = search->today.steps[i].version;
        if (!range_holds(request.range, slice, version) ||
            (request.waiting && (plan_waiting(request.waiting, slice, version) ||
                                 plan_partner(request.waiting, slice, version) != NO_ID)))
            continue;
        if (search->journey->levels[version].watched < ENOUGH_PLAYERS ||
            isnan(search->journey->levels[version].reached))
            skipped->thin++;
        else if (!slice->versions[version].limit || live_versions(slice, version, ANY_LIMIT) > 1)
            skipped->doubtful++;
        else
            add_candidates(search, margins, i, targets->of[version], request.max_change, skipped);
    }
    margins_free(margins);
}

static int by_level(const void *a, const void *b)
{
    const Candidate *first = a, *second = b;
    return (first->index > second->index) - (first->index < second->index);
}

static int by_score(const void *a, const void *b)
{
    const Candidate *first = a, *second = b;
    const int order = (first->score < second->score) - (first->score > second->score);
    return order ? order : by_level(a, b);
}

static Margin chosen_margin(const Search *search)
{
    Margin sum = {0};
    for (size_t i = 0; i < search->chosen_count; i++)
        sum = (Margin){sum.kept + search->chosen[i].margin.kept,
                       sum.purchases + search->chosen[i].margin.purchases};
    return sum;
}

static Margin choose_at(Search *search, double price)
{
    size_t count = 0;
    for (size_t i = 0; i < search->count; i++) {
        Candidate one = search->candidates[i];
        one.score = one.margin.kept + price * one.margin.purchases;
        const bool rival = count && search->chosen[count - 1].index == one.index;
        if (one.score > (rival ? search->chosen[count - 1].score : LEAST_GAIN)) {
            count += !rival;
            search->chosen[count - 1] = one;
        }
    }
    qsort(search->chosen, count, sizeof *search->chosen, by_score);
    search->chosen_count = MIN(count, search->most);
    return chosen_margin(search);
}

static void choose_by_price(Search *search, double floor)
{
    double low = 1 / HIGHEST_PRICE, high = HIGHEST_PRICE;
    if (choose_at(search, 0).purchases >= floor)
        return;
    for (int step = 0; step < PRICE_STEPS; step++) {
        const double middle = sqrt(low * high);
        *(choose_at(search, middle).purchases >= floor ? &high : &low) = middle;
    }
    const Margin sum = choose_at(search, high);
    if (sum.purchases < floor || sum.kept <= 0)
        search->chosen_count = 0;
}

/* Makes the one exchange or addition that gains most. False if none gains. */
static bool exchange(Search *search, double floor)
{
    const double slack = chosen_margin(search).purchases - floor;
    const size_t slots = MIN(search->chosen_count + 1, search->most);
    size_t *slot_of =
        NEW(size_t, search->today.count); /* from 1; 0 for a level that is not chosen */
    for (size_t slot = 0; slot < search->chosen_count; slot++)
        slot_of[search->chosen[slot].index] = slot + 1;
    const Candidate *best = NULL;
    size_t best_slot = 0;
    double gain = LEAST_GAIN;
    for (const Candidate *one = search->candidates; one < search->candidates + search->count;
         one++) {
        const size_t own = slot_of[one->index];
        for (size_t slot = own ? own - 1 : 0; slot < (own ? own : slots); slot++) {
            const Margin out =
                slot < search->chosen_count ? search->chosen[slot].margin : (Margin){0};
            if (one->margin.kept - out.kept > gain &&
                out.purchases - one->margin.purchases <= slack) {
                gain = one->margin.kept - out.kept;
                best = one;
                best_slot = slot;
            }
        }
    }
    free(slot_of);
    if (best) {
        search->chosen[best_slot] = *best;
        search->chosen_count = MAX(search->chosen_count, best_slot + 1);
    }
    return best;
}

/* The chosen changes together, less the sum of their margins, in the log of purchases. The search
 * favours levels whose purchases luck has flattered, so some are held back. */
static double find_surplus(const Search *search)
{
    const Journey *journey = search->journey;
    Scenario planned = scenario_today(journey, 0, search->today.count - 1);
    for (const Candidate *one = search->chosen; one < search->chosen + search->chosen_count; one++)
        planned.steps[one->index] =
            limit_step(search->model, planned.steps[one->index].version, one->limit);
    const Total purchases =
        scenario_compare(journey, &search->today, &planned, (Prices){0}).of[MEASURE_PURCHASES];
    const double deviation = (log1p(purchases.high) - log1p(purchases.low)) / (2 * Z_90);
    scenario_free(&planned);
    return log1p(purchases.change) - search->caution * deviation - chosen_margin(search).purchases;
}

static void take_chosen(const Search *search, const Targets *targets, Proposals *proposals)
{
    qsort(search->chosen, search->chosen_count, sizeof *search->chosen, by_level);
    for (proposals->count = 0; proposals->count < search->chosen_count; proposals->count++) {
        const Candidate one = search->chosen[proposals->count];
        const uint32_t version = search->today.steps[one.index].version;
        proposals->items[proposals->count] = (Proposal){
            .version = version,
            .status = PROPOSAL_CHANGE,
            .target = targets->of[version],
            .limit = one.limit,
            .motive = one.margin.kept > 0 ? MOTIVE_KEEPS_PLAYERS : MOTIVE_EARNS_PURCHASES,
            .forecast = moves_forecast(search->model, version, one.limit, SKILL_ALL)};
    }
}

static void search_within(Search *search, double least, const Targets *targets,
                          Proposals *proposals)
{
    double floor = least, best = 0;
    progress_begin(search->progress, "Choosing changes", CORRECTIONS + 1);
    for (int round = 0; round < CORRECTIONS && progress_advance(search->progress, 1); round++) {
        choose_by_price(search, floor);
        for (int i = 0; i < MOST_EXCHANGES && exchange(search, floor); i++)
            continue;
        const Margin sum = chosen_margin(search);
        const double surplus = search->journey->has_purchases ? find_surplus(search) : 0;
        const double spare = sum.purchases + surplus - least;
        if (spare >= 0 && sum.kept > best) {
            best = sum.kept;
            take_chosen(search, targets, proposals);
        } else if (spare >= 0) {
            return;
        }
        floor = spare < 0 ? fmax(least - surplus, floor - 2 * spare) : least - surplus;
    }
}

Proposals keep_players(Findings findings, const Journey *journey, KeepRequest request,
                       KeepSkipped *skipped)
{
    Proposals proposals = {.items = NEW(Proposal, journey->length)};
    *skipped = (KeepSkipped){0};
    if (journey->link <= LINK_NONE)
        return proposals;
    Search search = {findings.model,
                     journey,
                     scenario_today(journey, 0, journey->length - 1),
                     request.progress,
                     .lowest_rate = lowest_rate(journey),
                     .chosen = NEW(Candidate, journey->length + 1),
                     .most = (size_t)request.changes};
    find_candidates(&search, findings.targets, request, skipped);
    for (int caution = 1; caution >= 0 && !proposals.count; caution--) { /* none, if it must be */
        search.caution = caution;
        search_within(&search, log1p(-request.max_purchase_loss), findings.targets, &proposals);
    }
    scenario_free(&search.today);
    free(search.candidates);
    free(search.chosen);
    return proposals;
}
