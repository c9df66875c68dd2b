#include "players/models/training.h"

#include <pthread.h>

#include "base/memory.h"
#include "base/stats.h"

Item *training_items(const Slice *slice)
{
    Item *items = NEW(Item, slice->version_count);
    for (uint32_t v = 0; v < slice->version_count; v++) {
        const Version *version = &slice->versions[v];
        items[v] = (Item){.level = names_get(&slice->game->levels, version->level),
                          .name = version->name,
                          .limit = version->limit,
                          .position = version->position,
                          .previous = version->previous,
                          .live = version->live};
    }
    return items;
}

const float *training_player_row(const Training *training, uint32_t player)
{
    const Features *features = training->features;
    if (!features || !features->players.width || player >= features->players.row_count)
        return NULL;
    return features_row(&features->players, player);
}

/* So many players' squared targets fit in 32 bits, with room to spare. */
enum { PLAYERS_AT_ONCE = 1 << 16 };

/* Sums by version. They are whole numbers, which threads may add in any order. */
typedef struct {
    uint32_t *pairs, *attempts, *sum, *squares;
} CellTotals;

static void add_cells(const Pairs *pairs, uint32_t player, CellTotals totals)
{
    const PairsStart *start = &pairs->starts[player], *end = start + 1;
    const uint8_t *cells = pairs->cells + start->cell;
    for (uint64_t r = start->run; r < end->run; r++) {
        const size_t first = pairs->runs[r].first, length = pairs->runs[r].length;
#pragma omp simd
        for (size_t i = 0; i < length; i++) {
            const uint8_t target = MIN(cells[i], ATTEMPTS_CAP);
            totals.pairs[first + i]++;
            totals.attempts[first + i] += cells[i];
            totals.sum[first + i] += target;
            totals.squares[first + i] += (uint16_t)(target * target);
        }
        cells += length;
    }
}

static void add_odd_pair(VersionTotals *totals, Pair pair)
{
    totals->pairs++;
    totals->attempts += pair.attempts;
    totals->wins += pair.wins;
    if (pair.wins) {
        const double target = pair_target(pair);
        totals->won++;
        totals->sum += target;
        totals->squares += target * target;
    }
}

VersionTotals *training_totals(const Pairs *pairs)
{
    VersionTotals *totals = NEW(VersionTotals, pairs->version_count);
    if (!pairs->player_count)
        return totals;
    /* Not `omp critical`, which crashes libomp 14 once a thread that used it has ended. */
    pthread_mutex_t adding = PTHREAD_MUTEX_INITIALIZER;
    const size_t count = pairs->version_count;
#pragma omp parallel for schedule(dynamic) if (pairs->player_count > PLAYERS_AT_ONCE)
    for (size_t first = 0; first < pairs->player_count; first += PLAYERS_AT_ONCE) {
        uint32_t *sums = NEW(uint32_t, 4 * count);
        const CellTotals own = {sums, sums + count, sums + 2 * count, sums + 3 * count};
        for (size_t p = first; p < MIN(first + PLAYERS_AT_ONCE, pairs->player_count); p++)
            add_cells(pairs, (uint32_t)p, own);
        pthread_mutex_lock(&adding);
        for (size_t v = 0; v < count; v++) {
            totals[v].won = totals[v].wins = totals[v].pairs += own.pairs[v];
            totals[v].attempts += own.attempts[v];
            totals[v].sum += own.sum[v];
            totals[v].squares += own.squares[v];
        }
        pthread_mutex_unlock(&adding);
        free(sums);
    }
    for (uint64_t i = 0; i < pairs->starts[pairs->player_count].odd; i++)
        add_odd_pair(&totals[pairs->odd[i].version], pairs->odd[i]);
    return totals;
}
