/* How the counted attempts on one version of a level ended, by moves (or seconds) used. */
#ifndef DATA_VERSIONS_HISTOGRAM_H
#define DATA_VERSIONS_HISTOGRAM_H

#include <stdint.h>

typedef struct {
    int64_t wins, attempts;
} Tally;

static inline void tally_add(Tally *sum, int64_t wins, int64_t attempts)
{
    sum->wins += wins;
    sum->attempts += attempts;
}

/* attempts = wins + failures, and wins includes those with no move count.
 *
 * In a limited source the bins run from 0 to the limit. fails[limit] ran out of moves, which
 * includes attempts that then bought more; a failure in any lower bin ended some other way and
 * stays a failure at every limit. In an unlimited source a failure is censored at its own bin. */
typedef struct {
    int size; /* bins; 0 when no moves were recorded */
    int64_t *wins, *fails;
    int64_t win_count, attempt_count;
    int64_t player_count; /* 0 when players are not known */
} Histogram;

/* Adds zeroed bins, up to `size` in all. A histogram starts as {0}. */
void histogram_grow(Histogram *histogram, int size);

/* Adds `part` to `sum`, which grows to hold it. */
void histogram_add(Histogram *sum, const Histogram *part);

/* wins / attempts; NaN with no attempts. */
double histogram_rate(const Histogram *histogram);
void histogram_free(Histogram *histogram);

#endif
