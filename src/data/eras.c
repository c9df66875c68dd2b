/* The limit in force is a hidden state. Each failure on another pile, and each win beyond the
 * limit, costs 1, and a change of limit costs more than a chance run of those would save. Viterbi's
 * algorithm finds the cheapest history. */
#include "data/eras.h"

#include "base/memory.h"
#include "base/stats.h"

enum {
    CHANGE_COST = 6,   /* plus the logarithm of the number of clues */
    PURE_PERCENT = 75, /* of an era's failures on any era's limit are on its own */
    STATES = MOST_PILES + 1,
};

/* Attempts that speak for one limit and against another. */
typedef struct {
    Time time;
    int32_t count;
    int16_t moves;
    bool won;
} Clue;

typedef struct {
    Clue *items;
    size_t count, capacity;
} Clues;

typedef struct {
    Pass pass;
    const Census *census;
    const Piles *piles;
    bool *doubtful; /* by stratum */
    Clues *clues;   /* by thread, then by stratum */
} CluePass;

static bool is_candidate(const Piles *piles, int moves)
{
    for (int i = 0; i < piles->count; i++)
        if (piles->limits[i] == moves)
            return true;
    return false;
}

static bool is_clue(const Piles *piles, int moves, bool won)
{
    return won ? moves > piles->limits[0] : is_candidate(piles, moves);
}

static bool contradicts(int moves, bool won, int limit)
{
    return won ? moves > limit : moves != limit;
}

static bool is_doubtful(const Stratum *stratum, const Piles *piles)
{
    const Histogram *ends = &stratum->ends;
    int64_t cost = 0;
    for (int moves = 0; piles->count > 1 && moves < ends->size; moves++) {
        cost += contradicts(moves, true, piles->best) ? ends->wins[moves] : 0;
        cost += is_candidate(piles, moves) && moves != piles->best ? ends->fails[moves] : 0;
    }
    return cost > CHANGE_COST && stratum->first_time != stratum->last_time;
}

static void add_clue(Clues *clues, Clue clue)
{
    RESERVE(clues->items, clues->capacity, clues->count + 1);
    clues->items[clues->count++] = clue;
}

static void collect_clues(Pass *self, const History *history)
{
    const CluePass *pass = (CluePass *)self;
    Clues *clues = pass->clues + (size_t)history->thread * pass->census->count;
    for (size_t i = 0; i < history->count; i++) {
        const Row *row = history->rows[i].row;
        const uint32_t stratum = census_find(pass->census, row);
        const bool won = row->outcome == OUTCOME_WIN;
        if (pass->doubtful[stratum] && row->time != TIME_NONE && row->boosters <= 0 &&
            row->extra_moves <= 0 && row->outcome != OUTCOME_QUIT &&
            is_clue(&pass->piles[stratum], row->moves_used, won))
            add_clue(&clues[stratum], (Clue){row->time, row->count, (int16_t)row->moves_used, won});
    }
}

static int compare_clues(const void *a, const void *b)
{
    const Time first = ((const Clue *)a)->time, second = ((const Clue *)b)->time;
    return (first > second) - (first < second);
}

static int cheapest(const double *costs, int count)
{
    int best = 0;
    for (int state = 1; state < count; state++)
        if (costs[state] < costs[best])
            best = state;
    return best;
}

/* The limit in force at each clue. It cannot change between clues of one time. */
static int *trace_limits(const Clues *clues, const Piles *piles)
{
    const double change = CHANGE_COST + log((double)clues->count);
    double costs[STATES] = {0};
    uint8_t *earlier = NEW(uint8_t, clues->count * STATES);
    for (size_t i = 0; i < clues->count; i++) {
        const Clue *clue = &clues->items[i];
        const int best = cheapest(costs, piles->count);
        const double changed = i && clue[-1].time != clue->time ? costs[best] + change : INFINITY;
        for (int state = 0; state < piles->count; state++) {
            earlier[i * STATES + state] = changed < costs[state] ? best : state;
            costs[state] = fmin(costs[state], changed) +
                           clue->count * contradicts(clue->moves, clue->won, piles->limits[state]);
        }
    }
    int *limits = NEW(int, clues->count), state = cheapest(costs, piles->count);
    for (size_t i = clues->count; i--; state = earlier[i * STATES + state])
        limits[i] = piles->limits[state];
    free(earlier);
    return limits;
}

/* Limits that are live at once, as in an A/B test, leave every era mixed. */
static bool is_pure(const Eras *eras, const Clue *clues, size_t count, int limit)
{
    int64_t own = 0, others = 0;
    for (const Clue *clue = clues; clue < clues + count; clue++) {
        bool on_a_limit = false;
        for (int era = 0; !clue->won && era < eras->count; era++)
            on_a_limit |= eras->eras[era].limit == clue->moves;
        *(clue->moves == limit ? &own : &others) += on_a_limit * (int64_t)clue->count;
    }
    return 100 * own >= PURE_PERCENT * (own + others);
}

static Eras cut_eras(const Clues *clues, const int *limits)
{
    const Clue *items = clues->items;
    Eras eras = {0};
    size_t starts[MOST_ERAS + 1];
    for (size_t i = 0; i < clues->count; i++) {
        if (i && limits[i] == limits[i - 1])
            continue;
        if (eras.count == MOST_ERAS)
            return (Eras){0};
        starts[eras.count] = i;
        eras.eras[eras.count++] = (Era){
            i ? items[i].time - (items[i].time - items[i - 1].time) / 2 : TIME_NONE, limits[i]};
    }
    starts[eras.count] = clues->count;
    for (int era = 0; era < eras.count; era++)
        if (!is_pure(&eras, items + starts[era], starts[era + 1] - starts[era],
                     eras.eras[era].limit))
            return (Eras){0};
    return eras.count > 1 ? eras : (Eras){0};
}

/* Joins and frees the threads' clues. */
static Eras split_stratum(const CluePass *pass, uint32_t stratum)
{
    Clues clues = pass->clues[stratum];
    for (size_t thread = 1; thread < (size_t)pass->pass.threads; thread++) {
        const Clues *part = &pass->clues[thread * pass->census->count + stratum];
        for (size_t i = 0; i < part->count; i++)
            add_clue(&clues, part->items[i]);
        free(part->items);
    }
    if (!clues.count)
        return (Eras){0};
    qsort(clues.items, clues.count, sizeof *clues.items, compare_clues);
    int *limits = trace_limits(&clues, &pass->piles[stratum]);
    const Eras eras = cut_eras(&clues, limits);
    free(limits);
    free(clues.items);
    return eras;
}

bool eras_find(const Histories *histories, const Census *census, const Piles *piles, Eras *eras,
               Progress *progress, Error *error)
{
    const int threads = histories_threads(census->count * sizeof(Clues));
    CluePass pass = {{.visit = collect_clues, .threads = threads},
                     census,
                     piles,
                     NEW(bool, census->count),
                     NEW(Clues, (size_t)threads * census->count)};
    bool any = false, ok = true;
    for (uint32_t i = 0; i < census->count; i++)
        any |= pass.doubtful[i] = is_doubtful(&census->strata[i], &piles[i]);
    if (any) {
        progress_begin(progress, "Finding changed limits", histories->game->row_count);
        ok = histories_visit(histories, &pass.pass, progress, error);
#pragma omp parallel for schedule(dynamic) num_threads(threads)
        for (uint32_t i = 0; i < census->count; i++)
            eras[i] = split_stratum(&pass, i);
    }
    free(pass.doubtful);
    free(pass.clues);
    return ok;
}
