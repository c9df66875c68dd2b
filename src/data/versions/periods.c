#include "data/versions/catalogue.h"

#include <math.h>

#include "base/memory.h"
#include "data/versions/limit_changes.h"

enum { MOST_PURCHASES = 64 }; /* limits that may lie between a stratum and its base */

#define UNLIKELY_LACK 0.01

void finding_note(Finding *finding, uint32_t level, int limit, int other)
{
    if (!finding->count++)
        *finding = (Finding){1, level, limit, other};
}

static bool same_version(const Heading *a, const Heading *b)
{
    return a->level == b->level && a->version == b->version;
}

/* Whether a stratum with no logged limit is best read by the limits that the same version logs on
 * other rows. Those follow it in the census. */
static bool follows_logged(const Endings *endings, uint32_t index)
{
    const Stratum *stratum = &endings->strata[index], *end = endings->strata + endings->count;
    const LimitCandidates own = limit_candidates_find(stratum, 0);
    const bool blank = own.count == 1 || own.best == NO_LIMIT;
    for (const Stratum *other = stratum + 1;
         other < end && same_version(&other->heading, &stratum->heading); other++)
        if (blank || other->heading.limit == own.best)
            return true;
    return false;
}

/* Totals that name neither a version nor a limit go by the level's other rows. */
static bool follows_level(const Endings *endings, uint32_t index)
{
    const Stratum *stratum = &endings->strata[index];
    const uint32_t *starts = &endings->level_starts[stratum->heading.level];
    return !stratum->played && stratum->heading.version == NO_ID && starts[1] - starts[0] > 1;
}

/* Whether a stratum holds only those who ran out at the base's lower limit and bought moves. Either
 * its rows say so, or it lacks the wins within that limit that a version of its own would have. */
static bool extends(const Stratum *stratum, const Stratum *base)
{
    const Histogram *ends = &stratum->ends;
    if (!stratum->unbought)
        return base->unbought &&
               base->heading.limit == stratum->heading.limit - stratum->most_extra;
    int64_t beyond = 0;
    for (int moves = base->heading.limit + 1; moves < ends->size; moves++)
        beyond += ends->wins[moves] + ends->fails[moves];
    return beyond && beyond == ends->attempt_count && stratum->first_time <= base->last_time &&
           base->first_time <= stratum->last_time &&
           pow(1 - histogram_rate(&base->ends), (double)beyond) < UNLIKELY_LACK;
}

/* Some games log a limit, or moves left, that take in the moves just bought. This finds the stratum
 * with the true limit; NO_ID if there is none. The routes before the index must be known. */
static uint32_t find_base(const Catalogue *catalogue, uint32_t index)
{
    const Stratum *strata = catalogue->endings.strata;
    for (uint32_t i = index; i-- && index - i <= MOST_PURCHASES &&
                             same_version(&strata[i].heading, &strata[index].heading);)
        if (strata[i].heading.limit && !catalogue->routes[i].borrowed &&
            extends(&strata[index], &strata[i]))
            return i;
    return NO_ID;
}

static void add_period(Catalogue *catalogue, const Stratum *stratum, int limit, Time from, Time to)
{
    const Heading *logged = &stratum->heading;
    const int table_limit = catalogue->histories.table_limits[logged->level];
    RESERVE(catalogue->periods, catalogue->period_capacity, catalogue->period_count + 1);
    catalogue->periods[catalogue->period_count++] = (VersionPeriod){
        .heading = {logged->level, logged->version, limit == NO_LIMIT ? 0 : limit},
        .from = from,
        .to = to,
        .weight = stratum->weight,
        .inferred = !logged->limit && limit != table_limit && limit != NO_LIMIT,
    };
}

static void add_periods(Catalogue *catalogue, const Stratum *stratum,
                        const LimitCandidates *candidates, const LimitChanges *changes)
{
    const uint32_t level = stratum->heading.level;
    const int named =
        stratum->heading.limit ? stratum->heading.limit : catalogue->histories.table_limits[level];
    for (int i = 0; i < changes->count; i++)
        add_period(catalogue, stratum, changes->changes[i].limit,
                   i ? changes->changes[i].from : stratum->first_time,
                   i + 1 < changes->count ? changes->changes[i + 1].from - 1 : stratum->last_time);
    if (changes->count) {
        finding_note(&catalogue->split, level, 0, 0);
        return;
    }
    add_period(catalogue, stratum, candidates->count ? candidates->best : named,
               stratum->first_time, stratum->last_time);
    if (candidates->rival)
        finding_note(&catalogue->mixed, level, candidates->best, candidates->rival);
    if (candidates->doubted)
        finding_note(&catalogue->doubted, level, candidates->best, stratum->ends.size - 1);
    if (candidates->guessed)
        finding_note(&catalogue->guessed, level, candidates->best, 0);
}

/* The spells of its base, of the same version, or else of the same level. */
static Route borrow_periods(const Catalogue *catalogue, uint32_t index)
{
    const Heading *heading = &catalogue->endings.strata[index].heading;
    const VersionPeriod *periods = catalogue->periods;
    if (heading->limit)
        return catalogue->routes[find_base(catalogue, index)];
    Route route = catalogue->routes[index];
    while (route.first + route.count < catalogue->period_count &&
           same_version(&periods[route.first + route.count].heading, heading))
        route.count++;
    if (!route.count)
        for (; route.first && periods[route.first - 1].heading.level == heading->level;
             route.first--)
            route.count++;
    return route;
}

bool periods_find(Catalogue *catalogue, Progress *progress, Error *error)
{
    const Endings *endings = &catalogue->endings;
    const int *table_limits = catalogue->histories.table_limits;
    Route *routes = catalogue->routes = NEW(Route, endings->count);
    LimitCandidates *candidates = NEW(LimitCandidates, endings->count);
    LimitChanges *changes = NEW(LimitChanges, endings->count);
    catalogue->limited = source_is_limited(endings, table_limits);
    for (uint32_t i = 0; i < endings->count; i++) {
        const Stratum *stratum = &endings->strata[i];
        const bool logged = stratum->heading.limit;
        routes[i].borrowed = logged ? find_base(catalogue, i) != NO_ID
                                    : follows_logged(endings, i) || follows_level(endings, i);
        if (catalogue->limited && !logged && !routes[i].borrowed && !stratum->foreign)
            candidates[i] = limit_candidates_find(stratum, table_limits[stratum->heading.level]);
    }
    const bool ok =
        limit_changes_find(&catalogue->histories, endings, candidates, changes, progress, error);
    for (uint32_t i = 0; i < endings->count; i++) {
        routes[i].first = catalogue->period_count;
        if (!routes[i].borrowed)
            add_periods(catalogue, &endings->strata[i], &candidates[i], &changes[i]);
        routes[i].count = catalogue->period_count - routes[i].first;
    }
    for (uint32_t i = 0; i < endings->count; i++)
        if (routes[i].borrowed)
            routes[i] = borrow_periods(catalogue, i);
    free(candidates);
    free(changes);
    return ok;
}

/* How well a spell suits a row: a failure on its limit, then a time within it, then after it. */
static int suitability(const VersionPeriod *period, const Row *row, bool borrowed)
{
    const bool on_limit = borrowed && row->outcome == OUTCOME_FAIL && row->extra_moves <= 0 &&
                          row->moves_used == period->heading.limit;
    const bool begun =
        row->time != TIME_NONE && period->from != TIME_NONE && period->from <= row->time;
    return 4 * on_limit + begun + (begun && row->time <= period->to);
}

/* Of two that suit alike: the later to have begun, the sooner to begin, or the busier. */
static bool is_nearer(const VersionPeriod *period, const VersionPeriod *other, Time time)
{
    if (time == TIME_NONE || period->from == other->from)
        return period->weight > other->weight;
    return (period->from > other->from) == (period->from <= time);
}

uint32_t periods_version(const Catalogue *catalogue, uint32_t stratum, const Row *row)
{
    const Route route = catalogue->routes[stratum];
    const VersionPeriod *periods = &catalogue->periods[route.first], *best = periods;
    for (const VersionPeriod *period = periods + 1; period < periods + route.count; period++) {
        const int lead =
            suitability(period, row, route.borrowed) - suitability(best, row, route.borrowed);
        if (lead > 0 || (lead == 0 && is_nearer(period, best, row->time)))
            best = period;
    }
    return best->version;
}
