#include "tuning/comparison.h"

#include <string.h>

Side side_of(const Slice *slice, uint32_t version)
{
    if (version == NO_ID || isnan(slice_rate(slice, version)))
        return (Side){slice, version, NAN, {NAN, NAN}};
    const Version *level = &slice->versions[version];
    const double rate = slice_rate(slice, version);
    const double attempts = level->moves.attempt_count / level->design_effect;
    return (Side){slice, version, rate, stats_wilson(rate * attempts, attempts, Z_90)};
}

/* Newcombe, "Interval Estimation for the Difference Between Independent Proportions". */
Interval side_difference(Side before, Side after)
{
    const double difference = after.rate - before.rate;
    return (Interval){
        difference - hypot(after.rate - after.interval.low, before.interval.high - before.rate),
        difference + hypot(after.interval.high - after.rate, before.rate - before.interval.low)};
}

Comparison compare_sides(Side before, Side after)
{
    const Interval interval = side_difference(before, after);
    const Version *a = &before.slice->versions[before.version],
                  *b = &after.slice->versions[after.version];
    return (Comparison){
        .level = b->level,
        .before = before,
        .after = after,
        .difference = after.rate - before.rate,
        .interval = interval,
        .mix = NAN,
        .clear = interval.low > 0 || interval.high < 0,
        .concurrent = before.slice == after.slice
                          ? a->level == b->level && a->live && b->live
                          : strcmp(before.slice->filter.group, after.slice->filter.group) != 0,
    };
}

Comparison compare_versions(const Slice *slice, uint32_t before, uint32_t after)
{
    return compare_sides(side_of(slice, before), side_of(slice, after));
}
