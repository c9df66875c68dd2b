#include "data/catalogue.h"

#include <math.h>

#include "base/memory.h"
#include "data/eras.h"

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
static bool follows_logged(const Census *census, uint32_t index)
{
    const Stratum *stratum = &census->strata[index], *end = census->strata + census->count;
    const Piles own = piles_find(stratum, 0);
    const bool blank = own.count == 1 || own.best == NO_LIMIT;
    for (const Stratum *other = stratum + 1;
         other < end && same_version(&other->heading, &stratum->heading); other++)
        if (blank || other->heading.limit == own.best)
            return true;
    return false;
}

/* Totals that name neither a version nor a limit go by the level's other rows. */
static bool follows_level(const Census *census, uint32_t index)
{
    const Stratum *stratum = &census->strata[index];
    const uint32_t *starts = &census->level_starts[stratum->heading.level];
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
    const Stratum *strata = catalogue->census.strata;
    for (uint32_t i = index; i-- && index - i <= MOST_PURCHASES &&
                             same_version(&strata[i].heading, &strata[index].heading);)
        if (strata[i].heading.limit && !catalogue->routes[i].borrowed &&
            extends(&strata[index], &strata[i]))
            return i;
    return NO_ID;
}

static void add_spell(Catalogue *catalogue, const Stratum *stratum, int limit, Time from, Time to)
{
    const Heading *logged = &stratum->heading;
    const int table_limit = catalogue->histories.table_limits[logged->level];
    RESERVE(catalogue->spells, catalogue->spell_capacity, catalogue->spell_count + 1);
    catalogue->spells[catalogue->spell_count++] = (Spell){
        .heading = {logged->level, logged->version, limit == NO_LIMIT ? 0 : limit},
        .from = from,
        .to = to,
        .weight = stratum->weight,
        .inferred = !logged->limit && limit != table_limit && limit != NO_LIMIT,
    };
}

static void add_spells(Catalogue *catalogue, const Stratum *stratum, const Piles *piles,
                       const Eras *eras)
{
    const uint32_t level = stratum->heading.level;
    const int named =
        stratum->heading.limit ? stratum->heading.limit : catalogue->histories.table_limits[level];
    for (int i = 0; i < eras->count; i++)
        add_spell(catalogue, stratum, eras->eras[i].limit,
                  i ? eras->eras[i].from : stratum->first_time,
                  i + 1 < eras->count ? eras->eras[i + 1].from - 1 : stratum->last_time);
    if (eras->count) {
        finding_note(&catalogue->split, level, 0, 0);
        return;
    }
    add_spell(catalogue, stratum, piles->count ? piles->best : named, stratum->first_time,
              stratum->last_time);
    if (piles->rival)
        finding_note(&catalogue->mixed, level, piles->best, piles->rival);
    if (piles->doubted)
        finding_note(&catalogue->doubted, level, piles->best, stratum->ends.size - 1);
    if (piles->guessed)
        finding_note(&catalogue->guessed, level, piles->best, 0);
}

/* The spells of its base, of the same version, or else of the same level. */
static Route borrow_spells(const Catalogue *catalogue, uint32_t index)
{
    const Heading *heading = &catalogue->census.strata[index].heading;
    const Spell *spells = catalogue->spells;
    if (heading->limit)
        return catalogue->routes[find_base(catalogue, index)];
    Route route = catalogue->routes[index];
    while (route.first + route.count < catalogue->spell_count &&
           same_version(&spells[route.first + route.count].heading, heading))
        route.count++;
    if (!route.count)
        for (; route.first && spells[route.first - 1].heading.level == heading->level;
             route.first--)
            route.count++;
    return route;
}

bool spells_find(Catalogue *catalogue, Progress *progress, Error *error)
{
    const Census *census = &catalogue->census;
    const int *table_limits = catalogue->histories.table_limits;
    Route *routes = catalogue->routes = NEW(Route, census->count);
    Piles *piles = NEW(Piles, census->count);
    Eras *eras = NEW(Eras, census->count);
    catalogue->limited = piles_limited(census, table_limits);
    for (uint32_t i = 0; i < census->count; i++) {
        const Stratum *stratum = &census->strata[i];
        const bool logged = stratum->heading.limit;
        routes[i].borrowed = logged ? find_base(catalogue, i) != NO_ID
                                    : follows_logged(census, i) || follows_level(census, i);
        if (catalogue->limited && !logged && !routes[i].borrowed && !stratum->foreign)
            piles[i] = piles_find(stratum, table_limits[stratum->heading.level]);
    }
    const bool ok = eras_find(&catalogue->histories, census, piles, eras, progress, error);
    for (uint32_t i = 0; i < census->count; i++) {
        routes[i].first = catalogue->spell_count;
        if (!routes[i].borrowed)
            add_spells(catalogue, &census->strata[i], &piles[i], &eras[i]);
        routes[i].count = catalogue->spell_count - routes[i].first;
    }
    for (uint32_t i = 0; i < census->count; i++)
        if (routes[i].borrowed)
            routes[i] = borrow_spells(catalogue, i);
    free(piles);
    free(eras);
    return ok;
}

/* How well a spell suits a row: a failure on its limit, then a time within it, then after it. */
static int suitability(const Spell *spell, const Row *row, bool borrowed)
{
    const bool on_limit = borrowed && row->outcome == OUTCOME_FAIL && row->extra_moves <= 0 &&
                          row->moves_used == spell->heading.limit;
    const bool begun =
        row->time != TIME_NONE && spell->from != TIME_NONE && spell->from <= row->time;
    return 4 * on_limit + begun + (begun && row->time <= spell->to);
}

/* Of two that suit alike: the later to have begun, the sooner to begin, or the busier. */
static bool is_nearer(const Spell *spell, const Spell *other, Time time)
{
    if (time == TIME_NONE || spell->from == other->from)
        return spell->weight > other->weight;
    return (spell->from > other->from) == (spell->from <= time);
}

uint32_t spells_version(const Catalogue *catalogue, uint32_t stratum, const Row *row)
{
    const Route route = catalogue->routes[stratum];
    const Spell *spells = &catalogue->spells[route.first], *best = spells;
    for (const Spell *spell = spells + 1; spell < spells + route.count; spell++) {
        const int lead =
            suitability(spell, row, route.borrowed) - suitability(best, row, route.borrowed);
        if (lead > 0 || (lead == 0 && is_nearer(spell, best, row->time)))
            best = spell;
    }
    return best->version;
}
