/* The inside of a chart on a grid: its series, rules and cursor. chart_draw.c frames it. */
#ifndef RENDER_PLOT_H
#define RENDER_PLOT_H

#include "render/scale.h"

typedef struct {
    const Chart *chart;
    Grid grid;   /* at least one cell */
    Scale x, y;  /* their ends are the grid's outer edges */
    int columns; /* for series_is_shown: settled before the legend, and so before the grid */
} Plot;

enum { PLOT_SHADES = 4 };

/* The cell that holds a value; -1 or one past the end if it lies outside, and -1 for NaN. */
int plot_column(const Plot *plot, double x);
int plot_row(const Plot *plot, double y);

/* From light to full. */
uint32_t plot_shade(int shade);

/* Whether a series of points is drawn as shades of density instead of marks. */
bool plot_is_crowd(const Plot *plot, const Series *series);

uint32_t rule_glyph(const Rule *rule);
void plot_draw(const Plot *plot);

#endif
