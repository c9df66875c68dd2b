/* Plans against the journey: swaps, the size of a test of churn, and scores after shipping. */
#include "unit/unit.h"

#include "base/memory.h"
#include "support/travellers.h"
#include "tuning/ab_test.h"
#include "tuning/score_journey.h"
#include "tuning/swaps.h"

static const Travellers RULES = {4000, 1, LEAVE_BY_STREAK, .ships = true};
static Travel travel;

static uint32_t live(const char *level)
{
    return slice_find(travel.moves->slice, level, NULL);
}

/* The weak leave first, so a level is won more often later in the game. */
static void check_swap(void)
{
    Error error;
    Plan plan = {0};
    Targets *targets = targets_build(travel.moves->slice, &(TuningConfig){0}, false, &error);
    const Findings findings = {travel.moves, targets, .plan = &plan, .journey = travel.journey};
    const Proposal cut = {live("3"), .limit = travel_limit(RULES, 2) - 2};
    propose_keep(&plan, travel.moves, &cut, 1, NULL);
    const double unmoved = plan.changes->rate;
    assert_true(swaps_make(&plan, findings, "59", "3", NULL, &error));
    assert_true(propose_shift(findings, live("3")) > 0 && propose_shift(findings, live("59")) < 0);
    assert_true(plan.changes->rate > unmoved);
    assert_near(plan.changes->rate, swaps_forecast(findings, live("3")).rate, 0);
    assert_non_null(plan_undo(&plan));
    assert_int_equal(plan.swaps.count, 0);
    assert_near(plan.changes->rate, unmoved, 0);
    plan_free(&plan);
    targets_free(targets);
}

static void check_test_sizes(void)
{
    const int limit = travel_limit(RULES, 8);
    const AbTest small = ab_test_size(travel.moves, travel.journey, live("9"), limit - 2),
                 large = ab_test_size(travel.moves, travel.journey, live("9"), limit - 5);
    assert_near(small.daily_players, RULES.players / (double)TRAVEL_DAYS, 15);
    assert_true(small.churn.players > 3 * small.completion.players);
    assert_true(small.churn.players > 3 * large.churn.players);
    assert_true(large.churn.single_look < large.churn.players);
}

/* The changes that shipped, forecast at `share` of the effect that they had on completion. */
static JourneyScores score_shipped(double share)
{
    const Slice *slice = travel.moves->slice;
    Plan plan = {0};
    for (int level = 2; level <= TRAVEL_LEVELS; level += 2) {
        Label id = text_label("%d", level);
        const uint32_t now = live(id.text), old = slice->versions[now].previous;
        const double before = slice_rate(slice, old);
        const double rate = before + share * (slice_rate(slice, now) - before);
        plan_adopt(&plan, id.text,
                   &(Change){id.text, slice->versions[old].limit, slice->versions[now].limit,
                             before, NAN, rate, rate - 0.01, rate + 0.01, .date = TIME_NONE});
    }
    JourneyScores scores;
    Error error;
    assert_true(score_journey(&scores, &plan, travel.journey, RANGE_ALL, NULL, &error));
    plan_free(&plan);
    return scores;
}

static void check_scores(void)
{
    const JourneyScores right = score_shipped(1), wrong = score_shipped(-0.5);
    for (int m = 0; m < SCORED_MEASURES; m++) {
        int held = 0, scored = 0;
        for (int i = 0; i < TRAVEL_LEVELS / 2; i++) {
            scored += right.changes[i][m].result >= RESULT_AS_FORECAST;
            held += right.changes[i][m].result == RESULT_AS_FORECAST;
        }
        assert_in_range(scored, 20, 30);
        assert_in_range(held, 0.8 * scored, scored);
        assert_int_equal(wrong.together[m].result, RESULT_HARDER);
    }
    free(right.changes);
    free(wrong.changes);
}

TEST(a_plan_follows_the_journey)
{
    travel = travel_new(RULES);
    check_swap();
    check_test_sizes();
    check_scores();
    travel_free(&travel);
}

RUN_TESTS(cmocka_unit_test(a_plan_follows_the_journey))
