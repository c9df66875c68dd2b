#include "tuning/outliers.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort.h>

#include "base/memory.h"
#include "base/stats.h"

#define MEDIAN_EFFICIENCY 0.37 /* of a spread that is estimated from a median */
#define MOST_FREEDOM 40.0      /* real levels differ with heavier tails than a normal's */

void outliers_local_median(const double *values, size_t count, size_t reach, double *medians)
{
    const size_t window = MIN(2 * reach + 1, count);
    for (size_t i = 0; i < count; i++) {
        const size_t first = MIN(i > reach ? i - reach : 0, count - window);
        medians[i] = stats_quantile(values + first, window, 0.5);
    }
}

double outliers_score(const double *residuals, const double *variances, size_t count,
                      double *scores)
{
    /* A residual's score is above the median exactly while the variance between levels is below
     * the value computed here, so the median of these is the variance that balances them. */
    size_t known = 0;
    for (size_t i = 0; i < count; i++) {
        scores[i] = residuals[i] * residuals[i] / (Z_50 * Z_50) - variances[i];
        known += !isnan(scores[i]);
    }
    const double between = fmax(stats_quantile(scores, count, 0.5), 0);
    for (size_t i = 0; i < count; i++)
        scores[i] = known < OUTLIERS_LEAST ? NAN : residuals[i] / sqrt(variances[i] + between);
    return CLAMP(MEDIAN_EFFICIENCY * known, 1, MOST_FREEDOM);
}

double outliers_chance(double score, double freedom)
{
    return isnan(score) ? NAN : gsl_cdf_tdist_Q(score, freedom);
}

double outliers_threshold(const double *chances, size_t count, double false_share)
{
    double *sorted = NEW(double, count);
    size_t tests = 0;
    for (size_t i = 0; i < count; i++)
        if (!isnan(chances[i]))
            sorted[tests++] = chances[i];
    gsl_sort(sorted, 1, tests);
    size_t rank = tests;
    while (rank && sorted[rank - 1] > false_share * rank / tests)
        rank--;
    free(sorted);
    return rank ? false_share * rank / tests : 0;
}
