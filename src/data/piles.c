#include "data/piles.h"

#include "base/stats.h"

enum {
    LEAST_PILE = 5,        /* failures; 2 will do where nothing lies beyond them */
    PILE_HEIGHT = 4,       /* times the failures that are usual on the move counts around it */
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
    return moves >= 0 && moves < ends->size ? ends->fails[moves] : 0;
}

static int64_t wins_beyond(const Histogram *ends, int limit)
{
    int64_t wins = 0;
    for (int moves = limit + 1; moves < ends->size; moves++)
        wins += ends->wins[moves];
    return wins;
}

/* Against the median of its neighbours, since one of them may be a pile too. */
static bool is_pile(const Histogram *ends, int moves)
{
    const int64_t height = fails_at(ends, moves);
    if (height < (moves == ends->size - 1 ? 2 : LEAST_PILE))
        return false;
    int tall = 0;
    for (int near = moves - NEIGHBOURS; near <= moves + NEIGHBOURS; near++)
        tall += near != moves && PILE_HEIGHT * fails_at(ends, near) > height;
    return tall < NEIGHBOURS;
}

static void add_limit(Piles *piles, int limit)
{
    for (int i = 0; i < piles->count; i++)
        if (piles->limits[i] == limit)
            return;
    int at = piles->count++;
    for (; at && piles->limits[at - 1] > limit; at--)
        piles->limits[at] = piles->limits[at - 1];
    piles->limits[at] = limit;
}

static void drop_smallest(Piles *piles, const Histogram *ends)
{
    int smallest = 0;
    for (int i = 1; i < piles->count; i++)
        if (ends->fails[piles->limits[i]] < ends->fails[piles->limits[smallest]])
            smallest = i;
    for (piles->count--; smallest < piles->count; smallest++)
        piles->limits[smallest] = piles->limits[smallest + 1];
}

/* What a limit leaves to be explained by early failures and by bought moves. */
static int64_t misfit(const Piles *piles, const Histogram *ends, int limit)
{
    int64_t cost = BEYOND_COST * wins_beyond(ends, limit);
    for (int i = 0; i < piles->count; i++)
        if (piles->limits[i] != limit)
            cost += (piles->limits[i] > limit ? BEYOND_COST : 1) * fails_at(ends, piles->limits[i]);
    return cost;
}

static int choose_limit(const Piles *piles, const Histogram *ends, int given)
{
    if (is_pile(ends, given))
        return given;
    int best = given;
    int64_t least = misfit(piles, ends, given) - (given == NO_LIMIT ? 0 : TABLE_TRUST);
    for (int i = 0; i < piles->count; i++) {
        const int64_t cost = misfit(piles, ends, piles->limits[i]);
        if (cost < least) {
            least = cost;
            best = piles->limits[i];
        }
    }
    return best;
}

static int find_rival(const Piles *piles, const Histogram *ends)
{
    int rival = 0;
    int64_t most = MAX(LEAST_PILE - 1, fails_at(ends, piles->best) * RIVAL_PERCENT / 100);
    for (int i = 0; i < piles->count; i++)
        if (piles->limits[i] != piles->best && fails_at(ends, piles->limits[i]) > most) {
            rival = piles->limits[i];
            most = fails_at(ends, rival);
        }
    return piles->best == NO_LIMIT ? 0 : rival;
}

/* Failures with no move count are at the limit too. */
static bool mostly_fails_at_top(const Stratum *stratum)
{
    const Histogram *ends = &stratum->ends;
    const int64_t fails = fails_at(ends, ends->size - 1) + stratum->blind_fails;
    return fails && 2 * fails >= ends->attempt_count - ends->win_count;
}

/* Where failures cannot pile up: whether the wins break off short of the limit, or too many to have
 * been bought run past it. */
static bool belies(const Stratum *stratum, int limit)
{
    const Histogram *ends = &stratum->ends;
    const int top = ends->size - 1;
    if (top < 0 || !stratum->blind_fails || fails_at(ends, limit))
        return false;
    return top < limit ? ends->wins[top] >= TABLE_TRUST
                       : 100 * wins_beyond(ends, limit) >
                             BOUGHT_PERCENT * ends->win_count + 100 * TABLE_TRUST;
}

Piles piles_find(const Stratum *stratum, int table_limit)
{
    const Histogram *ends = &stratum->ends;
    const int given = table_limit ? table_limit : NO_LIMIT, top = ends->size - 1;
    Piles piles = {0};
    for (int moves = 1; moves < ends->size; moves++) {
        if (is_pile(ends, moves))
            add_limit(&piles, moves);
        if (piles.count > MOST_PILES)
            drop_smallest(&piles, ends);
    }
    add_limit(&piles, given);
    piles.best = choose_limit(&piles, ends, given);
    if (piles.best == NO_LIMIT && top > 0 && mostly_fails_at_top(stratum)) {
        piles.best = top;
        piles.guessed = !ends->fails[top];
    }
    piles.doubted = piles.best == table_limit && belies(stratum, table_limit);
    piles.rival = find_rival(&piles, ends);
    return piles;
}

/* The failures on a limit that they themselves reveal, and on earlier limits near it. */
static int64_t revealing_fails(const Stratum *stratum)
{
    const Piles piles = piles_find(stratum, 0);
    int64_t fails = stratum->bins ? stratum->blind_fails : 0;
    for (int i = 0; is_pile(&stratum->ends, piles.best) && i < piles.count; i++)
        if (2 * piles.limits[i] >= piles.best)
            fails += fails_at(&stratum->ends, piles.limits[i]);
    return fails;
}

bool piles_limited(const Census *census, const int *table_limits)
{
    int64_t wins = 0, fails = 0, revealing = 0, beyond = 0, on_limit = 0, beside_limit = 0;
    bool named = false;
    for (const Stratum *stratum = census->strata; stratum < census->strata + census->count;
         stratum++) {
        if (stratum->foreign)
            continue;
        const Histogram *ends = &stratum->ends;
        const int logged = stratum->heading.limit;
        const int limit = logged ? logged : table_limits[stratum->heading.level];
        wins += ends->win_count;
        fails += ends->attempt_count - ends->win_count;
        revealing += logged ? 0 : revealing_fails(stratum);
        if (limit) {
            named = true;
            beyond += wins_beyond(ends, limit);
            on_limit += fails_at(ends, limit) + stratum->blind_fails;
            beside_limit += fails_at(ends, limit - 1) + fails_at(ends, limit + 1);
        }
    }
    if (!named)
        return revealing && 100 * revealing >= REVEALED_PERCENT * fails;
    const bool ignored = 100 * beyond > STRAY_PERCENT * wins && on_limit <= beside_limit;
    return !ignored || 100 * revealing >= CAP_PERCENT * (wins + fails);
}
