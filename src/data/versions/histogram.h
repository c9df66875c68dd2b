/* How the counted attempts on one version of a level ended, by moves (or seconds) used. */
#ifndef DATA_VERSIONS_HISTOGRAM_H
#define DATA_VERSIONS_HISTOGRAM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t wins, attempts;
} Tally;

static inline void tally_add(Tally *sum, int64_t wins, int64_t attempts)
{
    sum->wins += wins;
    sum->attempts += attempts;
}

typedef struct {
    int move;
    int64_t wins, fails;
} MoveBin;

/* attempts = wins + failures, and wins includes those with no move count.
 *
 * In a limited source the moves run from 0 to the limit. Failures on the limit ran out of moves,
 * which includes attempts that then bought more; a failure on any lower move ended some other way
 * and stays a failure at every limit. In an unlimited source a failure is censored at its own move.
 *
 * A move on which nothing ended need have no bin, so that a limit of an hour costs no more than one
 * of 30 moves. Go through the bins, not through the moves. */
typedef struct {
    int size;      /* every move is below this; 0 when no moves were recorded */
    MoveBin *bins; /* in order of move */
    int bin_count, bin_capacity;
    int64_t win_count, attempt_count;
    int64_t player_count; /* 0 when players are not known */
} Histogram;

/* Raises the size. A histogram starts as {0}. */
void histogram_grow(Histogram *histogram, int size);

int histogram_search(const Histogram *histogram, int move);
MoveBin *histogram_insert(Histogram *histogram, int move);

/* The index of the first bin at or past a move. A short histogram has a bin for every move. */
static inline int histogram_find(const Histogram *histogram, int move)
{
    const bool direct =
        move >= 0 && move < histogram->bin_count && histogram->bins[move].move == move;
    return direct ? move : histogram_search(histogram, move);
}

/* The bin of a move below the size, to add to. It is good until the next is asked for. */
static inline MoveBin *histogram_bin(Histogram *histogram, int move)
{
    return histogram->bin_count == histogram->size ? &histogram->bins[move]
                                                   : histogram_insert(histogram, move);
}

/* What ended on any move. */
MoveBin histogram_at(const Histogram *histogram, int move);

/* The wins on the moves from `first` to `last`. */
int64_t histogram_wins(const Histogram *histogram, int first, int last);

/* The first move by which so many wins had come; -1 if they never had. */
int histogram_reach(const Histogram *histogram, double wins);

/* Adds `part` to `sum`, which grows to hold it. */
void histogram_add(Histogram *sum, const Histogram *part);

/* wins / attempts; NaN with no attempts. */
double histogram_rate(const Histogram *histogram);
void histogram_free(Histogram *histogram);

#endif
