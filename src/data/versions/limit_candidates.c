#include "data/versions/limit_candidates.h"

#include "base/stats.h"

enum {
    LEAST_SPIKE = 5,       /* failures; 2 will do where nothing lies beyond them */
    SPIKE_HEIGHT = 4,      /* times the failures that are usual on the move counts around it */
    NEIGHBOURS = 3,        /* on each side */
    BEYOND_COST = 3,       /* bought moves are rarer than early failures */
    TABLE_TRUST = 10,      /* failures that it takes to overrule the levels table */
    RIVAL_PERCENT = 15,    /* of the failures on the chosen limit */
    REVEALED_PERCENT = 25, /* of all failures */
    CAP_PERCENT = 20,      /* of the attempts: more than the cap on a playtest stops */
    BOUGHT_PERCENT = 20,   /* of the wins */
    STRAY_PERCENT = 1,     /* of the wins */
};

static int64_t fails_at(const Histogram *ends, int moves)
{
    return histogram_at(ends, moves).fails;
}

static int64_t wins_beyond(const Histogram *ends, int limit)
{
    return histogram_wins(ends, limit + 1, MAX_MOVES);
}

/* Against the median of its neighbours, since one of them may be a spike too. */
static bool is_spike(const Histogram *ends, int moves)
{
    const int64_t height = fails_at(ends, moves);
    if (height < (moves == ends->size - 1 ? 2 : LEAST_SPIKE))
        return false;
    int tall = 0;
    for (int near = moves - NEIGHBOURS; near <= moves + NEIGHBOURS; near++)
        tall += near != moves && SPIKE_HEIGHT * fails_at(ends, near) > height;
    return tall < NEIGHBOURS;
}

static void add_limit(LimitCandidates *candidates, int limit)
{
    for (int i = 0; i < candidates->count; i++)
        if (candidates->limits[i] == limit)
            return;
    int at = candidates->count++;
    for (; at && candidates->limits[at - 1] > limit; at--)
        candidates->limits[at] = candidates->limits[at - 1];
    candidates->limits[at] = limit;
}

static void drop_smallest(LimitCandidates *candidates, const Histogram *ends)
{
    int smallest = 0;
    for (int i = 1; i < candidates->count; i++)
        if (fails_at(ends, candidates->limits[i]) < fails_at(ends, candidates->limits[smallest]))
            smallest = i;
    for (candidates->count--; smallest < candidates->count; smallest++)
        candidates->limits[smallest] = candidates->limits[smallest + 1];
}

/* What a limit leaves to be explained by early failures and by bought moves. */
static int64_t misfit(const LimitCandidates *candidates, const Histogram *ends, int limit)
{
    int64_t cost = BEYOND_COST * wins_beyond(ends, limit);
    for (int i = 0; i < candidates->count; i++)
        if (candidates->limits[i] != limit)
            cost += (candidates->limits[i] > limit ? BEYOND_COST : 1) *
                    fails_at(ends, candidates->limits[i]);
    return cost;
}

static int choose_limit(const LimitCandidates *candidates, const Histogram *ends, int given)
{
    if (is_spike(ends, given))
        return given;
    int best = given;
    int64_t least = misfit(candidates, ends, given) - (given == NO_LIMIT ? 0 : TABLE_TRUST);
    for (int i = 0; i < candidates->count; i++) {
        const int64_t cost = misfit(candidates, ends, candidates->limits[i]);
        if (cost < least) {
            least = cost;
            best = candidates->limits[i];
        }
    }
    return best;
}

static int find_rival(const LimitCandidates *candidates, const Histogram *ends)
{
    int rival = 0;
    int64_t most = MAX(LEAST_SPIKE - 1, fails_at(ends, candidates->best) * RIVAL_PERCENT / 100);
    for (int i = 0; i < candidates->count; i++)
        if (candidates->limits[i] != candidates->best &&
            fails_at(ends, candidates->limits[i]) > most) {
            rival = candidates->limits[i];
            most = fails_at(ends, rival);
        }
    return candidates->best == NO_LIMIT ? 0 : rival;
}

/* Failures with no move count are at the limit too. */
static bool mostly_fails_at_top(const Setup *setup)
{
    const Histogram *ends = &setup->ends;
    const int64_t fails = fails_at(ends, ends->size - 1) + setup->blind_fails;
    return fails && 2 * fails >= ends->attempt_count - ends->win_count;
}

/* Where failures cannot pile up: whether the wins break off short of the limit, or too many to have
 * been bought run past it. */
static bool belies(const Setup *setup, int limit)
{
    const Histogram *ends = &setup->ends;
    const int top = ends->size - 1;
    if (top < 0 || !setup->blind_fails || fails_at(ends, limit))
        return false;
    return top < limit ? histogram_at(ends, top).wins >= TABLE_TRUST
                       : 100 * wins_beyond(ends, limit) >
                             BOUGHT_PERCENT * ends->win_count + 100 * TABLE_TRUST;
}

LimitCandidates limit_candidates_find(const Setup *setup, int table_limit)
{
    const Histogram *ends = &setup->ends;
    const int given = table_limit ? table_limit : NO_LIMIT, top = ends->size - 1;
    LimitCandidates candidates = {0};
    for (int i = histogram_find(ends, 1); i < ends->bin_count; i++) {
        const int moves = ends->bins[i].move;
        if (is_spike(ends, moves))
            add_limit(&candidates, moves);
        if (candidates.count > MOST_CANDIDATES)
            drop_smallest(&candidates, ends);
    }
    add_limit(&candidates, given);
    candidates.best = choose_limit(&candidates, ends, given);
    if (candidates.best == NO_LIMIT && top > 0 && mostly_fails_at_top(setup)) {
        candidates.best = top;
        candidates.guessed = !fails_at(ends, top);
    }
    candidates.doubted = candidates.best == table_limit && belies(setup, table_limit);
    candidates.rival = find_rival(&candidates, ends);
    return candidates;
}

/* The failures on a limit that they themselves reveal, and on earlier limits near it. */
static int64_t revealing_fails(const Setup *setup)
{
    const LimitCandidates candidates = limit_candidates_find(setup, 0);
    int64_t fails = setup->bins ? setup->blind_fails : 0;
    for (int i = 0; is_spike(&setup->ends, candidates.best) && i < candidates.count; i++)
        if (2 * candidates.limits[i] >= candidates.best)
            fails += fails_at(&setup->ends, candidates.limits[i]);
    return fails;
}

bool source_is_limited(const Setups *setups, const int *table_limits)
{
    int64_t wins = 0, fails = 0, revealing = 0, beyond = 0, on_limit = 0, beside_limit = 0;
    bool named = false;
    for (const Setup *setup = setups->items; setup < setups->items + setups->count; setup++) {
        if (setup->foreign)
            continue;
        const Histogram *ends = &setup->ends;
        const int logged = setup->key.limit;
        const int limit = logged ? logged : table_limits[setup->key.level];
        wins += ends->win_count;
        fails += ends->attempt_count - ends->win_count;
        revealing += logged ? 0 : revealing_fails(setup);
        if (limit) {
            named = true;
            beyond += wins_beyond(ends, limit);
            on_limit += fails_at(ends, limit) + setup->blind_fails;
            beside_limit += fails_at(ends, limit - 1) + fails_at(ends, limit + 1);
        }
    }
    if (!named)
        return revealing && 100 * revealing >= REVEALED_PERCENT * fails;
    const bool ignored = 100 * beyond > STRAY_PERCENT * wins && on_limit <= beside_limit;
    return !ignored || 100 * revealing >= CAP_PERCENT * (wins + fails);
}
