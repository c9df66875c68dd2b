/* The limit in force is a hidden state. Each failure on another spike, and each win beyond the
 * limit, costs 1, and a change of limit costs more than a chance run of those would save. Viterbi's
 * algorithm finds the cheapest history. */
#include "data/versions/limit_changes.h"

#include "base/memory.h"
#include "base/stats.h"
#include "data/rows/ending.h"

enum {
    CHANGE_COST = 6,   /* plus the logarithm of the number of clues */
    PURE_PERCENT = 75, /* of a period's failures on any period's limit are on its own */
    STATES = MOST_CANDIDATES + 1,
};

typedef struct {
    LimitFrom changes[MOST_LIMIT_CHANGES];
    int count;
} LimitChanges;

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
    const Setups *setups;
    const LimitCandidates *candidates;
    bool *doubtful; /* by setup */
    Clues *clues;   /* by thread, then by setup */
} CluePass;

static bool is_candidate(const LimitCandidates *candidates, int moves)
{
    for (int i = 0; i < candidates->count; i++)
        if (candidates->limits[i] == moves)
            return true;
    return false;
}

static bool is_clue(const LimitCandidates *candidates, int moves, bool won)
{
    return won ? moves > candidates->limits[0] : is_candidate(candidates, moves);
}

static bool contradicts(int moves, bool won, int limit)
{
    return won ? moves > limit : moves != limit;
}

static bool is_doubtful(const Setup *setup, const LimitCandidates *candidates)
{
    const Histogram *ends = &setup->ends;
    int64_t cost = 0;
    for (int i = 0; candidates->count > 1 && i < ends->bin_count; i++) {
        const int moves = ends->bins[i].move;
        cost += contradicts(moves, true, candidates->best) ? ends->bins[i].wins : 0;
        cost +=
            is_candidate(candidates, moves) && moves != candidates->best ? ends->bins[i].fails : 0;
    }
    return cost > CHANGE_COST && setup->first_time != setup->last_time;
}

static void add_clue(Clues *clues, Clue clue)
{
    RESERVE(clues->items, clues->capacity, clues->count + 1);
    clues->items[clues->count++] = clue;
}

static void collect_clues(Pass *self, const History *history)
{
    const CluePass *pass = (CluePass *)self;
    Clues *clues = pass->clues + (size_t)history->thread * pass->setups->count;
    for (size_t i = 0; i < history->count; i++) {
        const Row *row = history->rows[i].row;
        const uint32_t setup = setups_find(pass->setups, row);
        const Ending ending = ending_of(row, false);
        const bool won = ending.won;
        if (pass->doubtful[setup] && row->time != TIME_NONE && ending_is_unaided(ending) &&
            !ending.bought && is_clue(&pass->candidates[setup], row->moves_used, won))
            add_clue(&clues[setup], (Clue){row->time, row->count, (int16_t)row->moves_used, won});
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
static int *trace_limits(const Clues *clues, const LimitCandidates *candidates)
{
    const double change = CHANGE_COST + log((double)clues->count);
    double costs[STATES] = {0};
    uint8_t *earlier = NEW(uint8_t, clues->count * STATES);
    for (size_t i = 0; i < clues->count; i++) {
        const Clue *clue = &clues->items[i];
        const int best = cheapest(costs, candidates->count);
        const double changed = i && clue[-1].time != clue->time ? costs[best] + change : INFINITY;
        for (int state = 0; state < candidates->count; state++) {
            earlier[i * STATES + state] = changed < costs[state] ? best : state;
            costs[state] =
                fmin(costs[state], changed) +
                clue->count * contradicts(clue->moves, clue->won, candidates->limits[state]);
        }
    }
    int *limits = NEW(int, clues->count), state = cheapest(costs, candidates->count);
    for (size_t i = clues->count; i--; state = earlier[i * STATES + state])
        limits[i] = candidates->limits[state];
    free(earlier);
    return limits;
}

/* Limits that are live at once, as in an A/B test, leave every period mixed. */
static bool is_pure(const LimitChanges *changes, const Clue *clues, size_t count, int limit)
{
    int64_t own = 0, others = 0;
    for (const Clue *clue = clues; clue < clues + count; clue++) {
        bool on_a_limit = false;
        for (int change = 0; !clue->won && change < changes->count; change++)
            on_a_limit |= changes->changes[change].limit == clue->moves;
        *(clue->moves == limit ? &own : &others) += on_a_limit * (int64_t)clue->count;
    }
    return 100 * own >= PURE_PERCENT * (own + others);
}

static LimitChanges cut_changes(const Clues *clues, const int *limits)
{
    const Clue *items = clues->items;
    LimitChanges changes = {0};
    size_t starts[MOST_LIMIT_CHANGES + 1];
    for (size_t i = 0; i < clues->count; i++) {
        if (i && limits[i] == limits[i - 1])
            continue;
        if (changes.count == MOST_LIMIT_CHANGES)
            return (LimitChanges){0};
        starts[changes.count] = i;
        changes.changes[changes.count++] = (LimitFrom){
            i ? items[i].time - (items[i].time - items[i - 1].time) / 2 : TIME_NONE, limits[i]};
    }
    starts[changes.count] = clues->count;
    for (int change = 0; change < changes.count; change++)
        if (!is_pure(&changes, items + starts[change], starts[change + 1] - starts[change],
                     changes.changes[change].limit))
            return (LimitChanges){0};
    return changes.count > 1 ? changes : (LimitChanges){0};
}

/* Joins and frees the threads' clues. */
static LimitChanges split_setup(const CluePass *pass, uint32_t setup)
{
    Clues clues = pass->clues[setup];
    for (size_t thread = 1; thread < (size_t)pass->pass.threads; thread++) {
        const Clues *part = &pass->clues[thread * pass->setups->count + setup];
        for (size_t i = 0; i < part->count; i++)
            add_clue(&clues, part->items[i]);
        free(part->items);
    }
    if (!clues.count)
        return (LimitChanges){0};
    qsort(clues.items, clues.count, sizeof *clues.items, compare_clues);
    int *limits = trace_limits(&clues, &pass->candidates[setup]);
    const LimitChanges changes = cut_changes(&clues, limits);
    free(limits);
    free(clues.items);
    return changes;
}

bool limit_changes_find(Setups *setups, const Histories *histories,
                        const LimitCandidates *candidates, Progress *progress, Error *error)
{
    const int threads = histories_threads(setups->count * sizeof(Clues));
    CluePass pass = {{.visit = collect_clues, .threads = threads},
                     setups,
                     candidates,
                     NEW(bool, setups->count),
                     NEW(Clues, (size_t)threads * setups->count)};
    bool any = false, ok = true;
    for (uint32_t i = 0; i < setups->count; i++)
        any |= pass.doubtful[i] = is_doubtful(&setups->items[i], &candidates[i]);
    if (any) {
        progress_begin(progress, "Finding changed limits", histories->game->row_count);
        ok = histories_visit(histories, &pass.pass, progress, error);
#pragma omp parallel for schedule(dynamic) num_threads(threads)
        for (uint32_t i = 0; i < setups->count; i++) {
            const LimitChanges found = split_setup(&pass, i);
            setups->items[i].changes = COPY(LimitFrom, found.changes, found.count);
            setups->items[i].change_count = found.count;
        }
    }
    free(pass.doubtful);
    free(pass.clues);
    return ok;
}
