#include "data/versions/periods.h"

#include <math.h>

#include "base/memory.h"

enum { MOST_PURCHASES = 64 }; /* limits that may lie between a setup and its base */

#define UNLIKELY_LACK 0.01

void finding_note(Finding *finding, uint32_t level, int limit, int other)
{
    if (!finding->count++)
        *finding = (Finding){1, level, limit, other};
}

static bool same_version(const SetupKey *a, const SetupKey *b)
{
    return a->level == b->level && a->version == b->version;
}

/* Whether a setup with no logged limit is best read by the limits that the same version logs on
 * other rows. Those come next. */
static bool follows_logged(const Setups *setups, uint32_t index)
{
    const Setup *setup = &setups->items[index], *end = setups->items + setups->count;
    const LimitCandidates own = limit_candidates_find(setup, 0);
    const bool blank = own.count == 1 || own.best == NO_LIMIT;
    for (const Setup *other = setup + 1; other < end && same_version(&other->key, &setup->key);
         other++)
        if (blank || other->key.limit == own.best)
            return true;
    return false;
}

/* Totals that name neither a version nor a limit go by the level's other rows. */
static bool follows_level(const Setups *setups, uint32_t index)
{
    const Setup *setup = &setups->items[index];
    const uint32_t *starts = &setups->level_starts[setup->key.level];
    return !setup->played && setup->key.version == NO_ID && starts[1] - starts[0] > 1;
}

/* Whether a setup holds only those who ran out at the base's lower limit and bought moves. Either
 * its rows say so, or it lacks the wins within that limit that a version of its own would have. */
static bool extends(const Setup *setup, const Setup *base)
{
    const Histogram *ends = &setup->ends;
    if (!setup->unbought)
        return base->unbought && base->key.limit == setup->key.limit - setup->most_extra;
    int64_t beyond = 0;
    for (int i = histogram_find(ends, base->key.limit + 1); i < ends->bin_count; i++)
        beyond += ends->bins[i].wins + ends->bins[i].fails;
    return beyond && beyond == ends->attempt_count && setup->first_time <= base->last_time &&
           base->first_time <= setup->last_time &&
           pow(1 - histogram_rate(&base->ends), (double)beyond) < UNLIKELY_LACK;
}

/* Some games log a limit, or moves left, that take in the moves just bought. This finds the setup
 * with the true limit; NO_ID if there is none. The routes before the index must be known. */
static uint32_t find_base(const Periods *periods, const Setups *all, uint32_t index)
{
    const Setup *setups = all->items;
    for (uint32_t i = index;
         i-- && index - i <= MOST_PURCHASES && same_version(&setups[i].key, &setups[index].key);)
        if (setups[i].key.limit && !periods->routes[i].borrowed &&
            extends(&setups[index], &setups[i]))
            return i;
    return NO_ID;
}

static void add_period(Periods *periods, const Setup *setup, int table_limit, LimitFrom start,
                       Time to)
{
    const SetupKey *logged = &setup->key;
    const int limit = start.limit == NO_LIMIT ? 0 : start.limit;
    RESERVE(periods->items, periods->capacity, periods->count + 1);
    periods->items[periods->count++] = (LimitPeriod){
        .key = {logged->level, logged->version, limit},
        .from = start.from == TIME_NONE ? setup->first_time : start.from,
        .to = to,
        .weight = setup->weight,
        .inferred = !logged->limit && start.limit != table_limit && start.limit != NO_LIMIT,
    };
}

static void add_periods(Periods *periods, const Setup *setup, int table_limit,
                        const LimitCandidates *candidates)
{
    const uint32_t level = setup->key.level;
    for (int i = 0; i < setup->change_count; i++)
        add_period(periods, setup, table_limit, setup->changes[i],
                   i + 1 < setup->change_count ? setup->changes[i + 1].from - 1 : setup->last_time);
    if (setup->change_count) {
        finding_note(&periods->split, level, 0, 0);
        return;
    }
    const int named = setup->key.limit ? setup->key.limit : table_limit;
    add_period(periods, setup, table_limit,
               (LimitFrom){TIME_NONE, candidates->count ? candidates->best : named},
               setup->last_time);
    if (candidates->rival)
        finding_note(&periods->mixed, level, candidates->best, candidates->rival);
    if (candidates->doubted)
        finding_note(&periods->doubted, level, candidates->best, setup->ends.size - 1);
    if (candidates->guessed)
        finding_note(&periods->guessed, level, candidates->best, 0);
}

/* The periods of its base, of the same version, or else of the same level. */
static Route borrow_periods(const Periods *periods, const Setups *setups, uint32_t index)
{
    const SetupKey *key = &setups->items[index].key;
    if (key->limit)
        return periods->routes[find_base(periods, setups, index)];
    Route route = periods->routes[index];
    while (route.first + route.count < periods->count &&
           same_version(&periods->items[route.first + route.count].key, key))
        route.count++;
    if (!route.count)
        for (; route.first && periods->items[route.first - 1].key.level == key->level;
             route.first--)
            route.count++;
    return route;
}

void periods_begin(Periods *periods, const Setups *setups, const int *table_limits)
{
    *periods = (Periods){.limited = source_is_limited(setups, table_limits),
                         .routes = NEW(Route, setups->count),
                         .candidates = NEW(LimitCandidates, setups->count)};
    for (uint32_t i = 0; i < setups->count; i++) {
        const Setup *setup = &setups->items[i];
        const bool logged = setup->key.limit;
        const bool borrowed = logged ? find_base(periods, setups, i) != NO_ID
                                     : follows_logged(setups, i) || follows_level(setups, i);
        periods->routes[i].borrowed = borrowed;
        if (periods->limited && !logged && !borrowed && !setup->foreign)
            periods->candidates[i] = limit_candidates_find(setup, table_limits[setup->key.level]);
    }
}

void periods_finish(Periods *periods, const Setups *setups, const int *table_limits)
{
    Route *routes = periods->routes;
    for (uint32_t i = 0; i < setups->count; i++) {
        const Setup *setup = &setups->items[i];
        routes[i].first = periods->count;
        if (!routes[i].borrowed)
            add_periods(periods, setup, table_limits[setup->key.level], &periods->candidates[i]);
        routes[i].count = periods->count - routes[i].first;
    }
    for (uint32_t i = 0; i < setups->count; i++)
        if (routes[i].borrowed)
            routes[i] = borrow_periods(periods, setups, i);
}

/* How well a period suits a row: a failure on its limit, then a time within it, then after it. */
static int suitability(const LimitPeriod *period, const Row *row, bool borrowed)
{
    const bool on_limit = borrowed && row->outcome == OUTCOME_FAIL && row->extra_moves <= 0 &&
                          row->moves_used == period->key.limit;
    const bool begun =
        row->time != TIME_NONE && period->from != TIME_NONE && period->from <= row->time;
    return 4 * on_limit + begun + (begun && row->time <= period->to);
}

/* Of two that suit alike: the later to have begun, the sooner to begin, or the busier. */
static bool is_nearer(const LimitPeriod *period, const LimitPeriod *other, Time time)
{
    if (time == TIME_NONE || period->from == other->from)
        return period->weight > other->weight;
    return (period->from > other->from) == (period->from <= time);
}

uint32_t periods_version(const Periods *periods, uint32_t setup, const Row *row)
{
    const Route route = periods->routes[setup];
    const LimitPeriod *first = &periods->items[route.first], *best = first;
    for (const LimitPeriod *period = first + 1; period < first + route.count; period++) {
        const int lead =
            suitability(period, row, route.borrowed) - suitability(best, row, route.borrowed);
        if (lead > 0 || (lead == 0 && is_nearer(period, best, row->time)))
            best = period;
    }
    return best->version;
}

void periods_free(Periods *periods)
{
    free(periods->items);
    free(periods->routes);
    free(periods->candidates);
}
