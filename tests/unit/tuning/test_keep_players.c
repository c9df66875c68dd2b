#include "base/memory.h"
#include "support/travellers.h"
#include "tuning/keep_players.h"
#include "tuning/plan_journey.h"
#include "unit/unit.h"

static const Travellers RULES = {6000, 1, LEAVE_BY_STREAK, .disliked = 25};

typedef struct {
    int changes[TRAVEL_LEVELS];
    size_t count;
    KeepSkipped skipped;
} Found;

static const Travel *game(void)
{
    static Travel travel;
    if (!travel.journey)
        travel = travel_new(RULES);
    return &travel;
}

static Found find(const Travel *travel, const char *target, KeepRequest request)
{
    Error error;
    const TuningConfig config = {.target = text_copy(target)};
    Targets *targets = targets_build(travel->journey->slice, &config, false, &error);
    Found found = {0};
    const Proposals proposals =
        keep_players((Findings){travel->moves, targets}, travel->journey, request, &found.skipped);
    for (found.count = 0; found.count < proposals.count; found.count++) {
        const Proposal one = proposals.items[found.count];
        found.changes[one.version] = one.limit - moves_limit(travel->moves, one.version);
        assert_between(abs(found.changes[one.version]), 1, request.max_change);
        assert_int_not_equal(one.forecast.trust.state, TRUST_DOUBTFUL);
    }
    free(proposals.items);
    free(config.target);
    targets_free(targets);
    return found;
}

TEST(the_plan_truly_keeps_players_within_its_budget)
{
    const Found found = find(game(), NULL, (KeepRequest){RANGE_ALL, 10, 3, 0});
    assert_int_equal(found.count, 10);
    assert_int_equal(found.changes[24], 3);
    const Total purchases = travel_forecast(game(), found.changes).of[MEASURE_PURCHASES];
    assert_true(purchases.change > 0 && purchases.low < 0); /* a little is held back */
    double today[MEASURE_COUNT], planned[MEASURE_COUNT];
    travel_truth(RULES, NULL, today);
    travel_truth(RULES, found.changes, planned);
    assert_between(planned[MEASURE_KEPT] / today[MEASURE_KEPT], 1.02, 2);
    assert_between(planned[MEASURE_PURCHASES] / today[MEASURE_PURCHASES], 0.985, 2);
}

TEST(with_no_budget_one_change_is_the_best_of_all)
{
    const Found found = find(game(), NULL, (KeepRequest){{30, 45}, 1, 2, 1});
    const double kept = travel_forecast(game(), found.changes).of[MEASURE_KEPT].change;
    double best = 0;
    for (int level = 30; level <= 45; level++) {
        int changes[TRAVEL_LEVELS] = {0};
        changes[level] = 2;
        best = fmax(best, travel_forecast(game(), changes).of[MEASURE_KEPT].change);
    }
    assert_true(found.count == 1 && kept == best);
}

TEST(a_level_stays_in_its_band_or_nears_it)
{
    const Found found = find(game(), "45%..55%", (KeepRequest){RANGE_ALL, 60, 4, 1});
    assert_true(found.count > 10);
    for (uint32_t v = 0; v < TRAVEL_LEVELS; v++) {
        const double today = slice_rate(game()->journey->slice, v);
        const double rate =
            limit_step(game()->moves, v, moves_limit(game()->moves, v) + found.changes[v]).rate;
        assert_true(fabs(rate - 0.5) <= fmax(0.05, fabs(today - 0.5)) + 1e-12);
    }
}

TEST(thin_levels_and_games_with_no_link_are_left_alone)
{
    Travel travel = travel_new((Travellers){3000, 1, LEAVE_AT_RANDOM});
    assert_int_equal(find(&travel, NULL, (KeepRequest){RANGE_ALL, 10, 3, 1}).count, 0);
    travel_free(&travel);
    Journey thin = *game()->journey;
    thin.levels = COPY(JourneyLevel, thin.levels, TRAVEL_LEVELS);
    thin.levels[24].watched = 99;
    const Found found =
        find(&(Travel){NULL, game()->moves, &thin}, NULL, (KeepRequest){RANGE_ALL, 10, 3, 1});
    assert_true(found.changes[24] == 0 && found.skipped.thin == 1);
    free(thin.levels);
}

RUN_TESTS(cmocka_unit_test(the_plan_truly_keeps_players_within_its_budget),
          cmocka_unit_test(with_no_budget_one_change_is_the_best_of_all),
          cmocka_unit_test(a_level_stays_in_its_band_or_nears_it),
          cmocka_unit_test(thin_levels_and_games_with_no_link_are_left_alone))
