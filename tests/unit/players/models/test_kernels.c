/* The vector kernels against plain loops in double precision, on every length of tail. */
#include "base/memory.h"
#include "players/models/draw.h"
#include "unit/unit.h"

enum { VERSIONS = 40, FIRST = 3, LONGEST = VERSIONS - FIRST, OCTETS = VERSIONS / LANES + 1 };

typedef struct {
    const Kernels *kernels;
    int width;
    uint32_t length;
    uint8_t cells[VERSIONS + PAIRS_PADDING];
    Columns design;
    double parameters[MAX_WIDTH];
} Case;

static double at(Columns columns, int column, uint32_t version)
{
    return columns.values[column * columns.stride + version];
}

static double score_of(const Case *c, uint32_t version)
{
    double score = at(c->design, 0, version);
    for (int j = 0; j < c->width; j++)
        score += c->parameters[j] * at(c->design, 1 + j, version);
    return score;
}

static void for_each_case(void (*check)(const Case *))
{
    static const int WIDTHS[] = {1, 2, 3, 4, 7, MAX_WIDTH};
    const Kernels *const sets[] = {&kernels_portable, kernels_best()};
    Random random = random_stream(1, 0, 0);
    for (size_t i = 0; i < COUNT_OF(sets) * COUNT_OF(WIDTHS); i++) {
        Case c = {sets[i % 2], WIDTHS[i / 2], .design = columns_new(1 + WIDTHS[i / 2], VERSIONS)};
        for (size_t j = 0; j < sizeof c.cells; j++)
            c.cells[j] = (uint8_t)(1 + random_below(&random, j % 5 ? 6 : 255));
        for (size_t j = 0; j < (1 + c.width) * c.design.stride; j++)
            c.design.values[j] = (float)random_normal(&random);
        for (int j = 0; j < c.width; j++)
            c.parameters[j] = random_normal(&random);
        c.design.values[FIRST + 1] = 200;
        c.design.values[FIRST + 2] = -200;
        for (c.length = 1; c.length <= LONGEST; c.length++)
            check(&c);
        free(c.design.values);
    }
}

static void check_gather_and_scatter(const Case *c)
{
    double sums[MAX_WIDTH] = {0};
    float weights[MAX_WIDTH];
    for (int j = 0; j < c->width; j++)
        weights[j] = (float)c->parameters[j];
    const Columns out = columns_new(c->width, VERSIONS);
    c->kernels->gather(c->cells, c->length, (Columns){c->design.values + FIRST, c->design.stride},
                       c->width, sums);
    c->kernels->scatter(c->cells, c->length, (Columns){out.values + FIRST, out.stride}, c->width,
                        weights);
    for (int j = 0; j < c->width; j++) {
        double expected = 0;
        for (uint32_t i = 0; i < LONGEST; i++) {
            const double target = i < c->length ? MIN(c->cells[i], ATTEMPTS_CAP) : 0;
            expected += target * at(c->design, j, FIRST + i);
            assert_near(at(out, j, FIRST + i), target * weights[j], 1e-4);
        }
        assert_near(sums[j], expected, 1e-3);
    }
    free(out.values);
}

static void assert_close(double actual, double expected)
{
    assert_near(actual, expected, 5e-3 + 5e-5 * fabs(expected));
}

static void check_fit_and_spread(const Case *c)
{
    Octet octets[OCTETS];
    OctetFit fits[OCTETS];
    Belief got = {0}, expected = {0};
    const int width = c->width, size = TRIANGLE(width);
    const Columns sums = columns_new(size + width, VERSIONS);
    const size_t count = c->kernels->unpack(c->cells, FIRST, c->length, octets);
    double gap = c->kernels->fit(octets, count, c->design, width, c->parameters, fits, got.matrix,
                                 got.vector);
    c->kernels->spread(octets, fits, count, sums, width, c->parameters);
    const double log_likelihood = gap, last = c->parameters[width - 1];
    for (uint32_t i = 0, v = FIRST; i < c->length; i++, v++) {
        const double score = score_of(c, v), fail = stats_logistic(score), tries = c->cells[i];
        const double slope = tries - 1 - tries * fail, curvature = tries * fail * (1 - fail);
        double x[MAX_WIDTH];
        for (int j = 0; j < width; j++)
            x[j] = at(c->design, 1 + j, v);
        gap += (tries - 1) * log1p(exp(-score)) + log1p(exp(score));
        vector_add(expected.vector, slope, x, width);
        triangle_add_outer(expected.matrix, curvature, x, width);
        assert_close(at(sums, size - width, v), curvature * c->parameters[0] * last);
        assert_close(at(sums, size + width - 1, v), slope * last);
    }
    assert_close(log_likelihood, log_likelihood - gap);
    assert_true(at(sums, 0, FIRST + c->length) == 0);
    for (int i = 0; i < size; i++)
        assert_close(got.matrix[i], expected.matrix[i]);
    for (int i = 0; i < width; i++)
        assert_close(got.vector[i], expected.vector[i]);
    free(sums.values);
}

static void check_sum_attempts(const Case *c)
{
    float weights[VERSIONS + LANES] = {0};
    double linear = 0, geometric = 0;
    for (uint32_t v = 0; v < c->length; v++) {
        weights[v] = (float)(v % 3);
        linear += weights[v] * fmax(score_of(c, v), 1);
        for (int n = 0; n < ATTEMPTS_CAP; n++)
            geometric += weights[v] * pow(stats_logistic(score_of(c, v)), n);
    }
    assert_close(
        c->kernels->sum_attempts(c->design, c->length, c->width, c->parameters, weights, false),
        linear);
    assert_close(
        c->kernels->sum_attempts(c->design, c->length, c->width, c->parameters, weights, true),
        geometric);
}

TEST(cells_are_gathered_and_scattered)
{
    for_each_case(check_gather_and_scatter);
}

TEST(the_logit_fit_matches_libm)
{
    for_each_case(check_fit_and_spread);
}

TEST(expected_attempts_are_summed)
{
    for_each_case(check_sum_attempts);
}

RUN_TESTS(cmocka_unit_test(cells_are_gathered_and_scattered),
          cmocka_unit_test(the_logit_fit_matches_libm),
          cmocka_unit_test(expected_attempts_are_summed))
