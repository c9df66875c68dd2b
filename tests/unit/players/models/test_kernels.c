/* The passes over the players, in every instruction set that this processor has, against plain
 * loops in double precision and a numerical integral. */
#include <gsl/gsl_sort.h>

#include "base/memory.h"
#include "players/models/likelihood.h"
#include "unit/unit.h"

enum { VERSIONS = 53, ALIKE = 48, PLAYERS = ALIKE + 16 + 5, INPUTS = 2, DRAWS = 40000 };

typedef struct {
    const Kernels *kernels;
    const Likelihood *likelihood;
    Draw draw;
    Pairs pairs;
    float features[PLAYERS * INPUTS];
    uint32_t players[PLAYERS];
    Columns parameters;
    Pass pass;
} Case;

/* The first players fill blocks that begin alike. The rest have gaps, several wins, no win, more
 * attempts than a cell holds, or nothing at all; but from ALIKE on, a whole batch has one run. */
static void add_player(Pairs *pairs, Random *random)
{
    const uint32_t player = pairs->player_count, first = player < 8 ? 0 : player < 16 ? 3 : player;
    Pair history[VERSIONS];
    size_t count = 0;
    const bool alike = player / 16 == ALIKE / 16;
    for (uint32_t v = 1; alike && v < VERSIONS - 1; v++)
        history[count++] = (Pair){v, 1 + random_below(random, v % 7 ? 4 : 60), 1};
    for (uint32_t v = first % 20; !alike && player != 30 && v < VERSIONS - player % 9 * 4; v++) {
        const uint32_t oddity = player < 12 ? 9 : random_below(random, 12);
        const uint32_t attempts = 2 + random_below(random, v % 7 ? 4 : oddity == 3 ? 400 : 60);
        if (oddity > 0)
            history[count++] =
                (Pair){v, attempts - v % 2 * (oddity > 2), oddity < 3 ? 2 * (oddity - 1) : 1};
    }
    pairs_add_player(pairs, history, count);
}

static void fill_draw(Draw *draw, Random *random)
{
    for (uint32_t v = 0; v < VERSIONS; v++) {
        double parameters[MAX_WIDTH];
        for (int j = 0; j <= draw->factors; j++)
            parameters[j] = j ? 0.3 * random_normal(random) : 1 + random_normal(random);
        draw_set_version(draw, v, parameters);
        draw_column(draw, 2 + draw->factors)[v] = (float)random_uniform(random);
    }
    for (int i = 0; i < (1 + INPUTS) * draw->width; i++)
        draw->players.coefficients[i] = 0.2 * random_normal(random);
    draw->players.precision[TRIANGLE(draw->width - 1)] += 0.3;
    draw->noise = 0.5;
}

static void for_each_case(const Likelihood *likelihood, void (*check)(Case *))
{
    static const int FACTORS[] = {0, 1, 2, 3, 6, MODEL_MAX_FACTORS};
    for (size_t i = 0; i < KERNEL_SETS * COUNT_OF(FACTORS); i++) {
        Case c = {kernels_of(i % KERNEL_SETS, likelihood->log_odds), likelihood};
        if (!c.kernels)
            continue;
        Random random = random_stream(1, 0, i / KERNEL_SETS);
        c.draw = draw_new(FACTORS[i / KERNEL_SETS], likelihood->log_odds, VERSIONS, INPUTS);
        fill_draw(&c.draw, &random);
        likelihood->prepare(&c.draw);
        pairs_init(&c.pairs, VERSIONS);
        for (uint32_t p = 0; p < PLAYERS; p++) {
            add_player(&c.pairs, &random);
            c.players[p] = p ^ (p < 40); /* in any order */
            for (int j = 0; j < INPUTS; j++)
                c.features[p * INPUTS + j] = (float)random_normal(&random);
        }
        c.parameters = columns_new(c.draw.width + TRIANGLE(c.draw.width), PLAYERS);
        c.pass = (Pass){&c.draw, &c.pairs, c.features, .random = random, .warming = true};
        check(&c);
        pass_free(&c.pass);
        free(c.parameters.values);
        pairs_free(&c.pairs);
        draw_free(&c.draw);
    }
}

static void parameters_of(const Case *c, uint32_t row, double *parameters)
{
    for (int j = 0; j < c->draw.width; j++)
        parameters[j] = columns_at(c->parameters, j)[row];
}

/* A pair's loss, and the first two derivatives of its log likelihood in the score. */
typedef struct {
    double loss, slope, curvature;
} PairFit;

static PairFit fit_of(const Case *c, Pair pair, const double *parameters, double *x)
{
    const double w = draw_loadings(&c->draw, pair.version, x);
    const double score = w + vector_dot(x, parameters, c->draw.width);
    if (c->likelihood->log_odds) {
        const double fail = stats_logistic(score), fails = pair.attempts - pair.wins;
        return (PairFit){fails * log1p(exp(-score)) + pair.wins * log1p(exp(score)),
                         fails - pair.attempts * fail, pair.attempts * fail * (1 - fail)};
    }
    const double weight = draw_weights(&c->draw)[pair.version], miss = pair_target(pair) - score;
    return pair.wins ? (PairFit){weight * miss * miss, c->draw.noise * weight * miss,
                                 c->draw.noise * weight}
                     : (PairFit){0};
}

/* At the mode, a further Newton step is next to nothing, in standard deviations. */
static void check_infer(Case *c)
{
    const int width = c->draw.width;
    const Columns factors = columns_from(c->parameters, width);
    c->kernels->infer(&c->pass, c->players, PLAYERS, c->parameters, factors);
    for (uint32_t row = 0; row < PLAYERS; row++) {
        double mean[MAX_WIDTH], x[MAX_WIDTH], pulled[MAX_WIDTH] = {0};
        Pair history[VERSIONS];
        Belief belief;
        parameters_of(c, row, mean);
        prior_belief(&c->draw.players, c->features + c->players[row] * INPUTS, &belief);
        triangle_add_product(pulled, belief.matrix, mean, width);
        vector_add(belief.vector, -1, pulled, width);
        for (size_t i = pairs_history(&c->pairs, c->players[row], history); i-- > 0;) {
            const PairFit fit = fit_of(c, history[i], mean, x);
            vector_add(belief.vector, fit.slope, x, width);
            triangle_add_outer(belief.matrix, fit.curvature, x, width);
        }
        triangle_factor(belief.matrix, width);
        triangle_forward(belief.matrix, belief.vector, width);
        const bool exact = !c->likelihood->log_odds;
        assert_between(sqrt(vector_dot(belief.vector, belief.vector, width)), 0,
                       exact ? 1e-3 : 0.01);
        for (int i = 0; i < TRIANGLE(width); i++)
            assert_near(columns_at(factors, i)[row], belief.matrix[i],
                        (exact ? 1e-4 : 0.05) * (1 + fabs(belief.matrix[i])));
    }
}

static void assert_close(double actual, double expected)
{
    assert_near(actual, expected, 0.01 + 1e-4 * fabs(expected));
}

/* The normal evidence is unweighted, and is of the target less the player's w. */
static double add_evidence(const Case *c, Pair pair, const double *parameters, double *evidence)
{
    const int width = 1 + c->draw.factors;
    double x[MAX_WIDTH], z[MAX_WIDTH];
    PairFit fit = fit_of(c, pair, parameters, x);
    if (!c->likelihood->log_odds && pair.wins)
        fit = (PairFit){fit.loss, pair_target(pair) - parameters[0], 1};
    draw_player_loadings(&c->draw, parameters, z);
    evidence += pair.version * draw_evidence_size(&c->draw);
    triangle_add_outer(evidence, fit.curvature, z, width);
    vector_add(evidence + TRIANGLE(width), fit.slope, z, width);
    return fit.loss;
}

static void check_sample(Case *c)
{
    const size_t size = (size_t)VERSIONS * draw_evidence_size(&c->draw);
    double *got = NEW(double, size), *expected = NEW(double, size), loss = 0, count = 0;
    double *population = NEW(double, prior_sum_count(&c->draw.players));
    pass_begin(&c->pass);
    c->kernels->sample(&c->pass, c->players, PLAYERS, c->parameters);
    c->likelihood->collect(&c->pass, got);
    for (uint32_t row = 0; row < PLAYERS; row++) {
        double parameters[MAX_WIDTH] = {0};
        Pair history[VERSIONS];
        parameters_of(c, row, parameters);
        prior_observe(&c->draw.players, c->features + c->players[row] * INPUTS, parameters,
                      population);
        for (size_t i = pairs_history(&c->pairs, c->players[row], history); i-- > 0;) {
            loss += add_evidence(c, history[i], parameters, expected);
            count += c->likelihood->log_odds ? history[i].attempts : history[i].wins > 0;
        }
    }
    for (size_t i = 0; i < size; i++)
        assert_close(got[i], expected[i]);
    for (int i = 0; i < prior_sum_count(&c->draw.players); i++)
        assert_close(c->pass.population[i], population[i]);
    VersionTotals *totals = training_totals(&c->pairs);
    assert_near(c->likelihood->finish(&c->draw, totals, c->pass.loss, &c->pass.random),
                c->likelihood->log_odds ? loss / count : sqrt(loss / count), 1e-4);
    free(totals);
    free(population);
    free(expected);
    free(got);
}

static void check_sum_attempts(Case *c)
{
    const Columns weights = columns_new(1, VERSIONS);
    float parameters[MAX_WIDTH];
    double expected = 0, x[MAX_WIDTH];
    for (int j = 0; j < c->draw.width; j++)
        parameters[j] = 0.5F;
    draw_column(&c->draw, 0)[1] = 200;
    draw_column(&c->draw, 0)[2] = -200;
    for (uint32_t v = 0; v < VERSIONS; v++) {
        double score = draw_loadings(&c->draw, v, x);
        for (int j = 0; j < c->draw.width; j++)
            score += x[j] / 2;
        weights.values[v] = (float)(v % 3);
        for (int n = 0; c->likelihood->log_odds && n < ATTEMPTS_CAP; n++)
            expected += v % 3 * pow(stats_logistic(score), n);
        expected += c->likelihood->log_odds ? 0 : v % 3 * fmax(score, 1);
    }
    assert_close(c->kernels->sum_attempts(&c->draw, parameters, weights.values), expected);
    free(weights.values);
}

TEST(a_player_is_folded_in_at_the_mode)
{
    for_each_case(&likelihood_normal, check_infer);
    for_each_case(&likelihood_logit, check_infer);
}

TEST(the_versions_evidence_is_the_sum_over_pairs)
{
    for_each_case(&likelihood_normal, check_sample);
    for_each_case(&likelihood_logit, check_sample);
}

TEST(expected_attempts_are_summed)
{
    for_each_case(&likelihood_normal, check_sum_attempts);
    for_each_case(&likelihood_logit, check_sum_attempts);
}

/* Many players with the same history, each after some sweeps. Returns their sorted w. */
static double *sample_twins(const Kernels *kernels, const Draw *draw, const Pair *history,
                            size_t count, int sweeps)
{
    uint32_t *players = NEW(uint32_t, DRAWS);
    Pairs pairs;
    pairs_init(&pairs, draw->count);
    for (uint32_t p = 0; p < DRAWS; p++) {
        pairs_add_player(&pairs, history, count);
        players[p] = p;
    }
    const Columns parameters = columns_new(draw->width, DRAWS);
    Pass pass = {draw, &pairs};
    for (int sweep = 0; sweep < sweeps; sweep++) {
        pass.random = random_stream(1, sweep, 0);
        pass_begin(&pass);
        kernels->sample(&pass, players, DRAWS, parameters);
    }
    double *w = NEW(double, DRAWS);
    for (uint32_t p = 0; p < DRAWS; p++)
        w[p] = parameters.values[p];
    gsl_sort(w, 1, DRAWS);
    pass_free(&pass);
    pairs_free(&pairs);
    free(parameters.values);
    free(players);
    return w;
}

/* One pair of weight 3 under the standard normal: mean 3 * 4 / (1 + 3), and deviation 1 / 2. */
TEST(normal_draws_follow_the_exact_posterior)
{
    Draw draw = draw_new(0, false, 1, 0);
    draw.noise = 3;
    likelihood_normal.prepare(&draw);
    for (KernelSet set = 0; set < KERNEL_SETS && kernels_of(set, false); set++) {
        double *w = sample_twins(kernels_of(set, false), &draw, &(Pair){0, 4, 1}, 1, 1);
        for (int i = 0; i < DRAWS; i++)
            assert_near(stats_normal_cdf(2 * (w[i] - 3)), (i + 0.5) / DRAWS, 0.009);
        assert_near(stats_variance(w, DRAWS), 0.25, 0.005);
        free(w);
    }
    draw_free(&draw);
}

/* Three first-try wins under a wide prior: a skewed posterior, whose mode is not its mean. */
TEST(logit_draws_follow_the_exact_posterior)
{
    Draw draw = draw_new(0, true, 2, 0);
    draw.players.precision[0] = 0.25;
    double mass = 0, first = 0, second = 0;
    for (int i = -1500; i <= 1500; i++) {
        const double w = i / 100.0, density = exp(-w * w / 8) * pow(stats_logistic(-w), 3);
        mass += density, first += density * w, second += density * w * w;
    }
    for (KernelSet set = 0; set < KERNEL_SETS && kernels_of(set, true); set++) {
        double *w =
            sample_twins(kernels_of(set, true), &draw, (Pair[]){{0, 1, 1}, {1, 2, 2}}, 2, 12);
        assert_near(stats_mean(w, DRAWS), first / mass, 0.03);
        assert_near(stats_variance(w, DRAWS), second / mass - pow(first / mass, 2), 0.06);
        free(w);
    }
    draw_free(&draw);
}

TEST(the_mode_is_found_from_far_out_where_newton_overshoots)
{
    Draw draw = draw_new(0, true, 1, 0);
    draw.players.precision[0] = 0.25;
    Pairs pairs;
    pairs_init(&pairs, 1);
    pairs_add_player(&pairs, &(Pair){0, 3, 3}, 1);
    const Columns w = columns_new(draw.width, 1);
    Pass pass = {&draw, &pairs};
    w.values[0] = 25;
    kernels_best(true)->infer(&pass, &(uint32_t){0}, 1, w, (Columns){0});
    assert_near(w.values[0] / 4 + 3 * stats_logistic(w.values[0]), 0, 0.005);
    pass_free(&pass);
    free(w.values);
    pairs_free(&pairs);
    draw_free(&draw);
}

RUN_TESTS(cmocka_unit_test(a_player_is_folded_in_at_the_mode),
          cmocka_unit_test(the_versions_evidence_is_the_sum_over_pairs),
          cmocka_unit_test(expected_attempts_are_summed),
          cmocka_unit_test(normal_draws_follow_the_exact_posterior),
          cmocka_unit_test(logit_draws_follow_the_exact_posterior),
          cmocka_unit_test(the_mode_is_found_from_far_out_where_newton_overshoots))
