#include "tuning/sequential.h"

#include "base/memory.h"
#include "base/stats.h"
#include "tuning/outliers.h"

#define Z_POWER 0.8416212335729143 /* the normal quantile at 0.8 */

enum { ROUNDS = 40 };

double sequential_log_evidence(Reading reading)
{
    const double v = reading.variance, prior = reading.scale * reading.scale;
    const double evidence =
        (pow(reading.estimate, 2) * prior / (v * (v + prior)) - log1p(prior / v)) / 2;
    return isfinite(evidence) ? evidence : 0;
}

static double margin_at(double variance, double scale, double false_share)
{
    const double prior = scale * scale;
    return sqrt(variance * (variance + prior) / prior *
                (log1p(prior / variance) - 2 * log(false_share)));
}

double sequential_margin(double variance, double scale)
{
    return margin_at(variance, scale, SEQUENTIAL_FALSE_SHARE);
}

/* The rule for e-values is that of Benjamini and Hochberg, on their inverses. */
double sequential_threshold(const double *log_evidence, size_t count, double false_share)
{
    double *chances = NEW(double, count);
    for (size_t i = 0; i < count; i++)
        chances[i] = exp(-log_evidence[i]);
    const double threshold = outliers_threshold(chances, count, false_share);
    free(chances);
    return -log(threshold);
}

/* The margin and the standard error both fall as players come, so bisection finds where the effect
 * clears the one by Z_POWER of the other. */
double sequential_players(Reading reading, double false_share)
{
    if (!isfinite(single_look_players(reading)))
        return NAN;
    double low = 0, high = log(1e12);
    for (int round = 0; round < ROUNDS; round++) {
        const double middle = (low + high) / 2, variance = reading.variance / exp(middle);
        if (fabs(reading.estimate) >=
            margin_at(variance, reading.scale, false_share) + Z_POWER * sqrt(variance))
            high = middle;
        else
            low = middle;
    }
    return ceil(exp(high));
}

double single_look_players(Reading reading)
{
    return ceil(stats_ratio(reading.variance * pow(Z_90 + Z_POWER, 2), pow(reading.estimate, 2)));
}
