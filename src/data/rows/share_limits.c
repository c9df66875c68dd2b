#include "data/rows/share_limits.h"

#include "base/memory.h"
#include "base/stats.h"
#include "data/rows/ending.h"

enum {
    WHOLE = 1000000,  /* a share of 1 */
    MOST_LIMIT = 150, /* of those that are tried */
    MOST_SHARES = 2 * MOST_LIMIT,
    ROWS_PER_STRAY = 200, /* a share that fits no limit may be this rare */
};

#define MOST_DOUBT 0.02 /* the odds on all other limits together */

/* One value, in one logged version of a level. */
typedef struct {
    uint32_t version;
    int32_t share;
    int64_t count;
    Time first, last;
} Seen;

typedef struct {
    Seen *items;
    size_t count, capacity;
} SeenList;

/* Aid may have added moves. A share of 0 or 1 fits every limit. */
static void note_row(SeenList *list, const Row *row)
{
    const Ending ending = ending_of(row, false);
    if (row->left_share <= 0 || row->left_share >= WHOLE || row->move_limit > 0 ||
        row->moves_used >= 0 || row->moves_left >= 0 || ending.boosted || ending.bought)
        return;
    size_t i = 0;
    while (i < list->count &&
           (list->items[i].share != row->left_share || list->items[i].version != row->version))
        i++;
    if (i > MOST_SHARES)
        return;
    if (i == list->count) {
        RESERVE(list->items, list->capacity, i + 1);
        list->items[list->count++] = (Seen){row->version, row->left_share, 0, row->time, row->time};
    }
    Seen *seen = &list->items[i];
    seen->count += row->count;
    seen->first = time_earlier(seen->first, row->time);
    seen->last = time_later(seen->last, row->time);
}

/* The last decimal place that the game writes, in millionths. */
static int precision_of(const SeenList *levels, uint32_t level_count)
{
    int place = WHOLE / 100;
    for (const SeenList *list = levels; list < levels + level_count; list++)
        for (size_t i = 0; i < list->count; i++)
            while (list->items[i].share % place)
                place /= 10;
    return place;
}

/* The moves that a share stands for under a limit; -1 if it is no whole number of them. Shares are
 * rounded, or where they have three decimals or more, perhaps cut off. */
static int moves_of(int32_t share, int limit, int place)
{
    const int64_t moves = ((int64_t)share * limit + WHOLE / 2) / WHOLE;
    const double above = (double)moves * WHOLE / limit - share;
    const double most = place <= WHOLE / 1000 ? place : place / 2.0;
    return above >= -place / 2.0 - 1 && above <= most + 1 ? (int)moves : -1;
}

static bool fits(const Seen *seen, size_t count, int limit, int place, int64_t strays)
{
    for (size_t i = 0; i < count && strays >= 0; i++)
        strays -= moves_of(seen[i].share, limit, place) < 0 ? seen[i].count : 0;
    return strays >= 0;
}

/* Limits of 20 and 30 together look like 60, but then all the moves are multiples of 2 or 3. Limits
 * of 20 and 40 look like 40, but then too many are even. */
static bool may_be_two(const Seen *seen, size_t count, int limit, int place)
{
    for (int a = 2; a < limit; a++)
        for (int b = a; limit % a == 0 && b < limit; b++) {
            double all = 0, by_a = 0, by_either = 0;
            for (size_t i = 0; limit % b == 0 && i < count; i++) {
                const int moves = moves_of(seen[i].share, limit, place);
                const double rows = moves < 0 ? 0 : (double)seen[i].count;
                all += rows;
                by_a += moves % a == 0 ? rows : 0;
                by_either += moves % a == 0 || moves % b == 0 ? rows : 0;
            }
            const double excess = all > 0 ? by_a / all - 1.0 / a : 0;
            if (all > 0 && (by_either == all || (excess > 0.15 && excess > 2 / sqrt(all))))
                return true;
        }
    return false;
}

/* Under a limit L a value is one of L, so n different values make the odds on L go as L^-n. The
 * least limit that fits is the likeliest, and six values rule out its multiples. */
static int reveal(const Seen *seen, size_t count, int place, int64_t strays)
{
    int least = 0;
    double values = 0, doubt = 0;
    for (int limit = 2; limit <= 2 * MOST_LIMIT && (least || limit <= MOST_LIMIT); limit++) {
        if (!fits(seen, count, limit, place, strays))
            continue;
        if (least) {
            doubt += pow((double)least / limit, values);
            continue;
        }
        least = limit;
        for (size_t i = 0; i < count; i++)
            values += moves_of(seen[i].share, limit, place) >= 0;
    }
    /* With few decimals, a high limit fits any value at all. */
    const bool sure = least && doubt < MOST_DOUBT && 2 * least * place <= WHOLE;
    return sure && !may_be_two(seen, count, least, place) ? least : 0;
}

static int compare_seen(const void *left, const void *right)
{
    const Seen *a = left, *b = right;
    if (a->version != b->version)
        return a->version < b->version ? -1 : 1;
    if (a->last != b->last)
        return a->last > b->last ? -1 : 1;
    return a->share - b->share;
}

/* The limit that the values seen up to a time reveal. */
static int reveal_until(const Seen *seen, size_t count, int place, Time until)
{
    Seen earlier[MOST_SHARES + 1];
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (seen[i].first <= until)
            earlier[kept++] = seen[i];
    return reveal(earlier, kept, place, 0);
}

/* The values come latest first: those still seen after a change are the new limit's, and the first
 * that does not fit it was last seen just before the change. */
static void find_change(ShareLimit *found, const Seen *seen, size_t count, int place)
{
    for (size_t recent = count - 1; recent > 0 && seen[count - 1].last != TIME_NONE; recent--) {
        const int limit = reveal(seen, recent, place, 0);
        const Time changed = seen[recent].last;
        if (!limit || moves_of(seen[recent].share, limit, place) >= 0)
            continue;
        found->earlier_limit = reveal_until(seen, count, place, changed);
        if (found->earlier_limit) {
            found->limit = limit;
            found->changed = changed;
            return;
        }
    }
}

static ShareLimit study_version(const Seen *seen, size_t count, int place)
{
    ShareLimit found = {.version = seen->version, .changed = TIME_NONE};
    int64_t rows = 0;
    for (size_t i = 0; i < count; i++)
        rows += seen[i].count;
    found.limit = reveal(seen, count, place, rows / ROWS_PER_STRAY);
    if (!found.limit && count <= MOST_LIMIT)
        find_change(&found, seen, count, place);
    return found;
}

static void study_levels(ShareLimits *limits, SeenList *levels, uint32_t level_count)
{
    const int place = precision_of(levels, level_count);
    size_t count = 0, capacity = 0;
    limits->starts = NEW(uint32_t, level_count + 1);
    for (uint32_t level = 0; level < level_count; level++) {
        const SeenList *list = &levels[level];
        if (list->count)
            qsort(list->items, list->count, sizeof(Seen), compare_seen);
        for (size_t first = 0, end = 0; first < list->count; first = end) {
            while (end < list->count && list->items[end].version == list->items[first].version)
                end++;
            RESERVE(limits->items, capacity, count + 1);
            limits->items[count] = study_version(list->items + first, end - first, place);
            ++*(limits->items[count++].limit ? &limits->revealed : &limits->doubtful);
        }
        limits->starts[level + 1] = (uint32_t)count;
        free(list->items);
    }
}

ShareLimits share_limits_find(const Block *blocks, size_t block_count, uint32_t level_count)
{
    ShareLimits limits = {0};
    SeenList *levels = NULL;
    for (const Block *block = blocks; block < blocks + block_count; block++) {
        if (!block_has(block, BLOCK_FIELD(left_share)))
            continue;
        levels = levels ? levels : NEW(SeenList, level_count);
        Row *rows = NEW(Row, block->row_count);
        block_unpack(block, 0, block->row_count, NO_ID, rows);
        for (const Row *row = rows; row < rows + block->row_count; row++)
            if (row->level < level_count)
                note_row(&levels[row->level], row);
        free(rows);
    }
    if (levels)
        study_levels(&limits, levels, level_count);
    free(levels);
    return limits;
}

int share_limits_at(const ShareLimits *limits, const Row *row)
{
    if (!limits->starts)
        return 0;
    for (uint32_t i = limits->starts[row->level]; i < limits->starts[row->level + 1]; i++) {
        const ShareLimit *found = &limits->items[i];
        if (found->version == row->version)
            return found->changed != TIME_NONE && row->time <= found->changed ? found->earlier_limit
                                                                              : found->limit;
    }
    return 0;
}

void share_limits_free(ShareLimits *limits)
{
    free(limits->items);
    free(limits->starts);
    *limits = (ShareLimits){0};
}
