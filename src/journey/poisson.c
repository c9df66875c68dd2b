/* Penalised quasi-likelihood: Breslow and Clayton, "Approximate Inference in Generalized Linear
 * Mixed Models". Each step is a weighted least-squares fit to
 *
 *     y = log_rate + (count - mean) / mean,   with variance 1 / mean + row_variance,
 *
 * from which a group's effect drops out by the Sherman-Morrison formula. */
#include "journey/poisson.h"

#include <gsl/gsl_linalg.h>
#include <string.h>

#include "base/stats.h"

enum { STEPS = 10 };

/* With few levels the scatter is taken to be about this, on the evidence of PRIOR_GROUPS more. */
static const double USUAL_GROUP_VARIANCE = 0.25 * 0.25, USUAL_ROW_VARIANCE = 0.05 * 0.05;
static const double PRIOR_GROUPS = 2;

/* An effect counts as lying at most so many standard deviations out: beyond that, its variance
 * grows instead. A broken level then keeps its own rate, and neither tilts the line nor hides
 * others. */
static const double FURTHEST = 2.5;

typedef struct {
    double y, weight;
} Working;

/* The squares of some effects, and the degrees of freedom that they took. */
typedef struct {
    double squares, freedom;
} Scatter;

static double group_variance(const PoissonFit *fit, const PoissonRow *row)
{
    return fit->group_variance * (1 + row->group_excess);
}

static double row_variance(const PoissonFit *fit, const PoissonRow *row)
{
    return fit->row_variance * (1 + row->row_excess);
}

/* Adds an effect to the scatter, and returns its excess. */
static double add_effect(Scatter *scatter, double effect, double freedom, double usual_variance)
{
    const double excess = fmax(effect * effect / (FURTHEST * FURTHEST * usual_variance) - 1, 0);
    scatter->squares += effect * effect / (1 + excess);
    scatter->freedom += freedom;
    return excess;
}

static Working working(const PoissonFit *fit, const PoissonRow *row)
{
    if (!(row->exposure > 0))
        return (Working){0, 0};
    const double mean = row->exposure * exp(row->log_rate);
    return (Working){row->log_rate + row->count / mean - 1,
                     mean / (1 + mean * row_variance(fit, row))};
}

static size_t group_size(const PoissonRow *rows, size_t count)
{
    size_t size = 1;
    while (size < count && rows[size].group == rows[0].group)
        size++;
    return size;
}

/* Adds weight * x x' to the lower triangle, which is all that GSL reads, and weight * x y. */
static void add_outer(PoissonFit *fit, const double *x, double y, double weight)
{
    for (int i = 0; i < fit->size; i++) {
        if (x[i] == 0)
            continue;
        fit->coefficients[i] += weight * x[i] * y;
        for (int j = 0; j <= i; j++)
            fit->covariance[i][j] += weight * x[i] * x[j];
    }
}

static void add_group(PoissonFit *fit, const PoissonRow *rows, size_t count)
{
    double x[POISSON_TERMS] = {0}, y = 0, weight = 0;
    for (const PoissonRow *row = rows; row < rows + count; row++) {
        const Working own = working(fit, row);
        add_outer(fit, row->terms, own.y, own.weight);
        for (int i = 0; i < fit->size; i++)
            x[i] += own.weight * row->terms[i];
        y += own.weight * own.y;
        weight += own.weight;
    }
    add_outer(fit, x, y, -1 / (1 / group_variance(fit, rows) + weight));
}

/* The priors keep the system positive definite. */
static void fit_line(PoissonFit *fit, const PoissonRow *rows, size_t count)
{
    memset(fit->covariance, 0, sizeof fit->covariance);
    for (int i = 0; i < fit->size; i++) {
        fit->covariance[i][i] = 1 / (fit->prior_deviation[i] * fit->prior_deviation[i]);
        fit->coefficients[i] = fit->prior_mean[i] * fit->covariance[i][i];
    }
    for (size_t first = 0, size; first < count; first += size)
        add_group(fit, rows + first, size = group_size(rows + first, count - first));
    gsl_matrix_view system =
        gsl_matrix_view_array_with_tda(*fit->covariance, fit->size, fit->size, POISSON_TERMS);
    gsl_vector_view coefficients = gsl_vector_view_array(fit->coefficients, fit->size);
    gsl_linalg_cholesky_decomp1(&system.matrix);
    gsl_linalg_cholesky_svx(&system.matrix, &coefficients.vector);
    gsl_linalg_cholesky_invert(&system.matrix);
}

static void fit_effects(const PoissonFit *fit, PoissonRow *rows, size_t count, Scatter *of_groups,
                        Scatter *of_rows)
{
    double weight = 0, residual = 0;
    for (PoissonRow *row = rows; row < rows + count; row++) {
        const Working own = working(fit, row);
        row->line = 0;
        for (int i = 0; i < fit->size; i++)
            row->line += fit->coefficients[i] * row->terms[i];
        weight += own.weight;
        residual += own.weight * (own.y - row->line);
    }
    const double variance = 1 / (1 / group_variance(fit, rows) + weight);
    const double shared = variance * residual;
    const double excess = add_effect(of_groups, shared, variance * weight, fit->group_variance);
    for (PoissonRow *row = rows; row < rows + count; row++) {
        const Working own = working(fit, row);
        const double trust = row_variance(fit, row) * own.weight;
        const double effect = trust * (own.y - row->line - shared);
        row->log_rate = row->line + shared + effect;
        row->variance = (1 - trust) * (row_variance(fit, row) + (1 - trust) * variance);
        row->group_excess = excess;
        row->row_excess =
            add_effect(of_rows, effect, trust * (1 - variance * own.weight), fit->row_variance);
    }
}

static double scatter_variance(Scatter scatter, double usual)
{
    return (scatter.squares + PRIOR_GROUPS * usual) / (scatter.freedom + PRIOR_GROUPS);
}

void poisson_fit(PoissonFit *fit, PoissonRow *rows, size_t count)
{
    fit->group_variance = USUAL_GROUP_VARIANCE;
    fit->row_variance = USUAL_ROW_VARIANCE;
    for (PoissonRow *row = rows; row < rows + count; row++) {
        row->log_rate = row->exposure > 0 ? log((row->count + 0.1) / row->exposure) : 0;
        row->group_excess = row->row_excess = 0;
    }
    for (int step = 0; step < STEPS; step++) {
        Scatter of_groups = {0}, of_rows = {0};
        fit_line(fit, rows, count);
        for (size_t first = 0, size; first < count; first += size)
            fit_effects(fit, rows + first, size = group_size(rows + first, count - first),
                        &of_groups, &of_rows);
        fit->group_variance = scatter_variance(of_groups, USUAL_GROUP_VARIANCE);
        fit->row_variance = scatter_variance(of_rows, USUAL_ROW_VARIANCE);
    }
}
