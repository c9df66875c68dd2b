#include "data/versions/endings.h"

#include <string.h>

#include "base/memory.h"
#include "base/stats.h"

enum { MAX_STRATA = 2 * MAX_LEVELS, TYPICAL_BINS = 64 };

/* One thread's count. */
typedef struct {
    Endings endings;
    size_t capacity;
    Names headings;   /* their bytes, as an index of the strata */
    uint32_t *recent; /* by level: one more than the stratum that was last used */
    char apart[64];   /* keeps threads off each other's cache lines */
} Count;

typedef struct {
    Pass pass;
    Count *counts;
} EndingsPass;

static Heading heading_of(const Row *row)
{
    return (Heading){row->level, row->version, row->move_limit};
}

static int compare_headings(const Heading *a, const Heading *b)
{
    if (a->level != b->level)
        return a->level < b->level ? -1 : 1;
    if (a->version != b->version)
        return a->version < b->version ? -1 : 1;
    return (a->limit > b->limit) - (a->limit < b->limit);
}

static int compare_strata(const void *a, const void *b)
{
    return compare_headings(&((const Stratum *)a)->heading, &((const Stratum *)b)->heading);
}

static uint32_t add_stratum(Count *count, Heading heading)
{
    Endings *endings = &count->endings;
    const uint32_t index = names_add(&count->headings, (const char *)&heading, sizeof heading);
    if (index == endings->count) {
        RESERVE(endings->strata, count->capacity, (size_t)index + 1);
        endings->strata[endings->count++] =
            (Stratum){.heading = heading, .first_time = TIME_NONE, .last_time = TIME_NONE};
    }
    return index;
}

static Stratum *stratum_of(Count *count, const Row *row)
{
    const Heading heading = heading_of(row);
    uint32_t *recent = &count->recent[row->level];
    if (!*recent || compare_headings(&count->endings.strata[*recent - 1].heading, &heading) != 0)
        *recent = add_stratum(count, heading) + 1;
    return &count->endings.strata[*recent - 1];
}

static void count_ending(Stratum *stratum, const Row *row)
{
    Histogram *ends = &stratum->ends;
    const bool won = row->outcome == OUTCOME_WIN;
    stratum->played = true;
    stratum->bins = MAX(stratum->bins, row->moves_used + 1);
    stratum->most_goal = MAX(stratum->most_goal, row->goal_left);
    if (row->boosters > 0 || (row->outcome == OUTCOME_QUIT && row->extra_moves <= 0))
        return;
    ends->attempt_count += row->count;
    if (row->extra_moves > 0)
        return;
    ends->win_count += won * (int64_t)row->count;
    if (row->moves_used < 0) {
        stratum->blind_fails += !won * (int64_t)row->count;
        return;
    }
    if (row->moves_used >= ends->size)
        histogram_grow(ends, row->moves_used + 1);
    (won ? ends->wins : ends->fails)[row->moves_used] += row->count;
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
    Count *count = &((EndingsPass *)pass)->counts[history->thread];
    Endings *endings = &count->endings;
    add_doubts(&endings->doubts, &history->doubts);
    for (size_t i = 0; i < history->count && endings->count <= MAX_STRATA; i++) {
        const Row *row = history->rows[i].row;
        Stratum *stratum = stratum_of(count, row);
        stratum->first_time = time_earlier(stratum->first_time, row->time);
        stratum->last_time = time_later(stratum->last_time, row->time);
        stratum->weight += row->count;
        stratum->unbought |= row->extra_moves <= 0;
        stratum->other_limit |= history->rows[i].other_limit;
        stratum->most_extra = MAX(stratum->most_extra, row->extra_moves);
        if (history->rows[i].block->shape == SHAPE_TOTALS) {
            endings->failures |= row->count > row->wins;
            continue;
        }
        endings->failures |= row->outcome == OUTCOME_FAIL;
        endings->numbered_from_zero |= row->attempt == 0;
        count_ending(stratum, row);
    }
}

static void add_count(Count *sum, const Endings *part)
{
    for (uint32_t i = 0; i < part->count; i++) {
        const Stratum *from = &part->strata[i];
        const uint32_t index = add_stratum(sum, from->heading);
        Stratum *to = &sum->endings.strata[index];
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
        histogram_add(&to->ends, &from->ends);
    }
    sum->endings.failures |= part->failures;
    sum->endings.numbered_from_zero |= part->numbered_from_zero;
    add_doubts(&sum->endings.doubts, &part->doubts);
}

static void index_levels(Endings *endings, uint32_t level_count)
{
    if (endings->count)
        qsort(endings->strata, endings->count, sizeof *endings->strata, compare_strata);
    endings->level_starts = NEW(uint32_t, level_count + 1);
    for (uint32_t i = 0; i < endings->count; i++)
        endings->level_starts[endings->strata[i].heading.level + 1]++;
    for (uint32_t level = 0; level < level_count; level++)
        endings->level_starts[level + 1] += endings->level_starts[level];
}

/* Attempts that a limit on moves cut short say nothing of a limit on time, nor the reverse. */
static void mark_foreign(Endings *endings, uint32_t level, int table_limit)
{
    const uint32_t first = endings->level_starts[level], end = endings->level_starts[level + 1];
    bool own = table_limit, other = false;
    for (uint32_t i = first; i < end; i++) {
        own |= endings->strata[i].heading.limit > 0;
        other |= endings->strata[i].other_limit;
    }
    for (uint32_t i = first; other && !own && i < end; i++) {
        endings->strata[i].foreign = true;
        endings->strata[i].bins = 0;
    }
}

bool endings_count(Endings *endings, const Histories *histories, Progress *progress, Error *error)
{
    const uint32_t levels = histories->game->levels.count;
    const int threads =
        histories_threads(levels * (sizeof(Stratum) + 2 * sizeof(int64_t) * TYPICAL_BINS));
    EndingsPass pass = {{.visit = count_history, .threads = threads}, NEW(Count, threads)};
    for (int thread = 0; thread < threads; thread++)
        pass.counts[thread].recent = NEW(uint32_t, levels);
    const bool ok = histories_visit(histories, &pass.pass, progress, error);
    for (int thread = threads - 1; thread >= 0; thread--) {
        Count *count = &pass.counts[thread];
        if (thread) {
            add_count(&pass.counts[0], &count->endings);
            endings_free(&count->endings);
        }
        names_free(&count->headings);
        free(count->recent);
    }
    *endings = pass.counts[0].endings;
    free(pass.counts);
    index_levels(endings, levels);
    for (uint32_t level = 0; level < levels; level++)
        mark_foreign(endings, level, histories->table_limits[level]);
    return ok && (endings->count <= MAX_STRATA ||
                  error_set(error, ERROR_DATA,
                            "the levels have more than %s versions in all: are version and "
                            "move_limit the right columns?",
                            text_count(MAX_STRATA).text));
}

uint32_t endings_find(const Endings *endings, const Row *row)
{
    const Heading heading = heading_of(row);
    uint32_t low = endings->level_starts[row->level];
    for (uint32_t span = endings->level_starts[row->level + 1] - low; span > 1; span -= span / 2)
        if (compare_headings(&endings->strata[low + span / 2].heading, &heading) <= 0)
            low += span / 2;
    return low;
}

void endings_free(Endings *endings)
{
    for (uint32_t i = 0; i < endings->count; i++)
        histogram_free(&endings->strata[i].ends);
    free(endings->strata);
    free(endings->level_starts);
    *endings = (Endings){0};
}
