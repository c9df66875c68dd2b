/* Telling which of many noisy measurements truly stand out. NaN is a measurement not made. */
#ifndef TUNING_OUTLIERS_H
#define TUNING_OUTLIERS_H

#include <stddef.h>

/* With fewer measurements than this, nothing is known of how they usually differ. */
enum { OUTLIERS_LEAST = 8 };

/* The median of the 2 x reach + 1 values around each one; at the ends the window slides inward. */
void outliers_local_median(const double *values, size_t count, size_t reach, double *medians);

/* Each residual in standard deviations of its own sampling variance plus the honest variance
 * between levels, which is estimated from the middle half, so that outliers cannot hide
 * themselves. Efron, "Large-Scale Simultaneous Hypothesis Testing: The Choice of a Null
 * Hypothesis". Returns the degrees of freedom of that estimate. */
double outliers_score(const double *residuals, const double *variances, size_t count,
                      double *scores);

/* The chance of a score at least this high. */
double outliers_chance(double score, double freedom);

/* The largest p-value that may be called a discovery, so that at most the share `false_share` of
 * them are false; 0 if none. Benjamini and Hochberg, "Controlling the False Discovery Rate". */
double outliers_threshold(const double *chances, size_t count, double false_share);

#endif
