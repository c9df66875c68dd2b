#include "moves/regression.h"

#include <float.h>
#include <gsl/gsl_blas.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_linalg.h>

#include "base/stats.h"

enum { LOGISTIC_STEPS = 25, SPARE_ROWS = 3 };

/* The ridge's precision. In logits it is a prior of 2.5 for one standard deviation, after Gelman
 * and others, "A Weakly Informative Default Prior Distribution for Logistic and Other Regression
 * Models". Against least squares it is a millionth of a row. */
static const double RIDGES[] = {[REGRESSION_LINEAR] = 1e-6, [REGRESSION_LOGISTIC] = 0.16};

static Line fit_line(const double *x, const double *y, size_t count, bool intercept)
{
    double n = 0, mean_x = 0, mean_y = 0, xx = 0, xy = 0, yy = 0;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(x[i]) || !isfinite(y[i]))
            continue;
        const double dx = x[i] - mean_x, dy = y[i] - mean_y;
        n++;
        mean_x += intercept ? dx / n : 0;
        mean_y += intercept ? dy / n : 0;
        xx += dx * (x[i] - mean_x);
        xy += dx * (y[i] - mean_y);
        yy += dy * (y[i] - mean_y);
    }
    const double slope = n < SPARE_ROWS ? NAN : stats_ratio(xy, xx);
    return (Line){
        .count = (int)n,
        .intercept = mean_y - slope * mean_x,
        .slope = slope,
        .r2 = stats_ratio(slope * xy, yy),
        .spread = sqrt(fabs(yy - slope * xy) / (n - 1 - intercept)),
    };
}

Line regression_line(const double *x, const double *y, size_t count)
{
    return fit_line(x, y, count, true);
}

Line regression_proportion(const double *x, const double *y, size_t count)
{
    return fit_line(x, y, count, false);
}

/* The intercept comes last. */
typedef struct {
    RegressionKind kind;
    gsl_vector *weights, *gradient, *row;
    gsl_matrix *curvature;
    double squares; /* of the residuals */
} Regression;

/* One step of reweighted least squares. It leaves the curvature as its Cholesky factor. */
static bool reweight(Regression *fit, const FeatureBlock *x, const double *y)
{
    const bool logistic = fit->kind == REGRESSION_LOGISTIC;
    gsl_matrix_set_identity(fit->curvature);
    gsl_matrix_scale(fit->curvature, RIDGES[fit->kind]);
    gsl_vector_set_zero(fit->gradient);
    gsl_blas_daxpy(-RIDGES[fit->kind], fit->weights, fit->gradient);
    gsl_vector_set(fit->row, x->width, 1);
    fit->squares = 0;
    for (uint32_t i = 0; i < x->row_count; i++) {
        if (isnan(y[i]))
            continue;
        for (int column = 0; column < x->width; column++)
            gsl_vector_set(fit->row, column, features_row(x, i)[column]);
        double mean;
        gsl_blas_ddot(fit->row, fit->weights, &mean);
        mean = logistic ? stats_logistic(mean) : mean;
        gsl_blas_daxpy(y[i] - mean, fit->row, fit->gradient);
        gsl_blas_dsyr(CblasLower, logistic ? mean * (1 - mean) : 1, fit->row, fit->curvature);
        fit->squares += (y[i] - mean) * (y[i] - mean);
    }
    return !gsl_linalg_cholesky_decomp1(fit->curvature) &&
           !gsl_linalg_cholesky_svx(fit->curvature, fit->gradient) &&
           !gsl_vector_add(fit->weights, fit->gradient);
}

static Coefficient test_coefficient(const Regression *fit, int column, double freedom)
{
    const bool logistic = fit->kind == REGRESSION_LOGISTIC;
    const double estimate = gsl_vector_get(fit->weights, column);
    const double error = sqrt(gsl_matrix_get(fit->curvature, column, column) *
                              (logistic ? 1 : fit->squares / freedom));
    const double z = fabs(estimate) / fmax(error, DBL_EPSILON);
    return (Coefficient){estimate, error,
                         2 * (logistic ? gsl_cdf_ugaussian_Q(z) : gsl_cdf_tdist_Q(z, freedom))};
}

void regression_multiple(RegressionKind kind, const FeatureBlock *x, const double *y,
                         Coefficient *coefficients)
{
    const size_t size = x->width + 1;
    double freedom = -(double)size;
    for (uint32_t i = 0; i < x->row_count; i++)
        freedom += !isnan(y[i]);
    Regression fit = {kind, gsl_vector_calloc(size), gsl_vector_alloc(size), gsl_vector_alloc(size),
                      .curvature = gsl_matrix_alloc(size, size)};
    bool solved = freedom >= SPARE_ROWS && stats_variance(y, x->row_count) > 0;
    /* Least squares is solved by the first step; the second measures its residuals. */
    for (int step = 0; solved && step < (kind == REGRESSION_LINEAR ? 2 : LOGISTIC_STEPS); step++)
        solved = reweight(&fit, x, y);
    solved = solved && !gsl_linalg_cholesky_invert(fit.curvature);
    for (int column = 0; column < x->width; column++)
        coefficients[column] =
            solved ? test_coefficient(&fit, column, freedom) : (Coefficient){NAN, NAN, NAN};
    gsl_vector_free(fit.weights);
    gsl_vector_free(fit.gradient);
    gsl_vector_free(fit.row);
    gsl_matrix_free(fit.curvature);
}
