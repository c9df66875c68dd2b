/* Active players' chances of leaving and of buying, on a game that shares no form with the model.
 */
#include "base/memory.h"
#include "journey/prospect_check.h"
#include "journey/prospects.h"
#include "report/players/prospects.h"
#include "support/drawing.h"
#include "support/travellers.h"
#include "unit/unit.h"

enum { AHEAD = 10, SWEEPS = 30 };

static Prospects *foresee(const Slice *slice, ModelKind kind)
{
    Error error;
    Item *items = training_items(slice);
    const Training training = {&slice->pairs, items, NULL};
    Journey *journey = journey_build(slice, 0, NULL, &error);
    Model *model =
        model_train(&training, &(ModelOptions){kind, 2, SWEEPS, .seed = 1}, NULL, &error);
    Prospects *prospects = prospects_build(journey, model, &training, AHEAD, NULL, &error);
    assert_non_null(prospects);
    model_free(model);
    journey_free(journey);
    free(items);
    return prospects;
}

static uint32_t levels_passed(const Slice *slice, uint32_t player)
{
    Pair history[TRAVEL_LEVELS];
    uint32_t passed = 0;
    for (size_t i = pairs_history(&slice->pairs, player, history); i--;)
        passed += history[i].wins > 0;
    return passed;
}

/* The chances come from the first half of the days, and the truth from all of them. */
TEST(the_chances_come_true_in_later_data)
{
    Travel travel = travel_new((Travellers){.players = 3000, .seed = 1});
    const Slice *whole = travel.journey->slice;
    const Slice *early = sample_slice(travel.sample, "until=2026-01-30");
    for (int logit = 0; logit < 2; logit++) {
        Prospects *prospects = foresee(early, logit ? MODEL_FM_LOGIT : MODEL_FM);
        double count[2] = {0}, foreseen[2] = {0}, left[2] = {0};
        for (uint32_t p = 0; p < early->pairs.player_count; p++) {
            const Prospect prospect = prospects->players[p];
            if (!prospect.levels)
                continue;
            const int likely = prospect.leaves > 0.5;
            count[likely]++;
            foreseen[likely] += prospect.leaves;
            left[likely] += levels_passed(whole, p) < levels_passed(early, p) + prospect.levels;
            assert_between(prospect.gone, 0, prospect.leaves + 1e-6);
            assert_between(prospect.buys, 0, 1 - prospect.gone + 1e-6);
        }
        for (int likely = 0; likely < 2; likely++) {
            assert_true(count[likely] > 100);
            assert_near(foreseen[likely] / count[likely], left[likely] / count[likely], 0.06);
        }
        prospects_free(prospects);
    }
    travel_free(&travel);
}

TEST(only_those_still_playing_have_chances)
{
    Travel travel = travel_new((Travellers){.players = 600, .seed = 2});
    const Slice *slice = travel.journey->slice;
    Prospects *prospects = foresee(slice, MODEL_BASELINE);
    for (uint32_t p = 0; p < slice->pairs.player_count; p++) {
        const Time silence = slice->last_time - slice->lifetimes[p].last_time;
        const uint32_t left = TRAVEL_LEVELS - levels_passed(slice, p);
        const bool active = left && silence < slice->filter.churn_days * TIME_DAY;
        assert_int_equal(prospects->players[p].levels, active ? MIN(left, AHEAD) : 0);
        assert_int_equal(isnan(prospects->players[p].leaves) != 0, !active);
        /* Nobody in this game pauses for a day. */
        if (active && silence > TIME_DAY)
            assert_between(prospects->players[p].gone, 0.8, 1);
    }
    prospects_free(prospects);
    travel_free(&travel);
}

TEST(without_times_there_is_only_buying)
{
    Travel travel = travel_new((Travellers){.players = 300, .seed = 3, .no_times = true});
    Prospects *prospects = foresee(travel.journey->slice, MODEL_FM_LOGIT);
    assert_true(prospects->has_buying && !prospects->has_leaving);
    for (uint32_t p = 0; p < 300; p++) {
        assert_true(isnan(prospects->players[p].leaves));
        assert_int_equal(prospects->players[p].buys > 0, prospects->players[p].levels > 0);
    }
    prospects_free(prospects);
    travel_free(&travel);
}

static ProspectCheck check_of(Travellers rules, const char *says)
{
    Travel travel = travel_new(rules);
    Config config;
    Error error;
    config_init(&config);
    config.model.sweeps = SWEEPS;
    config.request.ahead = AHEAD;
    ProspectCheck *built = prospect_check_build(travel.journey->slice, &config, NULL, &error);
    assert_non_null(built);
    const ProspectCheck check = *built;
    Page *page = prospect_check_page(built);
    char *text = drawing_of_page(page, (OutputConfig){.width = 200});
    assert_contains(text, says);
    free(text);
    page_free(page);
    free(built);
    config_free(&config);
    travel_free(&travel);
    return check;
}

TEST(held_out_players_beat_the_levels_rate_and_are_calibrated)
{
    const ProspectCheck check =
        check_of((Travellers){.players = 4000, .seed = 4, .breaks = true}, "is a better guide");
    for (Deed deed = 0; deed < DEED_COUNT; deed++) {
        assert_true(estimate_is_gain(check.deeds[deed].change));
        assert_between(check.deeds[deed].miss, 0, 0.06);
    }
}

TEST(a_game_that_cannot_be_tested_says_why)
{
    assert_int_equal(check_of((Travellers){.players = 20}, "too few players").state, CHECK_TOO_FEW);
    assert_int_equal(check_of((Travellers){.players = 20, .totals = true}, "single attempts").state,
                     CHECK_IMPOSSIBLE);
}

RUN_TESTS(cmocka_unit_test(the_chances_come_true_in_later_data),
          cmocka_unit_test(only_those_still_playing_have_chances),
          cmocka_unit_test(without_times_there_is_only_buying),
          cmocka_unit_test(held_out_players_beat_the_levels_rate_and_are_calibrated),
          cmocka_unit_test(a_game_that_cannot_be_tested_says_why))
