#include "data/versions/histogram.h"

#include "base/memory.h"
#include "base/stats.h"

void histogram_grow(Histogram *histogram, int size)
{
    if (size <= histogram->size)
        return;
    histogram->wins = memory_resize(histogram->wins, size, sizeof(int64_t));
    histogram->fails = memory_resize(histogram->fails, size, sizeof(int64_t));
    for (; histogram->size < size; histogram->size++)
        histogram->wins[histogram->size] = histogram->fails[histogram->size] = 0;
}

void histogram_add(Histogram *sum, const Histogram *part)
{
    histogram_grow(sum, part->size);
    for (int bin = 0; bin < part->size; bin++) {
        sum->wins[bin] += part->wins[bin];
        sum->fails[bin] += part->fails[bin];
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
    free(histogram->wins);
    free(histogram->fails);
    *histogram = (Histogram){0};
}
