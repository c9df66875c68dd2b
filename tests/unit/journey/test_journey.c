#include "base/memory.h"
#include "journey/chain.h"
#include "journey/marginal_effects.h"
#include "journey/prospect.h"
#include "support/travellers.h"
#include "tuning/plan_journey.h"
#include "unit/unit.h"

enum { PLAYERS = 6000 };

static const Travellers USUAL = {PLAYERS, 1, LEAVE_BY_STREAK, .disliked = 25};

/* Levels 11 to 40. */
static const int *stretch(int moves)
{
    static int changes[TRAVEL_LEVELS];
    for (int level = 10; level < 40; level++)
        changes[level] = moves;
    return changes;
}

static const Travel *usual(void)
{
    static Travel travel;
    if (!travel.journey)
        travel = travel_new(USUAL);
    return &travel;
}

static double true_change(Travellers rules, const int *changes, Measure measure)
{
    double today[MEASURE_COUNT], planned[MEASURE_COUNT];
    travel_truth(rules, NULL, today);
    travel_truth(rules, changes, planned);
    return planned[measure] / today[measure] - 1;
}

TEST(todays_journey_is_that_of_players_with_all_the_time_they_want)
{
    double truth[MEASURE_COUNT];
    travel_truth(USUAL, NULL, truth);
    const Totals totals = travel_forecast(usual(), NULL);
    for (Measure m = 0; m <= MEASURE_BOOSTERS; m++) {
        assert_near(totals.of[m].today / truth[m], 1, m <= MEASURE_ATTEMPTS ? 0.03 : 0.1);
        assert_true(totals.of[m].change == 0 && totals.of[m].low == 0 && totals.of[m].high == 0);
    }
    /* Counting who has got there so far would be well short. */
    assert_true(usual()->journey->levels[TRAVEL_LEVELS - 1].players / PLAYERS <
                0.85 * truth[MEASURE_KEPT]);
}

TEST(a_plan_is_forecast_within_a_quarter)
{
    assert_int_equal(usual()->journey->link, LINK_LEVELS);
    assert_false(usual()->journey->disputed);
    double today[MEASURE_COUNT], planned[MEASURE_COUNT];
    travel_truth(USUAL, NULL, today);
    travel_truth(USUAL, stretch(3), planned);
    const Totals totals = travel_forecast(usual(), stretch(3));
    int held = 0;
    for (Measure m = 0; m <= MEASURE_BOOSTERS; m++) {
        const double truth = planned[m] / today[m] - 1;
        assert_near(totals.of[m].change, truth, fabs(truth) / 4);
        held += totals.of[m].low <= truth && truth <= totals.of[m].high;
        assert_true(totals.of[m].high - totals.of[m].low < fabs(truth));
    }
    assert_true(held >= 3); /* of four 90% intervals */
}

TEST(impatience_stays_in_doubt_however_well_it_fits)
{
    const JourneyModel *model = usual()->journey->model;
    double variance = 0;
    for (int i = 0; i < model->doubt_count; i++)
        variance +=
            pow(model->doubts[i].impatience_variance - model->response.impatience_variance, 2);
    assert_between(sqrt(variance), 0.25, 0.6);
}

/* Empty places after the last level make a range long enough to be approximated, and change
 * nothing else. */
static Totals compare_over(uint32_t places, const int *changes)
{
    Journey journey = *usual()->journey;
    uint32_t *path = NEW(uint32_t, places);
    Scenario today = {0, places, NEW(Step, places)}, planned = {0, places, NEW(Step, places)};
    for (uint32_t i = 0; i < places; i++) {
        path[i] = i < TRAVEL_LEVELS ? journey.path[i] : NO_ID;
        today.steps[i] = planned.steps[i] = (Step){path[i], NAN, NAN, NAN};
        if (i < TRAVEL_LEVELS && changes[i])
            planned.steps[i] = limit_step(usual()->moves, path[i],
                                          moves_limit(usual()->moves, path[i]) + changes[i]);
    }
    journey.path = path;
    const Totals totals = scenario_compare(&journey, &today, &planned, (Prices){0});
    scenario_free(&today);
    scenario_free(&planned);
    free(path);
    return totals;
}

TEST(a_long_range_has_the_same_estimate_and_nearly_the_same_interval)
{
    static const int PLANS[][TRAVEL_LEVELS] = {{[5] = 3}, {[2] = -3, [20] = 4, [45] = 2}};
    for (size_t plan = 0; plan < COUNT_OF(PLANS); plan++) {
        const Totals exact = compare_over(TRAVEL_LEVELS, PLANS[plan]),
                     quick = compare_over(1000, PLANS[plan]);
        assert_true(quick.of[MEASURE_PURCHASES].low != exact.of[MEASURE_PURCHASES].low);
        for (Measure m = 0; m <= MEASURE_BOOSTERS; m++) {
            const double width = exact.of[m].high - exact.of[m].low;
            assert_near(quick.of[m].change, exact.of[m].change, 1e-12);
            assert_near(quick.of[m].low, exact.of[m].low, width / 20);
            assert_near(quick.of[m].high, exact.of[m].high, width / 20);
        }
    }
}

TEST(a_disliked_level_stands_out)
{
    const Journey *journey = usual()->journey;
    int others = 0;
    for (uint32_t v = 0; v < TRAVEL_LEVELS; v++)
        others += v != 24 && expected_stands_out(journey->levels[v].left);
    assert_int_equal(expected_stands_out(journey->levels[24].left), 1);
    assert_between(others, 0, 1);
    assert_int_equal(journey_worst_level(journey), 24);
}

TEST(players_who_leave_after_failing_but_not_for_it_make_no_link)
{
    Travel travel = travel_new((Travellers){PLAYERS, 1, LEAVE_AT_RANDOM});
    const Total kept = travel_forecast(&travel, stretch(3)).of[MEASURE_KEPT];
    assert_int_equal(travel.journey->link, LINK_NONE);
    assert_true(kept.change == 0 && kept.low <= 0 && kept.high > 0);
    travel_free(&travel);
}

TEST(where_luck_disputes_the_levels_the_interval_holds_both)
{
    const Travellers rules = {PLAYERS, 3, LEAVE_BY_SIGHT};
    Travel travel = travel_new(rules);
    const Total kept = travel_forecast(&travel, stretch(3)).of[MEASURE_KEPT];
    const double truth = true_change(rules, stretch(3), MEASURE_KEPT);
    assert_true(travel.journey->disputed);
    assert_near(kept.change, truth, truth / 3);
    assert_true(kept.low < 0 && kept.high > kept.change);
    travel_free(&travel);
}

TEST(shipped_changes_overrule_levels_that_are_hard_and_disliked)
{
    Travel travel = travel_new((Travellers){2 * PLAYERS, 1, LEAVE_BY_BOARD, .ships = true});
    assert_int_equal(travel.journey->shipped, TRAVEL_LEVELS / 2);
    assert_int_equal(travel.journey->link, LINK_NONE);
    travel_free(&travel);
    travel = travel_new((Travellers){PLAYERS, 1, LEAVE_BY_STREAK, .ships = true});
    assert_int_equal(travel.journey->link, LINK_BOTH);
    travel_free(&travel);
}

TEST(players_on_a_long_break_have_not_left)
{
    const Travellers rules = {PLAYERS, 1, LEAVE_BY_STREAK, .breaks = true};
    double truth[MEASURE_COUNT];
    travel_truth(rules, NULL, truth);
    Travel travel = travel_new(rules);
    assert_near(travel_forecast(&travel, NULL).of[MEASURE_KEPT].today / truth[MEASURE_KEPT], 1,
                0.05);
    travel_free(&travel);
}

TEST(breaks_that_outlast_the_data_do_not_count_against_a_late_change)
{
    const Travellers rules = {10000, 1, LEAVE_BY_STREAK, .ships = true, .breaks = true};
    Travel travel = travel_new(rules);
    const Total kept = travel_forecast(&travel, stretch(3)).of[MEASURE_KEPT];
    assert_int_equal(travel.journey->link, LINK_BOTH);
    assert_near(kept.change / true_change(rules, stretch(3), MEASURE_KEPT), 1, 0.3);
    travel_free(&travel);
}

TEST(totals_give_the_same_funnel)
{
    Travellers rules = USUAL;
    rules.totals = true;
    Travel travel = travel_new(rules);
    const Totals totals = travel_forecast(&travel, NULL), attempts = travel_forecast(usual(), NULL);
    assert_int_equal(travel.journey->link, LINK_LEVELS);
    for (Measure m = 0; m <= MEASURE_ATTEMPTS; m++)
        assert_near(totals.of[m].today / attempts.of[m].today, 1, 0.02);
    assert_true(isnan(totals.of[MEASURE_PURCHASES].today));
    travel_free(&travel);
}

TEST(without_players_or_times_there_is_what_is_left)
{
    for (int players = 0; players < 2; players++) {
        Travel travel = travel_new(
            (Travellers){1000, 1, LEAVE_AT_RANDOM, .no_players = !players, .no_times = players});
        const Totals totals = travel_forecast(&travel, stretch(3));
        assert_int_equal(travel.journey->link, players ? LINK_NO_TIMES : LINK_NO_PLAYERS);
        assert_true(isnan(totals.of[MEASURE_KEPT].today) && isnan(totals.of[MEASURE_KEPT].change));
        assert_between(totals.of[MEASURE_ATTEMPTS].change, -0.17, -0.1);
        assert_between(totals.of[MEASURE_PURCHASES].change, -0.3, -0.1);
        travel_free(&travel);
    }
}

TEST(a_range_is_per_player_who_starts_it)
{
    const Journey *journey = usual()->journey;
    Scenario all = scenario_today(journey, 0, UINT32_MAX), part = scenario_today(journey, 20, 29);
    const Stage *whole = all.stages = NEW(Stage, all.count + 1);
    const Stage *own = part.stages = NEW(Stage, part.count + 1);
    double totals[MEASURE_COUNT];
    scenario_play(journey, &all, (Prices){0}, totals);
    assert_true(isnan(totals[MEASURE_REVENUE]));
    scenario_play(journey, &part, (Prices){2, 0.5}, totals);
    assert_near(totals[MEASURE_KEPT], whole[29].passed / whole[20].reached, 1e-12);
    assert_near(own[10].reached, whole[30].reached / whole[20].reached, 1e-12);
    assert_near(own[4].purchases, whole[24].purchases / whole[20].reached, 1e-12);
    assert_near(totals[MEASURE_REVENUE],
                2 * totals[MEASURE_PURCHASES] + 0.5 * totals[MEASURE_BOOSTERS], 1e-12);
    scenario_free(&all);
    scenario_free(&part);
}

TEST(a_margin_is_what_playing_the_whole_game_gives)
{
    const Travel *travel = usual();
    Scenario today = scenario_today(travel->journey, 0, UINT32_MAX);
    Margins *margins = margins_new(travel->journey, &today);
    for (uint32_t level = 3; level < TRAVEL_LEVELS; level += 7) {
        int changes[TRAVEL_LEVELS] = {0};
        changes[level] = level % 2 ? 4 : -4;
        const Totals totals = travel_forecast(travel, changes);
        const Margin margin = margins_of(
            margins, level,
            limit_step(travel->moves, level, travel_limit(USUAL, (int)level) + changes[level]));
        assert_near(expm1(margin.kept), totals.of[MEASURE_KEPT].change, 5e-4);
        assert_near(expm1(margin.purchases), totals.of[MEASURE_PURCHASES].change, 5e-4);
    }
    margins_free(margins);
    scenario_free(&today);
}

/* Of a player who has just won the last of so many first levels. */
static Prospect prospect_after(const Journey *journey, Visit *visits, uint32_t count,
                               uint32_t levels)
{
    const PlayerState state = {visits, count, {.won = true}, .next = count, .pausing = 1};
    Prospect prospect = prospect_of(journey, &state, levels, NULL, 0);
    prospect.leaves = (prospect.leaves - prospect.gone) / (1 - prospect.gone);
    return prospect;
}

TEST(a_players_prospect_follows_their_history)
{
    const Journey *journey = usual()->journey;
    Visit smooth[20], rough[20], paying[20];
    for (uint32_t v = 0; v < 20; v++) {
        smooth[v] = (Visit){v, .won = true};
        rough[v] = (Visit){v, .fails = 3, .won = true};
        paying[v] = (Visit){v, .fails = 3, .purchases = 1, .boosters = 1, .won = true};
    }
    const Prospect strong = prospect_after(journey, smooth, 20, 10),
                   weak = prospect_after(journey, rough, 20, 10),
                   payer = prospect_after(journey, paying, 20, 10);
    assert_true(weak.leaves > 1.3 * strong.leaves && payer.leaves < weak.leaves);
    assert_true(payer.buys > 0.7 && weak.buys < 0.2);
    assert_int_equal(prospect_after(journey, smooth, 20, 100).levels, TRAVEL_LEVELS - 20);
    assert_near(prospect_after(journey, NULL, 0, 10).leaves, 1 - journey->levels[10].reached, 1e-6);
}

RUN_TESTS(cmocka_unit_test(todays_journey_is_that_of_players_with_all_the_time_they_want),
          cmocka_unit_test(a_plan_is_forecast_within_a_quarter),
          cmocka_unit_test(impatience_stays_in_doubt_however_well_it_fits),
          cmocka_unit_test(a_long_range_has_the_same_estimate_and_nearly_the_same_interval),
          cmocka_unit_test(a_disliked_level_stands_out),
          cmocka_unit_test(players_who_leave_after_failing_but_not_for_it_make_no_link),
          cmocka_unit_test(where_luck_disputes_the_levels_the_interval_holds_both),
          cmocka_unit_test(shipped_changes_overrule_levels_that_are_hard_and_disliked),
          cmocka_unit_test(players_on_a_long_break_have_not_left),
          cmocka_unit_test(breaks_that_outlast_the_data_do_not_count_against_a_late_change),
          cmocka_unit_test(totals_give_the_same_funnel),
          cmocka_unit_test(without_players_or_times_there_is_what_is_left),
          cmocka_unit_test(a_range_is_per_player_who_starts_it),
          cmocka_unit_test(a_margin_is_what_playing_the_whole_game_gives),
          cmocka_unit_test(a_players_prospect_follows_their_history))
