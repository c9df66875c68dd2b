#include "base/memory.h"
#include "base/random.h"
#include "journey/poisson.h"
#include "unit/unit.h"

enum { GROUPS = 400, ROWS = 2 * GROUPS };

/* Counts so large that their own noise is nothing: the fit is then a normal one with known errors.
 */
TEST(it_finds_the_line_and_both_scatters)
{
    PoissonRow *rows = NEW(PoissonRow, ROWS);
    Random random = random_stream(1, 0, 0);
    double x = 0, shared = 0;
    for (uint32_t i = 0; i < ROWS; i++) {
        x = i % 2 ? x : random_normal(&random);
        shared = i % 2 ? shared : 0.4 * random_normal(&random);
        const double log_rate = -3 + 0.7 * x + shared + 0.1 * random_normal(&random);
        rows[i] = (PoissonRow){i / 2, 1e8 * exp(log_rate), 1e8, .terms = {1, x}};
    }
    PoissonFit fit = {2, .prior_deviation = {10, 10}};
    poisson_fit(&fit, rows, ROWS);
    const double error = sqrt((0.16 + 0.01 / 2) / GROUPS);
    assert_near(fit.coefficients[0], -3, 3 * error);
    assert_near(fit.coefficients[1], 0.7, 3 * error);
    assert_near(sqrt(fit.covariance[1][1]), error, 0.15 * error);
    assert_near(sqrt(fit.group_variance), 0.4, 0.04);
    assert_near(sqrt(fit.row_variance), 0.1, 0.01);
    assert_near(rows[7].exposure * exp(rows[7].log_rate) / rows[7].count, 1, 1e-3);
    free(rows);
}

TEST(rare_events_keep_their_total_and_a_row_without_exposure_is_on_the_line)
{
    PoissonRow *rows = NEW(PoissonRow, ROWS);
    for (uint32_t i = 0; i < ROWS; i++)
        rows[i] = (PoissonRow){i, i % 20 == 1, i ? 10 : 0, .terms = {1}};
    PoissonFit fit = {1, .prior_deviation = {100}};
    poisson_fit(&fit, rows, ROWS);
    double total = 0;
    for (uint32_t i = 0; i < ROWS; i++)
        total += rows[i].exposure * exp(rows[i].log_rate);
    assert_near(total, ROWS / 20.0, 0.01);
    assert_true(rows[0].log_rate == fit.coefficients[0]);
    free(rows);
}

TEST(one_broken_level_keeps_its_own_rate_and_leaves_the_line_alone)
{
    PoissonRow *rows = NEW(PoissonRow, GROUPS);
    for (uint32_t i = 0; i < GROUPS; i++)
        rows[i] = (PoissonRow){i, i ? 7 + i % 7 : 70, 1000, .terms = {1}};
    PoissonFit fit = {1, .prior_deviation = {100}};
    poisson_fit(&fit, rows, GROUPS);
    assert_near(1000 * exp(rows[0].log_rate), 70, 4);
    assert_near(1000 * exp(fit.coefficients[0]), 10, 0.1);
    free(rows);
}

RUN_TESTS(cmocka_unit_test(one_broken_level_keeps_its_own_rate_and_leaves_the_line_alone),
          cmocka_unit_test(it_finds_the_line_and_both_scatters),
          cmocka_unit_test(rare_events_keep_their_total_and_a_row_without_exposure_is_on_the_line))
