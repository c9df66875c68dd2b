/* Small statistics that every model shares. NaN stands for "no value" in and out. */
#ifndef BASE_STATS_H
#define BASE_STATS_H

#include <math.h>
#include <stddef.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(x, low, high) MIN(MAX(x, low), high)

/* Normal quantiles for two-sided intervals. */
#define Z_50 0.6744897501960817
#define Z_90 1.6448536269514722
#define Z_95 1.959963984540054

typedef struct {
    double low, high;
} Interval;

static inline double stats_ratio(double part, double whole)
{
    return whole > 0 ? part / whole : NAN;
}

static inline double stats_logit(double p)
{
    return log(p / (1 - p));
}

/* The log odds of a count, and its variance. Half a win and half a failure keep them finite. */
static inline double stats_log_odds(double wins, double attempts)
{
    return log((wins + 0.5) / (attempts - wins + 0.5));
}

static inline double stats_log_odds_variance(double wins, double attempts)
{
    return 1 / (wins + 0.5) + 1 / (attempts - wins + 0.5);
}

static inline double stats_logistic(double x)
{
    return 1 / (1 + exp(-x));
}

static inline double stats_normal_cdf(double z)
{
    return 0.5 * erfc(-z * M_SQRT1_2);
}

/* Wilson's score interval for a proportion; [0, 1] with no trials. */
Interval stats_wilson(double successes, double trials, double z);

/* These skip NaN. The variance divides by n - 1; quantiles interpolate linearly. */
double stats_mean(const double *values, size_t count);
double stats_variance(const double *values, size_t count);
double stats_quantile(const double *values, size_t count, double fraction);

/* Ranks from 1, with ties given their mean rank; NaN keeps NaN. */
void stats_ranks(const double *values, size_t count, double *ranks);

/* Correlations over the pairs without NaN; NaN for under three pairs or a constant. */
double stats_pearson(const double *x, const double *y, size_t count);
double stats_spearman(const double *x, const double *y, size_t count);

/* The mean over a centred window, cut short at the ends. */
void stats_moving_mean(const double *values, size_t count, size_t window, double *means);

#endif
