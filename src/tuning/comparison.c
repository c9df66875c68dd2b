#include "tuning/comparison.h"

#include <string.h>

#include "moves/like_players.h"
#include "tuning/sequential.h"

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

bool comparison_is_of_change(const Comparison *comparison)
{
    return comparison->before.version != comparison->after.version;
}

static double log_odds(Side side)
{
    const double attempts = (double)side.slice->versions[side.version].moves.attempt_count;
    return stats_log_odds(side.rate * attempts, attempts);
}

/* The points by which a change in log odds moves a side's rate. */
static double points_from(Side side, double change)
{
    const double odds = log_odds(side);
    return stats_logistic(odds + change) - stats_logistic(odds);
}

/* Groups are drawn at random, so on a level that is the same for both they are alike already, and
 * what they differ in on the levels around is the test's doing too. */
static void judge_like_players(Comparison *comparison, bool grouped)
{
    const Side before = comparison->before, after = comparison->after;
    const LikeChange like = like_players_change((LikeSide){before.slice, before.version},
                                                (LikeSide){after.slice, after.version});
    const bool known =
        like.controls && before.slice->versions[before.version].level == comparison->level;
    const bool adjusted = known && (!grouped || comparison_is_of_change(comparison));
    const double mix = known ? -points_from(after, -like.nearby) : NAN;
    const double difference = comparison->difference - (adjusted ? mix : 0);
    const Reading reading = {log_odds(after) - log_odds(before) - (adjusted ? like.nearby : 0),
                             adjusted ? like.variance : like.raw_variance, SEQUENTIAL_SCALE};
    const double margin = sequential_margin(reading.variance, reading.scale),
                 evidence = sequential_log_evidence(reading);
    comparison->mix = mix;
    comparison->like =
        (Difference){before.rate,
                     before.rate + difference,
                     difference,
                     {fmin(points_from(before, reading.estimate - margin), difference),
                      fmax(points_from(before, reading.estimate + margin), difference)},
                     evidence,
                     evidence >= -log(SEQUENTIAL_FALSE_SHARE)};
}

Comparison compare_sides(Side before, Side after)
{
    const Version *a = &before.slice->versions[before.version],
                  *b = &after.slice->versions[after.version];
    const bool grouped = strcmp(before.slice->filter.group, after.slice->filter.group) != 0;
    Comparison comparison = {
        .level = b->level,
        .before = before,
        .after = after,
        .difference = after.rate - before.rate,
        .interval = side_difference(before, after),
        .behaviours = {DIFFERENCE_UNKNOWN, DIFFERENCE_UNKNOWN, DIFFERENCE_UNKNOWN},
        .concurrent =
            grouped || (before.slice == after.slice && a->level == b->level && a->live && b->live),
    };
    judge_like_players(&comparison, grouped);
    return comparison;
}

Comparison compare_versions(const Slice *slice, uint32_t before, uint32_t after)
{
    return compare_sides(side_of(slice, before), side_of(slice, after));
}
