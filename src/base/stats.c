#include "base/stats.h"

#include "base/memory.h"

typedef struct {
    double value;
    size_t index;
} Ranked;

static int compare_ranked(const void *a, const void *b)
{
    const double x = ((const Ranked *)a)->value, y = ((const Ranked *)b)->value;
    return (x > y) - (x < y);
}

/* The values that are not NaN, in ascending order. */
static Ranked *sort_known(const double *values, size_t count, size_t *known)
{
    Ranked *sorted = NEW(Ranked, count);
    *known = 0;
    for (size_t i = 0; i < count; i++)
        if (!isnan(values[i]))
            sorted[(*known)++] = (Ranked){values[i], i};
    qsort(sorted, *known, sizeof *sorted, compare_ranked);
    return sorted;
}

Interval stats_wilson(double successes, double trials, double z)
{
    if (!(trials > 0))
        return (Interval){0, 1};
    const double z2 = z * z, centre = (successes + z2 / 2) / (trials + z2);
    const double half = z * sqrt(successes * (1 - successes / trials) + z2 / 4) / (trials + z2);
    return (Interval){successes > 0 ? centre - half : 0, successes < trials ? centre + half : 1};
}

double stats_mean(const double *values, size_t count)
{
    double sum = 0, known = 0;
    for (size_t i = 0; i < count; i++) {
        if (!isnan(values[i])) {
            sum += values[i];
            known++;
        }
    }
    return stats_ratio(sum, known);
}

double stats_variance(const double *values, size_t count)
{
    const double mean = stats_mean(values, count);
    double squares = 0, known = 0;
    for (size_t i = 0; i < count; i++) {
        if (!isnan(values[i])) {
            squares += (values[i] - mean) * (values[i] - mean);
            known++;
        }
    }
    return stats_ratio(squares, known - 1);
}

double stats_quantile(const double *values, size_t count, double fraction)
{
    size_t known;
    Ranked *sorted = sort_known(values, count, &known);
    double quantile = NAN;
    if (known) {
        const double at = CLAMP(fraction, 0, 1) * (double)(known - 1);
        const size_t below = (size_t)at, above = MIN(below + 1, known - 1);
        quantile =
            sorted[below].value + (at - floor(at)) * (sorted[above].value - sorted[below].value);
    }
    free(sorted);
    return quantile;
}

void stats_ranks(const double *values, size_t count, double *ranks)
{
    size_t known;
    Ranked *sorted = sort_known(values, count, &known);
    for (size_t i = 0; i < count; i++)
        ranks[i] = NAN;
    for (size_t first = 0, end = 0; first < known; first = end) {
        while (end < known && sorted[end].value == sorted[first].value)
            end++;
        for (size_t i = first; i < end; i++)
            ranks[sorted[i].index] = (double)(first + end + 1) / 2;
    }
    free(sorted);
}

double stats_pearson(const double *x, const double *y, size_t count)
{
    double n = 0, mean_x = 0, mean_y = 0, xx = 0, yy = 0, xy = 0;
    for (size_t i = 0; i < count; i++) {
        if (isnan(x[i]) || isnan(y[i]))
            continue;
        const double dx = x[i] - mean_x, dy = y[i] - mean_y;
        n++;
        mean_x += dx / n;
        mean_y += dy / n;
        xx += dx * (x[i] - mean_x);
        yy += dy * (y[i] - mean_y);
        xy += dx * (y[i] - mean_y);
    }
    return n < 3 ? NAN : stats_ratio(xy, sqrt(xx * yy));
}

double stats_spearman(const double *x, const double *y, size_t count)
{
    double *x_ranks = NEW(double, count), *y_ranks = NEW(double, count);
    size_t known = 0;
    for (size_t i = 0; i < count; i++) {
        if (!isnan(x[i]) && !isnan(y[i])) {
            x_ranks[known] = x[i];
            y_ranks[known++] = y[i];
        }
    }
    stats_ranks(x_ranks, known, x_ranks);
    stats_ranks(y_ranks, known, y_ranks);
    const double correlation = stats_pearson(x_ranks, y_ranks, known);
    free(x_ranks);
    free(y_ranks);
    return correlation;
}

void stats_moving_mean(const double *values, size_t count, size_t window, double *means)
{
    for (size_t i = 0; i < count; i++) {
        const size_t first = i - MIN(i, window / 2), end = MIN(count, i + (window + 1) / 2);
        means[i] = stats_mean(values + first, end - first);
    }
}
