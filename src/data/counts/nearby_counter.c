#include "data/counts/nearby_counter.h"

#include "base/memory.h"
#include "base/stats.h"

struct Watch {
    uint32_t version;
    int position;
    Time from, to;
    Nearby *nearby;
    Tally own, around;
};

NearbyCounter nearby_counter_open(const PlayRules *rules, bool totals)
{
    const Catalogue *catalogue = rules->catalogue;
    const uint32_t count = catalogue->version_count;
    NearbyCounter counter = {catalogue, .outdated_before = rules->outdated_before,
                             .totals = totals};
    if (count == catalogue->level_count && !rules->filter->keep_nearby)
        return counter;
    counter.watched = NEW(bool, count);
    counter.slots = NEW(uint32_t, count);
    counter.watches = NEW(Watch, count);
    for (uint32_t v = 0; v < count; v++) {
        const uint32_t previous = catalogue->versions[v].previous;
        counter.watched[v] = previous != NO_ID || rules->filter->keep_nearby;
        if (previous != NO_ID)
            counter.watched[previous] = true;
    }
    return counter;
}

static Tally tally_between(const NearbyCounter *counter, const Play *first, const Play *end,
                           Time from, Time to)
{
    Tally tally = {0};
    for (const Play *play = first; play < end; play++) {
        const Row *row = play->row;
        if (play->eligible && play->totals == counter->totals && row->time >= from &&
            row->time <= to)
            tally_add(&tally,
                      play->totals ? CLAMP(row->wins, 0, row->count)
                                   : play->ending.won * row->count,
                      row->count);
    }
    return tally;
}

static int compare_watches(const void *a, const void *b)
{
    const uint32_t first = ((const Watch *)a)->version, second = ((const Watch *)b)->version;
    return (first > second) - (first < second);
}

/* A version's days, and one more at each end where no other version of the level ran. Cut at its
 * own last row, the next levels would count only the players who were quick to get there. */
static void widen(Watch *watch, const Catalogue *catalogue)
{
    const VersionEntry *entry = &catalogue->versions[watch->version];
    const bool replaced =
        watch->version + 1 < catalogue->version_count && entry[1].level == entry->level;
    const Time earlier =
        entry->previous == NO_ID ? TIME_NONE : catalogue->versions[entry->previous].to;
    watch->from = CLAMP(earlier + 1, entry->from - TIME_DAY, entry->from);
    watch->to =
        CLAMP(replaced ? entry[1].from : INT64_MAX, entry->to + 1, entry->to + TIME_DAY) - 1;
}

static Watch start_watch(const NearbyCounter *counter, uint32_t v, Version *version)
{
    const VersionEntry *entry = &counter->catalogue->versions[v];
    if (!version->nearby)
        version->nearby = NEW(Nearby, 1);
    Watch watch = {v, (int)entry->position, TIME_NONE, INT64_MAX, .nearby = version->nearby};
    if (entry->to != TIME_NONE)
        widen(&watch, counter->catalogue);
    watch.from = time_later(watch.from, counter->outdated_before[v]);
    return watch;
}

/* Lists them in order of position, and returns how many there are. */
static uint32_t find_watches(NearbyCounter *counter, const Play *plays, size_t count,
                             Version *versions)
{
    Watch *watches = counter->watches;
    uint32_t found = 0;
    bool sorted = true;
    for (const Play *play = plays; play < plays + count; play++) {
        const uint32_t v = play->version;
        if (!counter->watched[v] || !play->counted)
            continue;
        uint32_t *slot = &counter->slots[v];
        if (*slot >= found || watches[*slot].version != v) {
            sorted &= !found || watches[found - 1].version < v;
            watches[ *slot = found++] = start_watch(counter, v, &versions[v]);
        }
        const Tally tally = tally_between(counter, play, play + 1, TIME_NONE, INT64_MAX);
        tally_add(&watches[*slot].own, tally.wins, tally.attempts);
    }
    if (!sorted)
        qsort(watches, found, sizeof *watches, compare_watches);
    return found;
}

/* The first watch at this position or beyond. Players move on a level at a time, so it is found by
 * stepping from the last one. */
static uint32_t seek(const Watch *watches, uint32_t count, uint32_t at, int position)
{
    while (at > 0 && watches[at - 1].position >= position)
        at--;
    while (at < count && watches[at].position < position)
        at++;
    return at;
}

/* Adds consecutive plays of one version, which are in order of time if they are one player's. */
static void count_run(const NearbyCounter *counter, const Play *first, const Play *end,
                      Watch *watch, const Watch *last)
{
    const VersionEntry *entry = &counter->catalogue->versions[first->version];
    const int position = (int)entry->position;
    const Time from = first->row->time, to = end[-1].row->time;
    const Tally whole = tally_between(counter, first, end, TIME_NONE, INT64_MAX);
    for (; watch < last && watch->position <= position + NEARBY_REACH; watch++) {
        if (watch->position == position)
            continue;
        const Tally tally = from >= watch->from && to <= watch->to
                                ? whole
                                : tally_between(counter, first, end, watch->from, watch->to);
        tally_add(&watch->around, tally.wins, tally.attempts);
        nearby_level_add(&watch->nearby->levels[position - watch->position + NEARBY_REACH],
                         (NearbyLevel){tally.wins, tally.attempts, tally.attempts * entry->limit,
                                       tally.attempts * first->version});
    }
}

static void add_products(const Watch *watch)
{
    const int64_t counts[PLAYER_COUNTS] = {watch->own.wins, watch->own.attempts, watch->around.wins,
                                           watch->around.attempts};
    /* No real player comes near this, and it keeps the sums from overflowing. */
    if (MAX(watch->own.attempts, watch->around.attempts) > UINT16_MAX)
        return;
    for (int row = 0; row < PLAYER_COUNTS; row++)
        for (int column = 0; column < PLAYER_COUNTS; column++)
            watch->nearby->products[row][column] += counts[row] * counts[column];
}

void nearby_counter_count(NearbyCounter *counter, const History *history, const Play *plays,
                          Version *versions)
{
    const bool named = history->player != NO_ID;
    if (!counter->watched || (!named && !counter->catalogue->setups.has.times))
        return;
    Watch *watches = counter->watches;
    const uint32_t count = find_watches(counter, plays, history->count, versions);
    const Play *stop = plays + history->count;
    uint32_t at = 0;
    for (const Play *first = plays, *end; count && first < stop; first = end) {
        for (end = first + 1; named && end < stop && end->version == first->version;)
            end++;
        const int position = (int)counter->catalogue->versions[first->version].position;
        at = seek(watches, count, at, position - NEARBY_REACH);
        count_run(counter, first, end, watches + at, watches + count);
    }
    for (uint32_t i = 0; named && i < count; i++)
        add_products(&watches[i]);
}

void nearby_counter_free(NearbyCounter *counter)
{
    free(counter->watched);
    free(counter->slots);
    free(counter->watches);
}
