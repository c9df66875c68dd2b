#include "data/versions/setups.h"

#include <string.h>

#include "base/memory.h"
#include "base/stats.h"
#include "data/rows/ending.h"

enum { TYPICAL_BINS = 64 };

/* One thread's count. */
typedef struct {
    Setups setups;
    size_t capacity;
    Names keys;            /* their bytes, as an index of the setups */
    uint32_t *recent;      /* by level: one more than the setup that was last used */
    int64_t undated[2][2]; /* attempts with no time or number, by [replay][won] */
    char apart[64];        /* keeps threads off each other's cache lines */
} Count;

typedef struct {
    Pass pass;
    Count *counts;
    const Fields *has;
} SetupsPass;

static SetupKey key_of(const Row *row)
{
    return (SetupKey){row->level, row->version, row->move_limit};
}

static int compare_keys(const SetupKey *a, const SetupKey *b)
{
    if (a->level != b->level)
        return a->level < b->level ? -1 : 1;
    if (a->version != b->version)
        return a->version < b->version ? -1 : 1;
    return (a->limit > b->limit) - (a->limit < b->limit);
}

static int compare_setups(const void *a, const void *b)
{
    return compare_keys(&((const Setup *)a)->key, &((const Setup *)b)->key);
}

static uint32_t add_setup(Count *count, SetupKey key)
{
    Setups *setups = &count->setups;
    const uint32_t index = names_add(&count->keys, (const char *)&key, sizeof key);
    if (index == setups->count) {
        RESERVE(setups->items, count->capacity, (size_t)index + 1);
        setups->items[setups->count++] =
            (Setup){.key = key, .first_time = TIME_NONE, .last_time = TIME_NONE};
    }
    return index;
}

static Setup *setup_of(Count *count, const Row *row)
{
    const SetupKey key = key_of(row);
    uint32_t *recent = &count->recent[row->level];
    if (!*recent || compare_keys(&count->setups.items[*recent - 1].key, &key) != 0)
        *recent = add_setup(count, key) + 1;
    return &count->setups.items[*recent - 1];
}

static void count_ending(Setup *setup, const Row *row)
{
    Histogram *ends = &setup->ends;
    const Ending ending = ending_of(row, false);
    const bool won = ending.won;
    setup->played = true;
    setup->bins = MAX(setup->bins, row->moves_used + 1);
    setup->most_goal = MAX(setup->most_goal, row->goal_left);
    if (!ending_is_unaided(ending))
        return;
    ends->attempt_count += row->count;
    if (ending.bought)
        return;
    ends->win_count += won * (int64_t)row->count;
    if (row->moves_used < 0) {
        setup->blind_fails += !won * (int64_t)row->count;
        return;
    }
    if (row->moves_used >= ends->size)
        histogram_grow(ends, row->moves_used + 1);
    MoveBin *bin = histogram_bin(ends, row->moves_used);
    bin->wins += won * (int64_t)row->count;
    bin->fails += !won * (int64_t)row->count;
}

static void count_firsts(Setup *setup, const Logged *logged, bool has_played)
{
    const Tally tally = setups_first_clear(logged, has_played);
    tally_add(&setup->firsts, tally.wins, tally.attempts);
}

static void add_doubts(Doubts *sum, const Doubts *part)
{
    sum->shared += part->shared;
    sum->repeated += part->repeated;
    sum->unmatched += part->unmatched;
    sum->impossible += part->impossible;
}

static void count_history(Pass *pass, const History *history)
{
    Count *count = &((SetupsPass *)pass)->counts[history->thread];
    Setups *setups = &count->setups;
    const bool has_played = ((SetupsPass *)pass)->has->played;
    add_doubts(&setups->doubts, &history->doubts);
    for (size_t i = 0; i < history->count && setups->count <= MAX_SETUPS; i++) {
        const Row *row = history->rows[i].row;
        Setup *setup = setup_of(count, row);
        setup->first_time = time_earlier(setup->first_time, row->time);
        setup->last_time = time_later(setup->last_time, row->time);
        setup->weight += row->count;
        setup->unbought |= row->extra_moves <= 0;
        setup->other_limit |= history->rows[i].other_limit;
        setup->most_extra = MAX(setup->most_extra, row->extra_moves);
        if (shape_is_sums(history->rows[i].block->shape)) {
            setups->failures |= row->count > row->wins;
            count_firsts(setup, &history->rows[i], has_played);
            continue;
        }
        setups->failures |= row->outcome == OUTCOME_FAIL;
        setups->numbered_from_zero |= row->attempt == 0;
        count_ending(setup, row);
        count_firsts(setup, &history->rows[i], has_played);
        if (row->time == TIME_NONE && row->attempt < 0)
            count->undated[history->rows[i].replay][row->outcome == OUTCOME_WIN]++;
    }
}

static void add_count(Count *sum, const Setups *part)
{
    for (uint32_t i = 0; i < part->count; i++) {
        const Setup *from = &part->items[i];
        const uint32_t index = add_setup(sum, from->key);
        Setup *to = &sum->setups.items[index];
        to->first_time = time_earlier(to->first_time, from->first_time);
        to->last_time = time_later(to->last_time, from->last_time);
        to->weight += from->weight;
        to->played |= from->played;
        to->unbought |= from->unbought;
        to->other_limit |= from->other_limit;
        to->most_extra = MAX(to->most_extra, from->most_extra);
        to->bins = MAX(to->bins, from->bins);
        to->most_goal = MAX(to->most_goal, from->most_goal);
        to->blind_fails += from->blind_fails;
        tally_add(&to->firsts, from->firsts.wins, from->firsts.attempts);
        histogram_add(&to->ends, &from->ends);
    }
    sum->setups.failures |= part->failures;
    sum->setups.numbered_from_zero |= part->numbered_from_zero;
    add_doubts(&sum->setups.doubts, &part->doubts);
}

void setups_index(Setups *setups, uint32_t level_count)
{
    if (setups->count)
        qsort(setups->items, setups->count, sizeof *setups->items, compare_setups);
    setups->level_starts = NEW(uint32_t, level_count + 1);
    for (uint32_t i = 0; i < setups->count; i++)
        setups->level_starts[setups->items[i].key.level + 1]++;
    for (uint32_t level = 0; level < level_count; level++)
        setups->level_starts[level + 1] += setups->level_starts[level];
}

/* Attempts that a limit on moves cut short say nothing of a limit on time, nor the reverse. */
static void mark_foreign(Setups *setups, uint32_t level, int table_limit)
{
    const uint32_t first = setups->level_starts[level], end = setups->level_starts[level + 1];
    bool own = table_limit, other = false;
    for (uint32_t i = first; i < end; i++) {
        own |= setups->items[i].key.limit > 0;
        other |= setups->items[i].other_limit;
    }
    for (uint32_t i = first; other && !own && i < end; i++) {
        setups->items[i].foreign = true;
        setups->items[i].bins = 0;
    }
}

/* Those who replay a level win it about as often as on the way to their first win, or more. */
static bool is_unordered(const Count *counts, int threads)
{
    enum { LEAST_REPLAYS = 20, TIMES_RARER = 4 };
    double wins[2] = {0}, attempts[2] = {0};
    for (const Count *count = counts; count < counts + threads; count++)
        for (int replay = 0; replay < 2; replay++) {
            wins[replay] += (double)count->undated[replay][true];
            attempts[replay] +=
                (double)(count->undated[replay][true] + count->undated[replay][false]);
        }
    return attempts[true] >= LEAST_REPLAYS &&
           TIMES_RARER * wins[true] / attempts[true] < wins[false] / attempts[false];
}

bool setups_count(Setups *setups, const Histories *histories, const Fields *has, Progress *progress,
                  Error *error)
{
    const uint32_t levels = histories->game->levels.count;
    const int threads =
        histories_threads(levels * (sizeof(Setup) + 2 * sizeof(int64_t) * TYPICAL_BINS));
    SetupsPass pass = {{.visit = count_history, .threads = threads}, NEW(Count, threads), has};
    for (int thread = 0; thread < threads; thread++)
        pass.counts[thread].recent = NEW(uint32_t, levels);
    const bool ok = histories_visit(histories, &pass.pass, progress, error);
    for (int thread = threads - 1; thread >= 0; thread--) {
        Count *count = &pass.counts[thread];
        if (thread) {
            add_count(&pass.counts[0], &count->setups);
            setups_free(&count->setups);
        }
        names_free(&count->keys);
        free(count->recent);
    }
    *setups = pass.counts[0].setups;
    setups->unordered = is_unordered(pass.counts, threads);
    free(pass.counts);
    setups->has = *has;
    setups->unit = histories->unit;
    setups_index(setups, levels);
    for (uint32_t level = 0; level < levels; level++)
        mark_foreign(setups, level, histories->table_limits[level]);
    return ok && (setups->count <= MAX_SETUPS ||
                  error_set(error, ERROR_DATA,
                            "the levels have more than %s versions in all: are version and "
                            "move_limit the right columns?",
                            text_count(MAX_SETUPS).text));
}

uint32_t setups_find(const Setups *setups, const Row *row)
{
    const SetupKey key = key_of(row);
    uint32_t low = setups->level_starts[row->level];
    for (uint32_t span = setups->level_starts[row->level + 1] - low; span > 1; span -= span / 2)
        if (compare_keys(&setups->items[low + span / 2].key, &key) <= 0)
            low += span / 2;
    return MIN(low, setups->count - 1); /* stored setups may be damaged */
}

void setups_free(Setups *setups)
{
    for (uint32_t i = 0; i < setups->count; i++) {
        histogram_free(&setups->items[i].ends);
        free(setups->items[i].changes);
    }
    free(setups->items);
    free(setups->level_starts);
    *setups = (Setups){0};
}
