#include "base/random.h"
#include "players/models/prediction.h"
#include "players/models/trace.h"
#include "unit/unit.h"

TEST(a_known_chance_gives_the_geometric_distribution)
{
    const Prediction easy = prediction_from_odds(stats_logit(0.6), 0);
    assert_near(easy.attempts, (1 - pow(0.6, 30)) / 0.4, 1e-9);
    assert_near(prediction_win_chance(easy), 0.4, 1e-9);
    assert_near(prediction_stuck(easy, 10), pow(0.6, 10), 1e-9);
    assert_near(prediction_log_loss(easy, (Pair){0, 5, 2}), -log(0.4 * 0.4 * pow(0.6, 3)), 1e-9);
    assert_near(prediction_interval(easy).low, 1, 0);
    assert_near(prediction_interval(easy).high, 6, 0);

    const Interval hard = prediction_interval(prediction_from_odds(stats_logit(0.98), 0));
    assert_near(hard.low, 3, 0);
    assert_near(hard.high, 149, 0);
}

/* The expected values are from scipy.integrate.quad. */
TEST(an_unsure_chance_is_integrated_over)
{
    const Prediction prediction = prediction_from_odds(0.5, 0.8);
    assert_near(prediction.attempts, 3.387759, 1e-3);
    assert_near(prediction_stuck(prediction, 10), 0.053518, 1e-4);
    assert_near(prediction_log_loss(prediction, (Pair){0, 7, 2}), 4.637431, 1e-3);
    assert_near(prediction_log_loss(prediction, (Pair){0, 7, 0}), 2.332011, 1e-3);
    assert_near(prediction_interval(prediction).high, 11, 0);
}

TEST(the_interval_holds_the_expected_attempts)
{
    const Interval sure = prediction_interval(prediction_from_odds(stats_logit(0.04), 0));
    assert_near(sure.low, 1, 0);
    assert_near(sure.high, 2, 0);
    for (int log_odds = -12; log_odds <= 12; log_odds++) {
        for (int variance = 0; variance <= 16; variance += 4) {
            const Prediction prediction = prediction_from_odds(log_odds, variance);
            const Interval interval = prediction_interval(prediction);
            assert_between(prediction.attempts, interval.low, interval.high);
        }
    }
}

TEST(a_mean_gets_a_distribution_with_that_mean)
{
    for (int attempts = 2; attempts <= 20; attempts += 3) {
        const Prediction prediction = prediction_from_mean(attempts, 0.3);
        assert_near(prediction.attempts, attempts, 0);
        assert_near(prediction_from_odds(prediction.log_odds, 0.3).attempts, attempts,
                    0.02 * attempts);
    }
    assert_near(prediction_from_mean(-2, 0).attempts, 1, 0);
    assert_near(prediction_from_mean(99, 0).attempts, ATTEMPTS_CAP, 0);
}

TEST(extremes_stay_finite)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        const Prediction prediction = prediction_from_odds(sign * 1e4, 100);
        assert_near(prediction.attempts, sign < 0 ? 1 : ATTEMPTS_CAP, 0.01);
        assert_between(prediction_interval(prediction).high, 1, 10000);
        assert_between(prediction_log_loss(prediction, (Pair){0, 4000000, 2000000}), 1, 1e9);
    }
}

static TraceState state_of(uint32_t count, double noise, double slope)
{
    double values[400];
    Random random = random_stream(1, 0, 0);
    for (uint32_t i = 0; i < count; i++)
        values[i] = (i < 10 ? 9 : 2) + slope * i + noise * random_normal(&random);
    return trace_convergence(&(Trace){.values = values, .count = count, .burn_in = count / 2})
        .state;
}

TEST(a_trace_settles_when_its_halves_agree)
{
    assert_int_equal(state_of(0, 0.01, 0), TRACE_TOO_SHORT);
    assert_int_equal(state_of(30, 0.01, 0), TRACE_TOO_SHORT);
    assert_int_equal(state_of(400, 0.1, 0), TRACE_SETTLED);
    assert_int_equal(state_of(400, 0, 0), TRACE_SETTLED);
    assert_int_equal(state_of(400, 0, -1e-6), TRACE_SETTLED);
    assert_int_equal(state_of(400, 0.01, -1e-3), TRACE_MOVING);
}

RUN_TESTS(cmocka_unit_test(the_interval_holds_the_expected_attempts),
          cmocka_unit_test(a_known_chance_gives_the_geometric_distribution),
          cmocka_unit_test(an_unsure_chance_is_integrated_over),
          cmocka_unit_test(a_mean_gets_a_distribution_with_that_mean),
          cmocka_unit_test(extremes_stay_finite),
          cmocka_unit_test(a_trace_settles_when_its_halves_agree))
