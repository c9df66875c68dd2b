#include "data/counts/pairs.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

void pairs_init(Pairs *pairs, uint32_t version_count)
{
    *pairs = (Pairs){.version_count = version_count};
    RESERVE(pairs->starts, pairs->start_capacity, 1);
    pairs->starts[0] = (PairsStart){0};
    RESERVE(pairs->cells, pairs->cell_capacity, PAIRS_PADDING);
    memset(pairs->cells, 0, PAIRS_PADDING);
}

void pairs_add_player(Pairs *pairs, const Pair *history, size_t count)
{
    const PairsStart start = pairs->starts[pairs->player_count];
    PairsStart end = start;
    RESERVE(pairs->runs, pairs->run_capacity, end.run + count);
    RESERVE(pairs->cells, pairs->cell_capacity, end.cell + count + PAIRS_PADDING);
    RESERVE(pairs->odd, pairs->odd_capacity, end.odd + count);
    uint32_t next = 0; /* the version that would lengthen the last run */
    for (size_t i = 0; i < count; i++) {
        const Pair pair = history[i];
        if (pair.wins != 1 || pair.attempts > UINT8_MAX) {
            pairs->odd[end.odd++] = pair;
            continue;
        }
        if (end.run == start.run || pair.version != next)
            pairs->runs[end.run++] = (Run){.first = pair.version};
        pairs->runs[end.run - 1].length++;
        pairs->cells[end.cell++] = (uint8_t)pair.attempts;
        next = pair.version + 1;
    }
    memset(pairs->cells + end.cell, 0, PAIRS_PADDING);
    RESERVE(pairs->starts, pairs->start_capacity, (size_t)pairs->player_count + 2);
    pairs->starts[++pairs->player_count] = end;
}

void pairs_append(Pairs *pairs, const Pairs *part)
{
    const PairsStart at = pairs->starts[pairs->player_count];
    const PairsStart more = part->starts[part->player_count];
    RESERVE(pairs->runs, pairs->run_capacity, at.run + more.run);
    RESERVE(pairs->cells, pairs->cell_capacity, at.cell + more.cell + PAIRS_PADDING);
    RESERVE(pairs->odd, pairs->odd_capacity, at.odd + more.odd);
    RESERVE(pairs->starts, pairs->start_capacity,
            (size_t)pairs->player_count + part->player_count + 1);
    memcpy(pairs->cells + at.cell, part->cells, more.cell + PAIRS_PADDING);
    for (size_t i = 0; i < more.run; i++)
        pairs->runs[at.run + i] = part->runs[i];
    for (size_t i = 0; i < more.odd; i++)
        pairs->odd[at.odd + i] = part->odd[i];
    for (uint32_t i = 1; i <= part->player_count; i++) {
        const PairsStart end = part->starts[i];
        pairs->starts[++pairs->player_count] =
            (PairsStart){at.run + end.run, at.cell + end.cell, at.odd + end.odd};
    }
}

size_t pairs_observed(const Pairs *pairs, uint32_t player)
{
    const PairsStart *start = &pairs->starts[player], *end = start + 1;
    return end->cell - start->cell + end->odd - start->odd;
}

size_t pairs_history(const Pairs *pairs, uint32_t player, Pair *history)
{
    PairsStart at = pairs->starts[player];
    const PairsStart end = pairs->starts[player + 1];
    size_t count = 0;
    for (; at.run < end.run; at.run++) {
        const Run run = pairs->runs[at.run];
        while (at.odd < end.odd && pairs->odd[at.odd].version < run.first)
            history[count++] = pairs->odd[at.odd++];
        for (uint32_t i = 0; i < run.length; i++)
            history[count++] = (Pair){run.first + i, pairs->cells[at.cell++], 1};
    }
    while (at.odd < end.odd)
        history[count++] = pairs->odd[at.odd++];
    return count;
}

double pair_target(Pair pair)
{
    return pair.wins ? fmin((double)pair.attempts / pair.wins, ATTEMPTS_CAP) : NAN;
}

void pairs_free(Pairs *pairs)
{
    free(pairs->starts);
    free(pairs->runs);
    free(pairs->cells);
    free(pairs->odd);
    *pairs = (Pairs){0};
}
