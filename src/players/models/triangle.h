/* Small symmetric matrices, packed as the rows of their lower triangle. These run once for each
 * player in each sweep, mostly on 3 by 3, where a call into GSL would cost more than the sums. */
#ifndef PLAYERS_MODELS_TRIANGLE_H
#define PLAYERS_MODELS_TRIANGLE_H

#include <math.h>

/* The elements of an n by n matrix; also where its row n would begin. */
#define TRIANGLE(n) ((n) * ((n) + 1) / 2)

static inline double vector_dot(const double *x, const double *y, int n)
{
    double sum = 0;
    for (int i = 0; i < n; i++)
        sum += x[i] * y[i];
    return sum;
}

/* y += scale x */
static inline void vector_add(double *y, double scale, const double *x, int n)
{
    for (int i = 0; i < n; i++)
        y[i] += scale * x[i];
}

/* A += scale x x' */
static inline void triangle_add_outer(double *a, double scale, const double *x, int n)
{
    for (int i = 0; i < n; a += ++i)
        vector_add(a, scale * x[i], x, i + 1);
}

/* y += A x */
static inline void triangle_add_product(double *y, const double *a, const double *x, int n)
{
    for (int i = 0; i < n; a += ++i) {
        y[i] += vector_dot(a, x, i + 1);
        vector_add(y, x[i], a, i);
    }
}

/* x' A x */
static inline double triangle_quadratic(const double *a, const double *x, int n)
{
    double sum = 0;
    for (int i = 0; i < n; a += ++i)
        sum += x[i] * (2 * vector_dot(a, x, i) + a[i] * x[i]);
    return sum;
}

/* x = inverse(L) x, for an L from triangle_factor. */
static inline void triangle_forward(const double *l, double *x, int n)
{
    for (int i = 0; i < n; l += ++i)
        x[i] = (x[i] - vector_dot(l, x, i)) * l[i];
}

/* x = inverse(L') x */
static inline void triangle_backward(const double *l, double *x, int n)
{
    for (int i = n - 1; i >= 0; i--) {
        const double *row = l + TRIANGLE(i);
        x[i] *= row[i];
        vector_add(x, -x[i], row, i);
    }
}

/* Cholesky's A = L L', in place, with the reciprocals of L's diagonal. A must be positive definite;
 * a pivot that rounding has eaten is held at a small share of its element. */
static inline void triangle_factor(double *a, int n)
{
    for (int i = 0; i < n; i++) {
        double *row = a + TRIANGLE(i);
        triangle_forward(a, row, i);
        const double pivot = row[i] - vector_dot(row, row, i), least = 1e-9 * fabs(row[i]);
        row[i] = 1 / sqrt(pivot > least ? pivot : least);
    }
}

/* x = inverse(L L') x */
static inline void triangle_solve(const double *l, double *x, int n)
{
    triangle_forward(l, x, n);
    triangle_backward(l, x, n);
}

#endif
