#include "tuning/ab_test.h"

#include "tuning/comparison.h"
#include "tuning/plan_journey.h"
#include "tuning/sequential.h"

enum { LEAST_GROUP = 30 }; /* players: with fewer, the normal approximation is poor */

/* Of the allowance for false findings, compare gives half to the levels that were changed. */
#define FALSE_SHARE (SEQUENTIAL_FALSE_SHARE / 2)

static const TestSize UNKNOWN = {NAN, NAN, NAN};

/* The journey knows who came in the last churn_days. Without it, the version's whole run serves. */
static double daily_players(const Slice *slice, const Journey *journey, uint32_t version)
{
    const Version *level = &slice->versions[version];
    if (!level->reached || level->first_time == TIME_NONE)
        return NAN;
    const double days = fmax((double)(slice->last_time - level->first_time) / TIME_DAY, 1);
    const double recent = journey && journey_sees_leaving(journey)
                              ? journey->levels[version].players - journey->levels[version].watched
                              : 0;
    return recent >= HANDFUL && days > slice->filter.churn_days ? recent / slice->filter.churn_days
                                                                : (double)level->reached / days;
}

static TestSize size_for(Reading reading, double false_share, double daily, int wait)
{
    const double group = sequential_players(reading, false_share);
    if (isnan(group))
        return UNKNOWN;
    const double players = 2 * fmax(group, LEAST_GROUP);
    return (TestSize){players, ceil(players / daily) + wait,
                      2 * fmax(single_look_players(reading), LEAST_GROUP)};
}

/* Players retry until they win, so a group's wins hardly depend on the limit. The variance of its
 * log odds, 1 / wins + 1 / failures, is then 1 / (wins x (1 - rate)). Without players, a win stands
 * for one. */
static TestSize completion_size(const Version *level, double today, double then, double daily)
{
    const double wins =
        level->reached ? (double)level->moves.win_count / (double)level->reached : 1;
    const double variance = level->design_effect * (1 / (1 - today) + 1 / (1 - then)) / wins;
    return size_for((Reading){stats_logit(then) - stats_logit(today), variance, SEQUENTIAL_SCALE},
                    FALSE_SHARE, daily, 0);
}

/* The last players to come must then be silent for churn_days. */
static TestSize churn_size(const Journey *journey, Step step, double daily)
{
    const Total passed = scenario_one_level(journey, step, (Prices){0}).of[MEASURE_KEPT];
    const double today = 1 - passed.today, then = 1 - passed.planned;
    const Reading reading = {then - today, today * (1 - today) + then * (1 - then),
                             SEQUENTIAL_SCALE * (today + then) / 2};
    return size_for(reading, FALSE_SHARE / BEHAVIOURS, daily, journey->slice->filter.churn_days);
}

AbTest ab_test_size(const MoveModel *model, const Journey *journey, uint32_t version, int limit)
{
    const Version *level = &model->slice->versions[version];
    const Step today = limit_step(model, version, moves_limit(model, version)),
               then = limit_step(model, version, limit);
    AbTest test = {daily_players(model->slice, journey, version), UNKNOWN, UNKNOWN};
    if (level->moves.win_count < HANDFUL || isnan(today.rate + then.rate))
        return test;
    test.completion = completion_size(level, today.rate, then.rate, test.daily_players);
    if (journey && journey->link > LINK_NONE)
        test.churn = churn_size(journey, then, test.daily_players);
    return test;
}
