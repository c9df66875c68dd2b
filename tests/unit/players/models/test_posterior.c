/* Each step of the sampler against a closed form or a numerical integral. */
#include "base/memory.h"
#include "players/models/likelihood.h"
#include "unit/unit.h"

enum { DRAWS = 40000, VERSIONS = 12 };

/* Two runs, a lone pair, a pair past the cap, one with several wins and one with none. */
static const Pair HISTORY[] = {{0, 1, 1}, {1, 3, 1}, {2, 40, 1}, {4, 7, 2},
                               {5, 2, 1}, {7, 4, 0}, {9, 1, 1},  {10, 300, 1}};

static Pairs one_player(const Pair *history, size_t count)
{
    Pairs pairs;
    pairs_init(&pairs, VERSIONS);
    pairs_add_player(&pairs, history, count);
    return pairs;
}

static Draw normal_draw(void)
{
    Draw draw = draw_new(1, false, VERSIONS, 0);
    for (uint32_t v = 0; v < VERSIONS; v++) {
        draw_set_version(&draw, v, (double[]){1 + 0.25 * v, 0.5 * (v % 4)});
        draw_weights(&draw)[v] = 1 / (float)(1 + v);
    }
    draw.noise = 0.5;
    likelihood_normal.prepare(&draw);
    return draw;
}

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

TEST(a_normal_player_is_a_ridge_regression)
{
    Draw draw = normal_draw();
    Pairs pairs = one_player(HISTORY, COUNT_OF(HISTORY));
    double a = 1, b = 0, c = 1, p = 0, q = 0, mean[2];
    for (const Pair *pair = HISTORY; pair < HISTORY + COUNT_OF(HISTORY); pair++) {
        const double x = 0.5 * (pair->version % 4),
                     y = pair_target(*pair) - 1 - 0.25 * pair->version;
        const double k = 0.5 / (1 + pair->version);
        if (pair->wins)
            a += k, b += k * x, c += k * x * x, p += k * y, q += k * x * y;
    }
    Pass pass = {.kernels = kernels_best(), .draw = &draw, .pairs = &pairs};
    Belief belief;
    prior_belief(&draw.players, NULL, &belief);
    likelihood_normal.infer(&pass, 0, &belief, mean);
    assert_near(mean[0], (c * p - b * q) / (a * c - b * b), 1e-5);
    assert_near(mean[1], (a * q - b * p) / (a * c - b * b), 1e-5);
    pairs_free(&pairs);
    draw_free(&draw);
}

TEST(the_versions_evidence_is_the_sum_over_pairs)
{
    Draw draw = normal_draw();
    Pairs pairs = one_player(HISTORY, COUNT_OF(HISTORY));
    Pass pass = {.kernels = kernels_best(), .draw = &draw, .pairs = &pairs};
    Random random = random_stream(1, 0, 0);
    Belief belief;
    double player[2], evidence[VERSIONS * 5] = {0}, expected[VERSIONS * 5] = {0}, squares = 0;
    prior_belief(&draw.players, NULL, &belief);
    likelihood_normal.begin(&pass);
    likelihood_normal.sample(&pass, 0, &belief, &random, player);
    likelihood_normal.collect(&pass, evidence);
    for (const Pair *pair = HISTORY; pair < HISTORY + COUNT_OF(HISTORY); pair++) {
        const double y = pair_target(*pair) - player[0], v = player[1];
        if (!pair->wins)
            continue;
        vector_add(expected + 5 * pair->version, 1, (double[]){1, v, v * v, y, y * v}, 5);
        squares += pow(y - 1 - 0.25 * pair->version - v * 0.5 * (pair->version % 4), 2) /
                   (1 + pair->version);
    }
    for (size_t i = 0; i < COUNT_OF(evidence); i++)
        assert_near(evidence[i], expected[i], 1e-4);
    VersionTotals *totals = training_totals(&pairs);
    assert_near(likelihood_normal.finish(&draw, totals, pass.loss, &random), sqrt(squares / 7),
                1e-5);
    free(totals);
    pass_free(&pass);
    pairs_free(&pairs);
    draw_free(&draw);
}

/* Three first-try wins under a wide prior: a skewed posterior, whose mode is not its mean. */
TEST(logit_draws_follow_the_exact_posterior)
{
    Draw draw = draw_new(0, true, VERSIONS, 0);
    draw.players.precision[0] = 0.25;
    Pairs pairs = one_player((Pair[]){{0, 1, 1}, {1, 2, 2}}, 2);
    double mass = 0, first = 0, second = 0;
    for (int i = -1500; i <= 1500; i++) {
        const double w = i / 100.0, density = exp(-w * w / 8) * pow(stats_logistic(-w), 3);
        mass += density, first += density * w, second += density * w * w;
    }
    Pass pass = {.kernels = kernels_best(), .draw = &draw, .pairs = &pairs};
    Random random = random_stream(1, 0, 0);
    Belief belief;
    double player[2] = {0}, sum = 0, squares = 0;
    likelihood_logit.begin(&pass);
    for (int i = 0; i < DRAWS; i++) {
        prior_belief(&draw.players, NULL, &belief);
        likelihood_logit.sample(&pass, 0, &belief, &random, player);
        sum += player[0], squares += player[0] * player[0];
    }
    assert_near(sum / DRAWS, first / mass, 0.04);
    assert_near(squares / DRAWS, second / mass, 0.2);

    player[0] = 25; /* far out, where Newton's step overshoots */
    likelihood_logit.infer(&pass, 0, &belief, player);
    assert_near(player[0] / 4 + 3 * stats_logistic(player[0]), 0, 0.005);
    pass_free(&pass);
    pairs_free(&pairs);
    draw_free(&draw);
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

RUN_TESTS(cmocka_unit_test(a_triangle_is_solved),
          cmocka_unit_test(a_normal_player_is_a_ridge_regression),
          cmocka_unit_test(the_versions_evidence_is_the_sum_over_pairs),
          cmocka_unit_test(logit_draws_follow_the_exact_posterior),
          cmocka_unit_test(a_population_is_recovered))
