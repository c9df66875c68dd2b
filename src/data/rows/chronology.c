#include "data/rows/chronology.h"

#include <stdlib.h>

#include "base/stats.h"

/* One day can have a total for each version of a level. */
static int compare_editions(const Row *x, const Row *y)
{
    if (x->version != y->version)
        return x->version < y->version ? -1 : 1;
    return (x->move_limit > y->move_limit) - (x->move_limit < y->move_limit);
}

/* Where the time does not tell two attempts at a level apart, their numbers do, and failing that
 * a win ends the series. Single attempts with neither a time nor a number stay as logged. */
static inline int compare_logged(const void *a, const void *b)
{
    const Logged *first = a, *second = b;
    const Row *x = first->row, *y = second->row;
    if (x->time != y->time)
        return x->time < y->time ? -1 : 1;
    if (first->block->shape != second->block->shape)
        return first->block->shape < second->block->shape ? -1 : 1;
    const bool always = x->time != TIME_NONE || first->block->shape == SHAPE_COUNTED;
    const bool x_keyed = always || x->attempt >= 0, y_keyed = always || y->attempt >= 0;
    if (x_keyed != y_keyed)
        return x_keyed ? 1 : -1;
    if (x_keyed && x->level != y->level)
        return x->level < y->level ? -1 : 1;
    if (x_keyed && first->block->shape == SHAPE_TOTALS && compare_editions(x, y))
        return compare_editions(x, y);
    if (x->attempt != y->attempt)
        return x->attempt < y->attempt ? -1 : 1;
    if (x_keyed && (x->outcome == OUTCOME_WIN) != (y->outcome == OUTCOME_WIN))
        return x->outcome == OUTCOME_WIN ? 1 : -1;
    return (x > y) - (x < y);
}

static bool dates_only(const Logged *logged)
{
    return logged->block->time_step == TIME_DAY;
}

static bool same_moment(const Logged *a, const Logged *b)
{
    return a->row->time == b->row->time && a->row->time != TIME_NONE &&
           a->row->level == b->row->level && a->block->shape == b->block->shape &&
           (a->block->shape != SHAPE_TOTALS || compare_editions(a->row, b->row) == 0) &&
           (a->row->attempt == b->row->attempt || (a->row->attempt < 0 && !dates_only(a)));
}

/* A bare date does not identify an attempt, and the shards of one export each hold a part of the
 * day, so then only whole imports can overlap. */
static uint32_t origin_of(const Logged *logged, bool by_import)
{
    return by_import ? logged->block->origin.import : logged->block->origin.file;
}

/* The origin with the most attempts, since an export may have been cut in mid-moment; of equals,
 * the latest. */
static uint32_t fullest_origin(const Logged *rows, size_t count, bool by_import)
{
    int64_t fullest = 0, most = 0;
    for (int64_t origin = 0, next; origin != INT64_MAX; origin = next) {
        int64_t attempts = 0;
        next = INT64_MAX;
        for (size_t i = 0; i < count; i++) {
            const int64_t own = origin_of(&rows[i], by_import);
            attempts += own == origin ? rows[i].row->count : 0;
            next = own > origin ? MIN(next, own) : next;
        }
        if (attempts >= most) {
            most = attempts;
            fullest = origin;
        }
    }
    return fullest;
}

/* Of the rows from `first` up to `end`, which share a moment, moves those of one origin down to
 * `kept`. Returns where the next ones go. */
static size_t keep_one_origin(Logged *rows, size_t first, size_t end, size_t kept, Doubts *doubts)
{
    const Shape shape = rows[first].block->shape;
    const bool vague =
        shape != SHAPE_TOTALS && dates_only(&rows[first]) && rows[first].row->attempt < 0;
    const uint32_t origin = fullest_origin(rows + first, end - first, vague);
    const size_t start = kept;
    for (size_t i = first; i < end; i++)
        if (origin_of(&rows[i], vague) == origin)
            rows[kept++] = rows[i];
        else
            doubts->shared += rows[i].row->count;
    if (shape == SHAPE_ATTEMPTS && !vague)
        doubts->repeated += (int64_t)(kept - start) - 1;
    size_t same_file = start;
    while (same_file < kept && origin_of(&rows[same_file], false) == origin_of(&rows[start], false))
        same_file++;
    doubts->unmatched += same_file < kept;
    return kept;
}

static size_t drop_shared(Logged *rows, size_t count, Doubts *doubts)
{
    size_t kept = 0;
    for (size_t first = 0, end; first < count; first = end) {
        for (end = first + 1; end < count && same_moment(&rows[first], &rows[end]);)
            end++;
        if (end - first > 1)
            kept = keep_one_origin(rows, first, end, kept, doubts);
        else
            rows[kept++] = rows[first];
    }
    return kept;
}

static int compare_as_logged(const void *a, const void *b)
{
    const Row *x = ((const Logged *)a)->row, *y = ((const Logged *)b)->row;
    return (x > y) - (x < y);
}

/* On a day with several wins at a level, some failures came after the first. A bare date does not
 * say which, so the file's order must. */
static void unsort_replays(Logged *rows, size_t count)
{
    for (size_t first = 0, end; first < count; first = end) {
        const Row *row = rows[first].row;
        int wins = 0;
        for (end = first;
             end < count && rows[end].row->time == row->time && rows[end].row->level == row->level;
             end++)
            wins += rows[end].row->outcome == OUTCOME_WIN;
        if (wins > 1 && dates_only(&rows[first]) && rows[first].block->shape == SHAPE_ATTEMPTS &&
            rows[end - 1].row->attempt < 0)
            qsort(rows + first, end - first, sizeof *rows, compare_as_logged);
    }
}

size_t chronology_settle(Logged *rows, size_t count, Doubts *doubts)
{
    bool sorted = true, tied = false;
    for (size_t i = 1; sorted && i < count; i++)
        if (rows[i].row->time <= rows[i - 1].row->time) {
            sorted = compare_logged(&rows[i - 1], &rows[i]) < 0;
            tied |= rows[i].row->time != TIME_NONE;
        }
    if (!sorted)
        qsort(rows, count, sizeof *rows, compare_logged);
    if (sorted && !tied)
        return count;
    count = drop_shared(rows, count, doubts);
    unsort_replays(rows, count);
    return count;
}
