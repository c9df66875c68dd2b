/* A level and a player are each a vector (w, v1, v2, ...), and the score is bilinear in the two, so
 * each step below does to the levels the inverse of what it does to the players. */
#include "players/explain/factors.h"

#include <float.h>
#include <gsl/gsl_eigen.h>

#include "players/models/triangle.h"

enum { SIDE = 1 + MODEL_MAX_FACTORS };

/* A variance below this is the rounding of single precision, not a difference between players. */
static const double NO_VARIANCE = 1e-10;

typedef struct {
    double at[SIDE][SIDE];
} Square;

/* Weighted means of the parameters, and of their products as a triangle. */
typedef struct {
    double means[SIDE], products[TRIANGLE(SIDE)];
} Moments;

/* The principal axes of the factors, largest first, in the rows from 1 on. */
typedef struct {
    double sizes[SIDE];
    Square ways;
} PrincipalAxes;

typedef struct {
    double intercept, slope;
} Regression;

static void read_row(const FactorTable *table, uint32_t row, int width, double *values)
{
    for (int j = 0; j < width; j++)
        values[j] = factors_column(table, j)[row];
}

/* Levels weigh as their pairs, so that a sum over them is one over the data. */
static double weight_of(const Factors *factors, const FactorTable *table, uint32_t row)
{
    return table == &factors->levels ? table->observed[row] : table->observed[row] > 0;
}

static Moments moments_of(const Factors *factors, const FactorTable *table)
{
    const int width = 1 + factors->factors;
    Moments sums = {0}, moments = {0};
    double total = 0, values[SIDE] = {0};
    for (uint32_t row = 0; row < table->count; row++) {
        const double weight = weight_of(factors, table, row);
        read_row(table, row, width, values);
        vector_add(sums.means, weight, values, width);
        triangle_add_outer(sums.products, weight, values, width);
        total += weight;
    }
    vector_add(moments.means, 1 / fmax(total, 1), sums.means, width);
    vector_add(moments.products, 1 / fmax(total, 1), sums.products, TRIANGLE(width));
    return moments;
}

static PrincipalAxes axes_of(const Moments *moments, int count)
{
    PrincipalAxes axes = {0};
    Square products = {0};
    for (int i = 1; i <= count; i++)
        for (int j = 1; j <= i; j++)
            products.at[i][j] = moments->products[TRIANGLE(i) + j];
    gsl_matrix_view matrix = gsl_matrix_view_array_with_tda(&products.at[1][1], count, count, SIDE);
    gsl_matrix_view ways = gsl_matrix_view_array_with_tda(&axes.ways.at[1][1], count, count, SIDE);
    gsl_vector_view sizes = gsl_vector_view_array(&axes.sizes[1], count);
    gsl_eigen_symmv_workspace *workspace = gsl_eigen_symmv_alloc(count);
    gsl_eigen_symmv(&matrix.matrix, &sizes.vector, &ways.matrix, workspace);
    gsl_eigen_symmv_free(workspace);
    gsl_eigen_symmv_sort(&sizes.vector, &ways.matrix, GSL_EIGEN_SORT_VAL_DESC);
    gsl_matrix_transpose(&ways.matrix);
    return axes;
}

/* Each row's factors become `map` times them. */
static void map_factors(FactorTable *table, const Square *map, int count)
{
#pragma omp parallel for if (table->count > 10000)
    for (uint32_t row = 0; row < table->count; row++) {
        double values[SIDE] = {0};
        read_row(table, row, 1 + count, values);
        for (int f = 1; f <= count; f++)
            factors_column(table, f)[row] = (float)vector_dot(&map->at[f][1], values + 1, count);
    }
}

/* to += by * from, or += by for a NULL `from` */
static void add_column(const FactorTable *table, float *to, double by, const float *from)
{
    for (uint32_t row = 0; row < table->count; row++)
        to[row] = (float)(to[row] + by * (from ? from[row] : 1));
}

/* Takes `by` from one side's factor, and makes it up in the other side's w. */
static void trade(FactorTable *side, FactorTable *other, int factor, double by)
{
    add_column(side, factors_column(side, factor), -by, NULL);
    add_column(other, factors_column(other, 0), by, factors_column(other, factor));
}

/* The weighted least-squares line of y on x; flat for a constant x. */
static Regression regress(const Factors *factors, const FactorTable *table, const float *y,
                          const float *x)
{
    double total = DBL_MIN, sx = 0, sy = 0, sxx = 0, sxy = 0;
    for (uint32_t row = 0; row < table->count; row++) {
        const double weight = weight_of(factors, table, row);
        total += weight;
        sx += weight * x[row];
        sy += weight * y[row];
        sxx += weight * x[row] * x[row];
        sxy += weight * x[row] * y[row];
    }
    const double variance = (sxx - sx * sx / total) / total;
    const double slope = variance > NO_VARIANCE ? (sxy - sx * sy / total) / total / variance : 0;
    return (Regression){(sy - slope * sx) / total, slope};
}

/* Moves a trend over the game from the levels' factor into the players' drift. */
static void trade_trend(Factors *factors, int factor, double slope)
{
    FactorTable *levels = &factors->levels, *players = &factors->players;
    add_column(levels, factors_column(levels, factor), -slope, factors->progress);
    add_column(players, factors->drift, slope, factors_column(players, factor));
}

static void take_trends(Factors *factors)
{
    const FactorTable *levels = &factors->levels;
    for (int f = 1; f <= factors->factors; f++)
        trade_trend(factors, f,
                    regress(factors, levels, factors_column(levels, f), factors->progress).slope);
}

/* That later levels part weak from strong more widely is a fact about levels, not about learning.
 */
static void settle_drift(Factors *factors)
{
    FactorTable *levels = &factors->levels, *players = &factors->players;
    const Regression line =
        regress(factors, players, factors->drift, factors_column(players, factors->factors > 0));
    add_column(players, factors->drift, -line.intercept, NULL);
    add_column(levels, factors_column(levels, 0), line.intercept, factors->progress);
    if (factors->factors)
        trade_trend(factors, 1, -line.slope);
}

static void centre(Factors *factors)
{
    const Moments players = moments_of(factors, &factors->players);
    add_column(&factors->players, factors_column(&factors->players, 0), -players.means[0], NULL);
    add_column(&factors->levels, factors_column(&factors->levels, 0), players.means[0], NULL);
    for (int f = 1; f <= factors->factors; f++)
        trade(&factors->players, &factors->levels, f, players.means[f]);
}

static void whiten(Factors *factors)
{
    const Moments players = moments_of(factors, &factors->players);
    const PrincipalAxes axes = axes_of(&players, factors->factors);
    Square shrink = {0}, stretch = {0};
    for (int f = 1; f <= factors->factors && axes.sizes[f] > NO_VARIANCE; f++) {
        vector_add(shrink.at[f], 1 / sqrt(axes.sizes[f]), axes.ways.at[f], SIDE);
        vector_add(stretch.at[f], sqrt(axes.sizes[f]), axes.ways.at[f], SIDE);
    }
    map_factors(&factors->players, &shrink, factors->factors);
    map_factors(&factors->levels, &stretch, factors->factors);
}

/* With white factors, their covariances with w are the coefficients of w's regression on them. */
static void part_from_w(Factors *factors)
{
    const Moments players = moments_of(factors, &factors->players);
    for (int f = 1; f <= factors->factors; f++)
        trade(&factors->levels, &factors->players, f, -players.products[TRIANGLE(f)]);
}

/* With white factors, each one's variance on a level is the square of the level's own. */
static void rotate(Factors *factors)
{
    const Moments levels = moments_of(factors, &factors->levels);
    const PrincipalAxes axes = axes_of(&levels, factors->factors);
    Square turn = {0};
    for (int f = 1; f <= factors->factors && axes.sizes[f] > NO_VARIANCE; f++) {
        const double effect = vector_dot(axes.ways.at[f], levels.means, SIDE);
        vector_add(turn.at[f], effect < 0 ? -1 : 1, axes.ways.at[f], SIDE);
    }
    map_factors(&factors->players, &turn, factors->factors);
    map_factors(&factors->levels, &turn, factors->factors);
}

static void explain(Factors *factors)
{
    const Moments levels = moments_of(factors, &factors->levels);
    double *shares = factors->explained;
    double total = shares[0] = moments_of(factors, &factors->players).products[0];
    for (int f = 1; f <= factors->factors; f++)
        total += shares[f] = levels.products[TRIANGLE(f) + f];
    for (int j = 0; j <= factors->factors; j++)
        shares[j] = total > NO_VARIANCE ? shares[j] / total : 0;
}

void factors_make_canonical(Factors *factors)
{
    if (factors->drift)
        take_trends(factors);
    centre(factors);
    if (factors->factors) {
        whiten(factors);
        part_from_w(factors);
        rotate(factors);
    }
    if (factors->drift)
        settle_drift(factors);
    explain(factors);
}
