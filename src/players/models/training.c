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

/* Whole numbers, which threads may add in any order. */
typedef struct {
    uint64_t pairs, attempts, sum, squares;
} CellTotals;

static void add_cells(const Pairs *pairs, uint32_t player, CellTotals *totals)
{
    const PairsStart *start = &pairs->starts[player], *end = start + 1;
    const uint8_t *cell = pairs->cells + start->cell;
    for (uint64_t r = start->run; r < end->run; r++) {
        const Run run = pairs->runs[r];
        for (CellTotals *to = totals + run.first; to < totals + run.first + run.length; to++) {
            const uint64_t attempts = *cell++, target = MIN(attempts, ATTEMPTS_CAP);
            to->pairs++;
            to->attempts += attempts;
            to->sum += target;
            to->squares += target * target;
        }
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
#pragma omp parallel
    {
        CellTotals *own = NEW(CellTotals, pairs->version_count);
#pragma omp for nowait
        for (uint32_t player = 0; player < pairs->player_count; player++)
            add_cells(pairs, player, own);
        pthread_mutex_lock(&adding);
        for (uint32_t v = 0; v < pairs->version_count; v++) {
            totals[v].pairs += (double)own[v].pairs;
            totals[v].won = totals[v].wins = totals[v].pairs;
            totals[v].attempts += (double)own[v].attempts;
            totals[v].sum += (double)own[v].sum;
            totals[v].squares += (double)own[v].squares;
        }
        pthread_mutex_unlock(&adding);
        free(own);
    }
    for (uint64_t i = 0; i < pairs->starts[pairs->player_count].odd; i++)
        add_odd_pair(&totals[pairs->odd[i].version], pairs->odd[i]);
    return totals;
}
