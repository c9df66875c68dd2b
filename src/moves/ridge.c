/* With A = X'X + penalty I and the leverage h = x' A^-1 x, leaving a row out turns its residual e
 * into e / (1 - h): Hastie, Tibshirani and Friedman, "The Elements of Statistical Learning",
 * section 7.10. The intercept has no penalty. */
#include "moves/ridge.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>

#include "base/memory.h"
#include "base/stats.h"

/* In rows, since every column has variance 1. The last leaves little but the intercept. */
static const double PENALTIES[] = {0.03, 0.3, 1, 3, 10, 30, 100, 1000};

typedef struct {
    const FeatureBlock *x;
    const double *y;
    gsl_matrix *products, *factor; /* X'X, and the Cholesky factor of A */
    gsl_vector *moments, *weights; /* X'y, and A^-1 X'y */
    gsl_vector *row;
} Ridge;

static void load_row(Ridge *ridge, uint32_t row)
{
    for (int column = 0; column < ridge->x->width; column++)
        gsl_vector_set(ridge->row, column, features_row(ridge->x, row)[column]);
    gsl_vector_set(ridge->row, ridge->x->width, 1);
}

static bool solve(Ridge *ridge, double penalty)
{
    gsl_matrix_memcpy(ridge->factor, ridge->products);
    for (int column = 0; column < ridge->x->width; column++)
        *gsl_matrix_ptr(ridge->factor, column, column) += penalty;
    return !gsl_linalg_cholesky_decomp1(ridge->factor) &&
           !gsl_linalg_cholesky_solve(ridge->factor, ridge->moments, ridge->weights);
}

/* Its variance is in units of the residuals'. */
static Regressed predict_row(Ridge *ridge, uint32_t row)
{
    double fitted, leverage;
    load_row(ridge, row);
    gsl_blas_ddot(ridge->row, ridge->weights, &fitted);
    gsl_blas_dtrsv(CblasLower, CblasNoTrans, CblasNonUnit, ridge->factor, ridge->row);
    gsl_blas_ddot(ridge->row, ridge->row, &leverage);
    const double y = ridge->y[row];
    if (isnan(y))
        return (Regressed){fitted, 1 + leverage};
    return (Regressed){y - (y - fitted) / (1 - leverage), 1 / (1 - leverage)};
}

typedef struct {
    double squares, scaled; /* of the left-out residuals; the second over their own variances */
} Residuals;

static Residuals leave_each_out(Ridge *ridge)
{
    Residuals sums = {0};
    for (uint32_t row = 0; row < ridge->x->row_count; row++) {
        if (isnan(ridge->y[row]))
            continue;
        const Regressed prediction = predict_row(ridge, row);
        const double residual = ridge->y[row] - prediction.mean;
        sums.squares += residual * residual;
        sums.scaled += residual * residual / prediction.variance;
    }
    return sums;
}

/* Returns the number of rows that teach. */
static uint32_t sum_rows(Ridge *ridge)
{
    uint32_t count = 0;
    for (uint32_t row = 0; row < ridge->x->row_count; row++) {
        if (isnan(ridge->y[row]))
            continue;
        load_row(ridge, row);
        gsl_blas_dsyr(CblasLower, 1, ridge->row, ridge->products);
        gsl_blas_daxpy(ridge->y[row], ridge->row, ridge->moments);
        count++;
    }
    return count;
}

void ridge_predict(const FeatureBlock *x, const double *y, Regressed *predictions)
{
    const size_t size = (size_t)x->width + 1;
    Ridge ridge = {x,
                   y,
                   gsl_matrix_calloc(size, size),
                   gsl_matrix_alloc(size, size),
                   gsl_vector_calloc(size),
                   gsl_vector_alloc(size),
                   gsl_vector_alloc(size)};
    const uint32_t count = sum_rows(&ridge);
    Residuals best = {INFINITY, NAN};
    double penalty = NAN;
    for (size_t i = 0; count >= RIDGE_LEAST_ROWS && i < COUNT_OF(PENALTIES); i++) {
        const Residuals residuals = solve(&ridge, PENALTIES[i]) ? leave_each_out(&ridge) : best;
        if (residuals.squares < best.squares) {
            best = residuals;
            penalty = PENALTIES[i];
        }
    }
    const bool solved = !isnan(penalty) && solve(&ridge, penalty);
    for (uint32_t row = 0; row < x->row_count; row++) {
        predictions[row] = solved ? predict_row(&ridge, row) : (Regressed){NAN, NAN};
        predictions[row].variance *= best.scaled / count;
    }
    gsl_matrix_free(ridge.products);
    gsl_matrix_free(ridge.factor);
    gsl_vector_free(ridge.moments);
    gsl_vector_free(ridge.weights);
    gsl_vector_free(ridge.row);
}
