#include "data/versions/histogram.h"

#include <string.h>

#include "base/memory.h"
#include "base/stats.h"

enum { SHORT_SIZE = 128 }; /* covers the usual move limits, where counting must be quickest */

int histogram_search(const Histogram *histogram, int move)
{
    int low = 0;
    for (int high = histogram->bin_count; low < high;) {
        const int middle = (low + high) / 2;
        if (histogram->bins[middle].move < move)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void reserve_bins(Histogram *histogram, int count)
{
    if (count <= histogram->bin_capacity)
        return;
    histogram->bin_capacity = MAX(count, MIN(2 * histogram->bin_capacity, histogram->size));
    histogram->bins = memory_resize(histogram->bins, histogram->bin_capacity, sizeof(MoveBin));
}

MoveBin *histogram_insert(Histogram *histogram, int move)
{
    const int at = histogram_find(histogram, move);
    if (at == histogram->bin_count || histogram->bins[at].move != move) {
        reserve_bins(histogram, histogram->bin_count + 1);
        memmove(&histogram->bins[at + 1], &histogram->bins[at],
                (histogram->bin_count++ - at) * sizeof(MoveBin));
        histogram->bins[at] = (MoveBin){.move = move};
    }
    return &histogram->bins[at];
}

void histogram_grow(Histogram *histogram, int size)
{
    histogram->size = MAX(histogram->size, size);
    if (histogram->size > SHORT_SIZE)
        return;
    reserve_bins(histogram, size);
    for (; histogram->bin_count < size; histogram->bin_count++)
        histogram->bins[histogram->bin_count] = (MoveBin){.move = histogram->bin_count};
}

MoveBin histogram_at(const Histogram *histogram, int move)
{
    const int at = histogram_find(histogram, move);
    return at < histogram->bin_count && histogram->bins[at].move == move ? histogram->bins[at]
                                                                         : (MoveBin){.move = move};
}

int64_t histogram_wins(const Histogram *histogram, int first, int last)
{
    int64_t wins = 0;
    for (int i = histogram_find(histogram, first);
         i < histogram->bin_count && histogram->bins[i].move <= last; i++)
        wins += histogram->bins[i].wins;
    return wins;
}

int histogram_reach(const Histogram *histogram, double wins)
{
    int64_t seen = 0;
    for (int i = 0; i < histogram->bin_count; i++) {
        seen += histogram->bins[i].wins;
        if (seen && (double)seen >= wins)
            return histogram->bins[i].move;
    }
    return -1;
}

void histogram_add(Histogram *sum, const Histogram *part)
{
    histogram_grow(sum, part->size);
    for (int i = 0; i < part->bin_count; i++) {
        MoveBin *bin = histogram_bin(sum, part->bins[i].move);
        bin->wins += part->bins[i].wins;
        bin->fails += part->bins[i].fails;
    }
    sum->win_count += part->win_count;
    sum->attempt_count += part->attempt_count;
    sum->player_count += part->player_count;
}

double histogram_rate(const Histogram *histogram)
{
    return stats_ratio((double)histogram->win_count, (double)histogram->attempt_count);
}

void histogram_free(Histogram *histogram)
{
    free(histogram->bins);
    *histogram = (Histogram){0};
}
