#include "players/explain/first_tries.h"

#include <string.h>

#include "base/memory.h"
#include "base/stats.h"

enum {
    STRETCHES = 12,    /* each twice as long as the one before; the last ends at 256 days */
    MOST_LEVELS = 200, /* of one player: later ones add little to what is known of them */
    GROUP_PLAYERS =
        20000, /* an even sample of a larger group pins its rate to a tenth of a point */
};

static const Time FIRST_STRETCH = TIME_DAY / 8;

/* A level's weight is halved this far into the game. A player's later tries mostly repeat what the
 * earlier told, and fewer of the weak are left to compare. */
static const double HALF_WEIGHT = 20;

typedef struct {
    uint32_t version;
    uint8_t setting; /* the stretch, and whether the whole game had changed by then */
    float won;       /* totals give a share */
} Try;

typedef struct {
    HistoryVisitor visitor;
    const Slice *slice;
    const uint32_t *groups;
    size_t group_count;
    size_t *starts; /* by player: their room among the tries, which is none if left out */
    uint32_t *counts;
    Try *tries;
} Collection;

static void make_room(Collection *all)
{
    const Pairs *pairs = &all->slice->pairs;
    uint32_t *sizes = NEW(uint32_t, 2 * all->group_count), *seen = sizes + all->group_count;
    for (uint32_t p = 0; p < pairs->player_count; p++)
        sizes[all->groups[p]] += pairs_observed(pairs, p) > 0;
    all->starts = NEW(size_t, (size_t)pairs->player_count + 1);
    for (uint32_t p = 0; p < pairs->player_count; p++) {
        const uint32_t group = all->groups[p];
        const size_t levels = MIN(pairs_observed(pairs, p), MOST_LEVELS);
        const bool taken = levels && seen[group]++ % (sizes[group] / GROUP_PLAYERS + 1) == 0;
        all->starts[p + 1] = all->starts[p] + (taken ? levels : 0);
    }
    all->counts = NEW(uint32_t, pairs->player_count);
    all->tries = NEW(Try, all->starts[pairs->player_count]);
    free(sizes);
}

/* Without times, all tries are in one stretch. */
static void add_try(const Collection *all, uint32_t player, uint32_t version, Time time, double won)
{
    const Slice *slice = all->slice;
    const Time start = slice->lifetimes ? slice->lifetimes[player].first_time : TIME_NONE;
    int setting = 0;
    if (start != TIME_NONE) {
        while (setting < STRETCHES && time != TIME_NONE && time - start >= FIRST_STRETCH << setting)
            setting++;
        if (time == TIME_NONE || setting == STRETCHES ||
            start + (FIRST_STRETCH << setting) > slice->last_time)
            return;
        setting += slice->step.time != TIME_NONE && time >= slice->step.time ? STRETCHES : 0;
    }
    if (all->starts[player] + all->counts[player] < all->starts[player + 1])
        all->tries[all->starts[player] + all->counts[player]++] =
            (Try){version, (uint8_t)setting, (float)won};
}

static void visit_attempts(HistoryVisitor *self, uint32_t player, const Attempt *attempts,
                           size_t count)
{
    for (const Attempt *attempt = attempts; attempt < attempts + count; attempt++)
        if (attempt->number == 1 && !attempt->replay)
            add_try((Collection *)self, player, attempt->version, attempt->time, attempt->won);
}

/* Totals have no time for each level, so a player's attempts are taken as evenly spread. Nor do
 * several wins tell which came first. */
static void visit_totals(const Collection *all, uint32_t player, Pair *history)
{
    const Slice *slice = all->slice;
    const size_t count = pairs_history(&slice->pairs, player, history);
    const Lifetime life = slice->lifetimes ? slice->lifetimes[player] : (Lifetime){0};
    double attempts = 0, before = 0;
    for (size_t i = 0; i < count; i++)
        attempts += history[i].attempts;
    for (const Pair *pair = history; pair < history + count; before += pair++->attempts) {
        const Time time = life.first_time +
                          (Time)((double)(life.last_time - life.first_time) * before / attempts);
        add_try(all, player, pair->version, time,
                pair->wins > 1 ? (double)pair->wins / pair->attempts
                               : pair->wins == pair->attempts);
    }
}

static bool collect(Collection *all, Progress *progress, Error *error)
{
    const Slice *slice = all->slice;
    make_room(all);
    if (slice->has.histories)
        return slice_walk(slice, &all->visitor, progress, error);
    Pair *history = NEW(Pair, slice->version_count);
    for (uint32_t p = 0; p < slice->pairs.player_count; p++)
        if (all->starts[p + 1] > all->starts[p])
            visit_totals(all, p, history);
    free(history);
    return progress_check(progress, error);
}

/* The tries on one version in one setting. */
typedef struct {
    double count, wins;
    double own; /* of the group in hand */
} Stratum;

static Stratum *stratum_of(Stratum *strata, const Try *try)
{
    return &strata[(size_t)try->version * 2 * STRETCHES + try->setting];
}

static double weight_of(const Slice *slice, const Try *try)
{
    return slice->ordered ? 1 / (1 + slice->versions[try->version].position / HALF_WEIGHT) : 1;
}

static void count_strata(const Collection *all, uint32_t group, Stratum *strata)
{
    memset(strata, 0, (size_t)all->slice->version_count * 2 * STRETCHES * sizeof *strata);
    for (uint32_t p = 0; p < all->slice->pairs.player_count; p++)
        for (uint32_t i = 0; i < all->counts[p]; i++) {
            const Try *try = &all->tries[all->starts[p] + i];
            Stratum *stratum = stratum_of(strata, try);
            const bool own = all->groups[p] == group;
            stratum->count++;
            stratum->wins += try->won;
            stratum->own += own;
        }
}

/* The slope of winning on being in the group, within strata: Mantel and Haenszel's difference of
 * rates. Its variance sums each player's whole part, squared. */
static FirstTries compare_group(const Collection *all, uint32_t group, Stratum *strata)
{
    count_strata(all, group, strata);
    double slope = 0, spread = 0, squares = 0, wins = 0, tries = 0, compared = 0;
    FirstTries result = {0};
    for (uint32_t p = 0; p < all->slice->pairs.player_count; p++) {
        const bool own = all->groups[p] == group;
        double part = 0, shared = 0;
        for (uint32_t i = 0; i < all->counts[p]; i++) {
            const Try *try = &all->tries[all->starts[p] + i];
            const Stratum *stratum = stratum_of(strata, try);
            const double x = own - stratum->own / stratum->count,
                         weight = weight_of(all->slice, try);
            part += weight * x * (try->won - stratum->wins / stratum->count);
            shared += weight * x * x;
            wins += own ? weight * x * try->won : 0;
            tries += own ? weight * x : 0;
        }
        slope += part;
        squares += part * part;
        spread += shared;
        result.players += own && shared > 0;
        compared += shared > 0;
    }
    result.rate = stats_ratio(wins, tries);
    result.gap = stats_ratio(slope, spread);
    result.error = stats_ratio(sqrt(squares), spread);
    result.share = stats_ratio(result.players, compared);
    return result;
}

FirstTries *first_tries_compare(const Slice *slice, const uint32_t *groups, size_t count,
                                Progress *progress, Error *error)
{
    Collection all = {{visit_attempts}, slice, groups, .group_count = count};
    FirstTries *results = collect(&all, progress, error) ? NEW(FirstTries, count) : NULL;
    Stratum *strata = NEW(Stratum, (size_t)slice->version_count * 2 * STRETCHES);
    for (uint32_t group = 0; results && group < count; group++)
        results[group] = compare_group(&all, group, strata);
    free(strata);
    free(all.starts);
    free(all.counts);
    free(all.tries);
    return results;
}
