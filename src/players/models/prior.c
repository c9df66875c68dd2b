#include "players/models/prior.h"

#include <string.h>

#include "base/memory.h"

/* What is assumed before any member is seen, each with the weight of about one member. Attempts and
 * log odds both vary by about 1, so one scale serves. */
static const double PRIOR_SCATTER = 1;
static const double INTERCEPT_RIDGE = 0.1;
static const double ENDLESS_RIDGE = 1e30;

/* With precision L L' and vector b: inverse(L') (inverse(L) b + noise). */
void belief_draw(Belief *belief, int width, Random *random, double *parameters)
{
    triangle_factor(belief->matrix, width);
    triangle_forward(belief->matrix, belief->vector, width);
    for (int i = 0; i < width; i++)
        parameters[i] = belief->vector[i] + random_normal(random);
    triangle_backward(belief->matrix, parameters, width);
}

Prior prior_new(int width, int inputs)
{
    const Prior prior = {width, inputs, NEW(double, (1 + inputs) * width),
                         NEW(double, TRIANGLE(width))};
    for (int i = 0; i < width; i++)
        prior.precision[TRIANGLE(i) + i] = 1;
    return prior;
}

Prior prior_copy(const Prior *prior)
{
    return (Prior){prior->width, prior->inputs,
                   COPY(double, prior->coefficients, (1 + prior->inputs) * prior->width),
                   COPY(double, prior->precision, TRIANGLE(prior->width))};
}

void prior_free(Prior *prior)
{
    free(prior->coefficients);
    free(prior->precision);
}

void prior_mean(const Prior *prior, const float *row, double *mean)
{
    for (int i = 0; i < prior->width; i++) {
        double sum = prior->coefficients[i];
        for (int j = 0; row && j < prior->inputs; j++)
            sum += row[j] * prior->coefficients[(1 + j) * prior->width + i];
        mean[i] = sum;
    }
}

void prior_belief(const Prior *prior, const float *row, Belief *belief)
{
    double mean[MAX_WIDTH];
    prior_mean(prior, row, mean);
    memcpy(belief->matrix, prior->precision, TRIANGLE(prior->width) * sizeof(double));
    memset(belief->vector, 0, prior->width * sizeof(double));
    triangle_add_product(belief->vector, prior->precision, mean, prior->width);
}

Members members_new(const FeatureBlock *block)
{
    const int inputs = block ? block->width : 0, size = TRIANGLE(1 + inputs);
    return (Members){inputs ? block : NULL, inputs, 0, NEW(double, size), NEW(double, size)};
}

const float *members_row(const Members *members, uint32_t index)
{
    return members->block ? features_row(members->block, index) : NULL;
}

static void members_inputs(const Members *members, uint32_t index, double *x)
{
    x[0] = 1;
    for (int j = 0; j < members->inputs; j++)
        x[1 + j] = features_row(members->block, index)[j];
}

void members_add(Members *members, uint32_t index)
{
    double x[1 + FEATURES_LIMIT] = {0};
    members_inputs(members, index, x);
    triangle_add_outer(members->gram, 1, x, 1 + members->inputs);
    members->count++;
}

/* A ridge equal to the number of standardised features expects them to explain half the variance.
 */
void members_close(Members *members, uint64_t ignored)
{
    _Static_assert(FEATURES_LIMIT <= 64, "a bit for each column");
    const int inputs = members->inputs;
    memcpy(members->factor, members->gram, TRIANGLE(1 + inputs) * sizeof(double));
    members->factor[0] += INTERCEPT_RIDGE;
    for (int j = 1; j <= inputs; j++)
        members->factor[TRIANGLE(j) + j] += ignored >> (j - 1) & 1 ? ENDLESS_RIDGE : inputs;
    triangle_factor(members->factor, 1 + inputs);
}

uint64_t members_mean_bit(const Features *features)
{
    return features && features->mean_column >= 0 ? UINT64_C(1) << features->mean_column : 0;
}

double members_leverage(const Members *members, uint32_t index)
{
    double x[1 + FEATURES_LIMIT] = {0};
    members_inputs(members, index, x);
    triangle_forward(members->factor, x, 1 + members->inputs);
    return vector_dot(x, x, 1 + members->inputs);
}

void members_free(Members *members)
{
    free(members->gram);
    free(members->factor);
}

/* Y'Y as a triangle, then X'Y in the shape of the coefficients. */
int prior_sum_count(const Prior *prior)
{
    return TRIANGLE(prior->width) + (1 + prior->inputs) * prior->width;
}

void prior_observe(const Prior *prior, const float *row, const double *parameters, double *sums)
{
    const int width = prior->width;
    double *products = sums + TRIANGLE(width);
    triangle_add_outer(sums, 1, parameters, width);
    vector_add(products, 1, parameters, width);
    for (int j = 0; row && j < prior->inputs; j++)
        vector_add(products + (1 + j) * width, row[j], parameters, width);
}

/* Applies one of the triangular solutions to each column of the coefficients. */
static void solve_columns(Prior *prior, const double *factor,
                          void (*solve)(const double *l, double *x, int n))
{
    for (int i = 0; i < prior->width; i++) {
        double column[1 + FEATURES_LIMIT] = {0};
        for (int j = 0; j <= prior->inputs; j++)
            column[j] = prior->coefficients[j * prior->width + i];
        solve(factor, column, 1 + prior->inputs);
        for (int j = 0; j <= prior->inputs; j++)
            prior->coefficients[j * prior->width + i] = column[j];
    }
}

/* Wishart, by Bartlett's decomposition; or its mean. `scatter` is factored. */
static void draw_precision(Prior *prior, const double *scatter, double freedom, Random *random)
{
    const int width = prior->width;
    memset(prior->precision, 0, TRIANGLE(width) * sizeof(double));
    for (int i = 0; i < width; i++) {
        double column[MAX_WIDTH] = {0};
        column[i] = sqrt(random ? 2 * random_gamma(random, (freedom - i) / 2) : freedom);
        for (int j = i + 1; random && j < width; j++)
            column[j] = random_normal(random);
        triangle_backward(scatter, column, width);
        triangle_add_outer(prior->precision, 1, column, width);
    }
}

static void disturb_coefficients(Prior *prior, Random *random)
{
    const int width = prior->width;
    double factor[TRIANGLE(MAX_WIDTH)];
    memcpy(factor, prior->precision, TRIANGLE(width) * sizeof(double));
    triangle_factor(factor, width);
    for (int j = 0; j <= prior->inputs; j++) {
        double noise[MAX_WIDTH];
        for (int i = 0; i < width; i++)
            noise[i] = random_normal(random);
        triangle_backward(factor, noise, width);
        vector_add(prior->coefficients + j * width, 1, noise, width);
    }
}

/* With X'X = G G' and U = inverse(G) X'Y, the residual scatter is Y'Y - U'U, and the coefficients
 * are inverse(G') (U + noise). */
void prior_update(Prior *prior, const Members *members, const double *sums, Random *random)
{
    const int width = prior->width;
    double scatter[TRIANGLE(MAX_WIDTH)];
    memcpy(scatter, sums, TRIANGLE(width) * sizeof(double));
    memcpy(prior->coefficients, sums + TRIANGLE(width),
           (1 + prior->inputs) * width * sizeof(double));
    solve_columns(prior, members->factor, triangle_forward);
    for (int j = 0; j <= prior->inputs; j++)
        triangle_add_outer(scatter, -1, prior->coefficients + j * width, width);
    for (int i = 0; i < width; i++)
        scatter[TRIANGLE(i) + i] += PRIOR_SCATTER;
    triangle_factor(scatter, width);
    /* The extra degrees of freedom keep the covariance's mean finite. */
    draw_precision(prior, scatter, members->count + (random ? width + 1 : 0), random);
    if (random)
        disturb_coefficients(prior, random);
    solve_columns(prior, members->factor, triangle_backward);
}
