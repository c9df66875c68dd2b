/* The sampler's small algebra, against closed forms. */
#include "base/memory.h"
#include "players/models/prior.h"
#include "unit/unit.h"

enum { DRAWS = 40000 };

TEST(a_triangle_is_solved)
{
    double a[] = {4, 12, 37, -16, -43, 98}, x[] = {1, 2, 3}, b[3] = {0};
    triangle_add_product(b, a, x, 3);
    assert_near(b[0], -20, 0);
    assert_near(triangle_quadratic(a, x, 3), 470, 0);
    triangle_factor(a, 3);
    assert_near(a[4], 5, 1e-12);
    triangle_solve(a, b, 3);
    for (int i = 0; i < 3; i++)
        assert_near(b[i], x[i], 1e-10);
}

/* y0 = 1 + 2 x + e0 and y1 = -1 + e0 + e1 / 2, whose precision is [5, -4; -4, 4]. */
TEST(a_population_is_recovered)
{
    FeatureBlock block = {.row_count = DRAWS, .width = 1, .values = NEW(float, DRAWS)};
    Members members = members_new(&block);
    Prior prior = prior_new(2, 1);
    Random random = random_stream(1, 0, 0);
    double *sums = NEW(double, prior_sum_count(&prior)), slopes[400];
    for (uint32_t i = 0; i < DRAWS; i++) {
        const double x = block.values[i] = (float)random_normal(&random),
                     e = random_normal(&random);
        members_add(&members, i);
        prior_observe(&prior, &block.values[i],
                      (double[]){1 + 2 * x + e, -1 + e + random_normal(&random) / 2}, sums);
    }
    members_close(&members, 0);
    for (size_t i = 0; i < COUNT_OF(slopes); i++) {
        prior_update(&prior, &members, sums, i ? &random : NULL);
        for (int j = 0; j < 4; j++)
            assert_near(prior.coefficients[j], ((double[]){1, -1, 2, 0})[j], 0.04);
        for (int j = 0; j < 3; j++)
            assert_near(prior.precision[j], ((double[]){5, -4, 4})[j], 0.25);
        slopes[i] = prior.coefficients[2];
    }
    assert_near(stats_variance(slopes, COUNT_OF(slopes)) * DRAWS, 1, 0.25);
    free(sums);
    free(block.values);
    prior_free(&prior);
    members_free(&members);
}

RUN_TESTS(cmocka_unit_test(a_triangle_is_solved), cmocka_unit_test(a_population_is_recovered))
