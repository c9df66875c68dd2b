/* Reference values are from SciPy 1.10: stats.nbinom, and optimize.minimize and least_squares. */
#include "base/memory.h"
#include "moves/fit.h"
#include "unit/unit.h"

static Histogram drawn(void)
{
    static const int64_t WINS[] = {0,  0,   1,   7,   7,   31,  44, 57, 66,
                                   89, 102, 111, 130, 125, 105, 92, 89};
    Histogram moves = {0};
    histogram_grow(&moves, COUNT_OF(WINS));
    for (int move = 0; move < moves.size; move++)
        histogram_bin(&moves, move)->wins = WINS[move];
    histogram_bin(&moves, 16)->fails = 444;
    moves.win_count = 1056;
    moves.attempt_count = 1500;
    return moves;
}

/* What `attempts` would give under a limit, with no noise. */
static Histogram expected(NegBin curve, int limit, int64_t attempts)
{
    Histogram moves = {0};
    histogram_grow(&moves, limit + 1);
    double *masses = NEW(double, limit + 1);
    negbin_masses(curve, limit + 1, masses);
    for (int move = 0; move <= limit; move++)
        moves.win_count += histogram_bin(&moves, move)->wins =
            (int64_t)(masses[move] * (double)attempts);
    histogram_bin(&moves, limit)->fails = attempts - moves.win_count;
    moves.attempt_count = attempts;
    free(masses);
    return moves;
}

static void add_wins(Histogram *moves, int move, int64_t count)
{
    histogram_bin(moves, move)->wins += count;
    moves->win_count += count;
    moves->attempt_count += count;
}

/* Frees the histogram. */
static Fit fitted(Fit (*method)(const Histogram *, int), Histogram moves, int limit)
{
    const Fit fit = method(&moves, limit);
    histogram_free(&moves);
    return fit;
}

TEST(the_distribution_matches_scipy)
{
    const NegBin curve = {7.5, 0.3, 2}, narrow = {5000, 0.8, 0};
    double masses[43];
    negbin_masses(curve, 43, masses);
    assert_near(masses[1], 0, 0);
    assert_near(masses[2], 0.00011979, 1e-8);
    assert_near(masses[12], 0.04267221, 1e-8);
    assert_near(masses[42], 0.00187939, 1e-8);
    assert_near(negbin_cdf(curve, 22), 0.6907192542, 1e-9);
    assert_near(negbin_quantile(curve, 0.6907192542), 22.5, 1e-6);
    assert_near(negbin_mean(curve), 19.5, 1e-9);
    assert_near(negbin_cdf(narrow, 1200), 0.1045593765, 1e-8); /* though p^n underflows */
}

TEST(the_censored_fit_matches_scipy)
{
    const Fit fit = fitted(fit_censored, drawn(), 16);
    assert_near(fit.curve.n, 14.1367, 0.01);
    assert_near(fit.curve.p, 0.502592, 2e-4);
    assert_int_equal(fit.curve.shift, 0);
    assert_near(fit.ks, 0.022877, 1e-4);
    assert_int_equal(fit.status, STATUS_GOOD);
}

TEST(the_papers_fit_matches_scipy)
{
    const Fit fit = fitted(fit_paper, drawn(), 16);
    assert_near(fit.curve.n, 18.9815, 0.01);
    assert_near(fit.curve.p, 0.587644, 2e-4);
    assert_near(fit.ks, 0.0105098, 1e-5);
    assert_near(fit.rate, 0.763292, 1e-4);
    assert_int_equal(fit.status, STATUS_GOOD);
}

TEST(both_fits_recover_known_parameters)
{
    static const struct {
        NegBin curve;
        int limit;
    } CASES[] = {{{20, 0.4, 0}, 30}, {{3, 0.1, 0}, 15}, {{60, 0.7, 0}, 21}, {{900, 0.45, 0}, 1100}};
    for (size_t i = 0; i < 2 * COUNT_OF(CASES); i++) {
        const NegBin curve = CASES[i / 2].curve;
        const int limit = CASES[i / 2].limit;
        const Fit fit =
            fitted(i % 2 ? fit_paper : fit_censored, expected(curve, limit, 1000000000), limit);
        assert_near(fit.curve.n / curve.n, 1, 0.01);
        assert_near(fit.curve.p, curve.p, 0.003);
        assert_near(fit.rate, negbin_cdf(curve, limit), 0.003);
        assert_int_equal(fit.status, STATUS_GOOD);
    }
}

TEST(a_shift_is_found_whatever_the_strays)
{
    for (int strays = 0; strays <= 40; strays += 20) {
        Histogram moves = expected((NegBin){3, 0.25, 12}, 28, 10000);
        add_wins(&moves, 1, strays);
        const Fit fit = fitted(fit_censored, moves, 28);
        assert_int_equal(fit.curve.shift, 12);
        assert_near(fit.curve.n, 3, 0.1);
        assert_between(fit.scale, 0.1, 1); /* the unshifted fit's, and not 3 */
    }
}

TEST(a_pile_at_the_optimum_sets_the_shift)
{
    const Fit fit = fitted(fit_censored, expected((NegBin){0.2, 0.1, 5}, 12, 500), 12);
    assert_int_equal(fit.curve.shift, 5);
    assert_int_equal(fit.status, STATUS_GOOD);
}

TEST(the_poisson_limit_converges_as_a_poor_fit)
{
    static const int64_t WINS[] = {0, 1, 250, 3000, 9900, 13900, 9200};
    Histogram moves = {0};
    histogram_grow(&moves, COUNT_OF(WINS));
    for (int move = 0; move < moves.size; move++)
        add_wins(&moves, move, WINS[move]);
    moves.attempt_count += histogram_bin(&moves, 6)->fails = 1400;
    const Fit fit = fitted(fit_censored, moves, 6);
    assert_true(fit.converged);
    assert_near(fit.scale, FIT_LEAST_SCALE, 1e-6);
    assert_int_equal(fit.status, STATUS_POOR);
}

TEST(the_papers_fit_may_leave_its_starting_range)
{
    const NegBin curve = {950, 0.98, 0}; /* n is over 40 times the limit */
    const Fit fit = fitted(fit_paper, expected(curve, 22, 1000000000), 22);
    assert_near(fit.curve.n / curve.n, 1, 0.02);
    assert_int_equal(fit.status, STATUS_GOOD);
}

TEST(a_rising_ramp_defeats_only_the_papers_fit)
{
    Histogram moves = {0};
    histogram_grow(&moves, 16);
    for (int move = 1; move <= 15; move++)
        add_wins(&moves, move, (int64_t)(100 * pow(1.25, move)));
    moves.attempt_count += histogram_bin(&moves, 15)->fails = 50000;
    assert_int_equal(fit_paper(&moves, 15).status, STATUS_FAILED);
    assert_near(fit_paper(&moves, 15).curve.p, 0.001, 1e-12);
    assert_true(fitted(fit_censored, moves, 15).converged);
}

TEST(a_shift_that_does_not_converge_is_not_taken)
{
    Histogram moves = {0};
    histogram_grow(&moves, 13);
    add_wins(&moves, 6, 1100);
    for (int move = 7; move <= 12; move++)
        add_wins(&moves, move, 20);
    moves.attempt_count += histogram_bin(&moves, 12)->fails = 4400;
    assert_int_equal(fitted(fit_censored, moves, 12).status, STATUS_POOR);
}

TEST(early_failures_are_not_censored)
{
    Histogram moves = expected((NegBin){20, 0.4, 0}, 30, 1000000);
    moves.attempt_count += histogram_bin(&moves, 12)->fails = 250000;
    const double rate = histogram_rate(&moves);
    const Fit fit = fitted(fit_censored, moves, 30);
    assert_near(fit.curve.n, 20, 0.05);
    assert_near(fit.share, 0.8, 1e-9);
    assert_near(fit.rate, rate, 1e-3);
}

TEST(an_unlimited_failure_is_censored_at_its_own_move)
{
    const NegBin curve = {8, 0.25, 0};
    Histogram moves = expected(curve, 20, 500000), longer = expected(curve, 60, 500000);
    histogram_add(&moves, &longer);
    histogram_free(&longer);
    const Fit fit = fitted(fit_censored, moves, 0);
    assert_near(fit.curve.n, 8, 0.02);
    assert_near(fit.curve.p, 0.25, 0.001);
    assert_between(fit.ks, 0, 0.001);
}

TEST(odd_histograms_get_numbers_or_no_curve)
{
    for (int move = 0; move <= 20; move += 5) {
        for (int kind = 0; kind < 8; kind++) {
            Histogram moves = {0};
            histogram_grow(&moves, 21);
            add_wins(&moves, move, kind & 1 ? 1 : 100000);
            moves.attempt_count += histogram_bin(&moves, 20)->fails = kind & 2 ? 0 : 100000;
            const Fit fit = fitted(kind & 4 ? fit_paper : fit_censored, moves, 20);
            if (fit.exists) {
                assert_between(fit.curve.p, 1e-6, 1);
                assert_between(fit.ks, 0, 1 + 1e-9);
                assert_between(fit.rate, 0, 1);
            }
            assert_true(fit.exists || kind & 4);
            assert_int_not_equal(fit.status, STATUS_GOOD);
        }
    }
}

RUN_TESTS(cmocka_unit_test(the_distribution_matches_scipy),
          cmocka_unit_test(the_censored_fit_matches_scipy),
          cmocka_unit_test(the_papers_fit_matches_scipy),
          cmocka_unit_test(both_fits_recover_known_parameters),
          cmocka_unit_test(a_shift_is_found_whatever_the_strays),
          cmocka_unit_test(a_pile_at_the_optimum_sets_the_shift),
          cmocka_unit_test(the_poisson_limit_converges_as_a_poor_fit),
          cmocka_unit_test(the_papers_fit_may_leave_its_starting_range),
          cmocka_unit_test(a_rising_ramp_defeats_only_the_papers_fit),
          cmocka_unit_test(a_shift_that_does_not_converge_is_not_taken),
          cmocka_unit_test(early_failures_are_not_censored),
          cmocka_unit_test(an_unlimited_failure_is_censored_at_its_own_move),
          cmocka_unit_test(odd_histograms_get_numbers_or_no_curve))
