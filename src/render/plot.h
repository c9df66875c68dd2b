/* The inside of a chart on a grid: where its values fall, and how one layer lies on another. */
#ifndef RENDER_PLOT_H
#define RENDER_PLOT_H

#include "render/scale.h"

typedef struct {
    const Chart *chart;
    Grid grid;   /* at least one cell */
    Scale x, y;  /* their ends are the grid's outer edges */
    int columns; /* for series_is_shown: settled before the legend, and so before the grid */
} Plot;

/* Of a cell: a value on the border of two falls in the second, however it was rounded. */
#define PLOT_SLACK 1e-9

/* The cell that holds a value; -1 or one past the end if it lies outside, and -1 for NaN. */
int plot_column(const Plot *plot, double x);
int plot_row(const Plot *plot, double y);

/* A height is in rows above the bottom edge. */
double plot_height(const Plot *plot, double y);
int plot_row_at(const Plot *plot, double height);

/* The columns of the bar or tile at x: at least the one that holds x. */
void plot_bar_columns(const Plot *plot, double x, int *first, int *end);

/* What a column shows of a series, as heights: the mean of the points in it, or else what lies
 * between the points on either side. */
typedef struct {
    double height, lowest, highest;
    int points;
} Sample;

/* One for each column, for the caller to free. It reads only the size of the plot's grid. */
Sample *plot_sample(const Plot *plot, const Series *series, const double *values);

enum { PLOT_SHADES = 4 };

/* From light to full. */
uint32_t plot_shade(int shade);

/* A cell that a bar fills, on which a line or a mark can lie. */
void plot_put_bar(const Plot *plot, int x, int y, uint32_t code, Style style);
bool plot_is_bar(const Plot *plot, int x, int y);

/* Each keeps the colour of the bar or band beneath. The second hides no data. */
void plot_put(const Plot *plot, int x, int y, uint32_t code, Style style);
void plot_put_behind(const Plot *plot, int x, int y, uint32_t code, Style style);

#endif
