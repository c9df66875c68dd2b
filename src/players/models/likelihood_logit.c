/* fm-logit: each attempt fails with the score as its log odds. A pair with no win is then simply a
 * row of failures, which is how it is censored.
 *
 * Draws come from the normal distribution that one Newton step suggests: Gamerman, "Sampling from
 * the posterior distribution in generalized linear mixed models". A player's draw is accepted or
 * refused by the Metropolis-Hastings rule, so it is exact for however few attempts. A version's is
 * always taken, since testing it would cost a second pass, and its posterior is close to normal:
 * the prior is normal, and so is the evidence of many players. */
#include <string.h>

#include "base/memory.h"
#include "players/models/likelihood.h"

enum { NEWTON_STEPS = 50 };

/* In log odds. Farther than this, the curvature at the start says little about the end. */
static const double LONGEST_STEP = 2;

/* Of the squared length of a Newton step, in standard deviations: the next would be negligible. */
static const double CLOSE_ENOUGH = 0.01;

/* A player's posterior, as seen from one value of their parameters. */
typedef struct {
    double parameters[MAX_WIDTH];
    double log_likelihood, log_posterior;
    double factor[TRIANGLE(MAX_WIDTH)]; /* L, where L L' is the negated Hessian */
    double pull[MAX_WIDTH];             /* inverse(L) times the gradient */
    OctetFit *fits;
} Point;

static void first_guess(Draw *draw, const VersionTotals *totals)
{
    for (uint32_t v = 0; v < draw->count; v++)
        draw_column(draw, 0)[v] =
            (float)log((totals[v].attempts - totals[v].wins + 0.5) / (totals[v].wins + 0.5));
}

static void prepare(Draw *draw)
{
    (void)draw;
}

static Octet *add_odd_pairs(const Pair *pair, const Pair *end, Octet *octet)
{
    for (; pair < end; octet++) {
        *octet = (Octet){.first = pair->version};
        for (; pair < end && pair->version - octet->first < LANES; pair++) {
            octet->attempts[pair->version - octet->first] = (float)pair->attempts;
            octet->wins[pair->version - octet->first] = (float)pair->wins;
        }
    }
    return octet;
}

/* Leaves room for the fits of two points. */
static void unpack_player(Pass *pass, uint32_t player)
{
    const Pairs *pairs = pass->pairs;
    const PairsStart *start = &pairs->starts[player], *end = start + 1;
    const size_t most =
        1 + (end->cell - start->cell) / LANES + (end->run - start->run) + (end->odd - start->odd);
    RESERVE(pass->octets, pass->octet_capacity, most);
    RESERVE(pass->fits, pass->fit_capacity, 2 * most);
    const uint8_t *cells = pairs->cells + start->cell;
    Octet *next = pass->octets;
    for (uint64_t r = start->run; r < end->run; r++) {
        next += pass->kernels->unpack(cells, pairs->runs[r].first, pairs->runs[r].length, next);
        cells += pairs->runs[r].length;
    }
    if (end->odd > start->odd)
        next = add_odd_pairs(pairs->odd + start->odd, pairs->odd + end->odd, next);
    pass->octet_count = (size_t)(next - pass->octets);
}

static void evaluate(const Pass *pass, const Belief *prior, Point *point)
{
    const int width = pass->draw->width;
    const double *at = point->parameters;
    memcpy(point->factor, prior->matrix, TRIANGLE(width) * sizeof(double));
    memset(point->pull, 0, width * sizeof(double));
    triangle_add_product(point->pull, prior->matrix, at, width);
    const double log_prior =
        vector_dot(prior->vector, at, width) - vector_dot(point->pull, at, width) / 2;
    for (int i = 0; i < width; i++)
        point->pull[i] = prior->vector[i] - point->pull[i];
    point->log_likelihood = pass->kernels->fit(pass->octets, pass->octet_count, pass->draw->design,
                                               width, at, point->fits, point->factor, point->pull);
    point->log_posterior = point->log_likelihood + log_prior;
    triangle_factor(point->factor, width);
    triangle_forward(point->factor, point->pull, width);
}

/* Moves by inverse(L') times `way`. */
static void step_from(const Point *point, const double *way, int width, double *parameters)
{
    memcpy(parameters, way, width * sizeof(double));
    triangle_backward(point->factor, parameters, width);
    vector_add(parameters, 1, point->parameters, width);
}

/* Newton's method, halving any step that does not climb. Returns the one of the two points that
 * ends nearest the mode. */
static Point *climb(const Pass *pass, const Belief *prior, Point *here, Point *there)
{
    const int width = pass->draw->width;
    evaluate(pass, prior, here);
    for (int i = 0; i < NEWTON_STEPS; i++) {
        if (vector_dot(here->pull, here->pull, width) < CLOSE_ENOUGH)
            break;
        step_from(here, here->pull, width, there->parameters);
        evaluate(pass, prior, there);
        if (there->log_posterior > here->log_posterior) {
            Point *const lower = here;
            here = there;
            there = lower;
        } else {
            vector_add(here->pull, -0.5, here->pull, width);
        }
    }
    return here;
}

static void start_points(Pass *pass, uint32_t player, const double *parameters, Point points[2])
{
    unpack_player(pass, player);
    memcpy(points[0].parameters, parameters, pass->draw->width * sizeof(double));
    points[0].fits = pass->fits;
    points[1].fits = pass->fits + pass->octet_count;
}

/* Laplace's approximation. */
static void infer(Pass *pass, uint32_t player, Belief *belief, double *parameters)
{
    const int width = pass->draw->width;
    Point points[2];
    start_points(pass, player, parameters, points);
    const Point *mode = climb(pass, belief, &points[0], &points[1]);
    step_from(mode, mode->pull, width, parameters);
    memcpy(belief->matrix, mode->factor, TRIANGLE(width) * sizeof(double));
}

/* The log density, up to a constant, with which `from` proposes `to`. */
static double log_proposal(const Point *from, const Point *to, int width)
{
    double noise[MAX_WIDTH], determinant = 1;
    for (int i = 0; i < width; i++) {
        const double *row = from->factor + TRIANGLE(i);
        const double move = to->parameters[i] - from->parameters[i];
        vector_add(noise, move, row, i);
        noise[i] = move / row[i] - from->pull[i];
        determinant *= row[i];
    }
    return -log(determinant) - vector_dot(noise, noise, width) / 2;
}

static bool accepts(const Point *here, const Point *there, int width, Random *random)
{
    return log(random_uniform(random)) < there->log_posterior - here->log_posterior +
                                             log_proposal(there, here, width) -
                                             log_proposal(here, there, width);
}

/* From far out in a tail the rule refuses nearly every move, so a warming pass starts at the mode.
 */
static void sample(Pass *pass, uint32_t player, Belief *prior, Random *random, double *parameters)
{
    const int width = pass->draw->width;
    Point points[2], *here = &points[0];
    start_points(pass, player, parameters, points);
    if (pass->warming)
        here = climb(pass, prior, &points[0], &points[1]);
    else
        evaluate(pass, prior, here);

    Point *there = &points[here == &points[0]];
    double way[MAX_WIDTH], z[MAX_WIDTH];
    for (int i = 0; i < width; i++)
        way[i] = here->pull[i] + random_normal(random);
    step_from(here, way, width, there->parameters);
    evaluate(pass, prior, there);
    const Point *chosen = accepts(here, there, width, random) ? there : here;

    memcpy(parameters, chosen->parameters, width * sizeof(double));
    draw_player_loadings(pass->draw, parameters, z);
    pass->kernels->spread(pass->octets, chosen->fits, pass->octet_count, pass->sums,
                          1 + pass->draw->factors, z);
    pass->loss -= chosen->log_likelihood;
}

static void begin(Pass *pass)
{
    pass->sums = columns_new(evidence_size(pass->draw), pass->draw->count);
}

/* Here the evidence's vector is the gradient at the version's present parameters. */
static void collect(const Pass *pass, double *evidence)
{
    const int size = evidence_size(pass->draw);
    for (uint32_t v = 0; v < pass->draw->count; v++)
        for (int i = 0; i < size; i++)
            *evidence++ += pass->sums.values[i * pass->sums.stride + v];
}

static double finish(Draw *draw, const VersionTotals *totals, double loss, Random *random)
{
    (void)random;
    double attempts = 0;
    for (uint32_t v = 0; v < draw->count; v++)
        attempts += totals[v].attempts;
    return loss / fmax(attempts, 1);
}

static void sample_version(const Draw *draw, uint32_t version, const double *evidence,
                           Belief *prior, Random *random, double *parameters)
{
    (void)version;
    const int width = 1 + draw->factors;
    double step[MAX_WIDTH];
    vector_add(prior->matrix, 1, evidence, TRIANGLE(width));
    vector_add(prior->vector, 1, evidence + TRIANGLE(width), width);
    triangle_add_product(prior->vector, evidence, parameters, width);
    belief_draw(prior, width, random, step);
    vector_add(step, -1, parameters, width);
    /* The root mean square of the change in the scores of the version's players. */
    const double length = sqrt(triangle_quadratic(evidence, step, width) / evidence[0]);
    vector_add(parameters, length > LONGEST_STEP ? LONGEST_STEP / length : 1, step, width);
}

const Likelihood likelihood_logit = {
    .log_odds = true,
    .start = first_guess,
    .prepare = prepare,
    .infer = infer,
    .sample = sample,
    .begin = begin,
    .collect = collect,
    .finish = finish,
    .sample_version = sample_version,
};
