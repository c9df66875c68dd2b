#include "render/plot_points.h"

void points_draw_whiskers(const Plot *plot, const Series *series)
{
    for (size_t i = 0; i < series->count; i++) {
        const int x = plot_column(plot, series_x(series, i));
        const int top = plot_row(plot, series->high[i]), bottom = plot_row(plot, series->low[i]);
        for (int y = top; y <= bottom && isfinite(series->low[i] + series->high[i]); y++)
            plot_put_behind(plot, x, y, GLYPH_UPRIGHT, series->style);
    }
}

bool points_are_crowd(const Plot *plot, const Series *series)
{
    const size_t cells = (size_t)plot->grid.width * plot->grid.height;
    const Chart *chart = plot->chart;
    for (const Series *other = chart->series; other < chart->series + chart->series_count; other++)
        if (other != series && other->kind == SERIES_POINTS && other->count > series->count / 8)
            return false;
    return series->kind == SERIES_POINTS && series->mark != GLYPH_BULLET && !series->peaks &&
           series_in_range(chart, series) > cells;
}

/* plot_column and plot_row without their divisions, since there may be a million points. */
static void count_points(const Plot *plot, const Series *series, uint32_t *counts)
{
    const int width = plot->grid.width, height = plot->grid.height;
    const Scale across = plot->x, up = plot->y;
    const double x_cells = width / (across.high - across.low),
                 y_cells = height / (up.high - up.low);
    for (size_t i = 0; i < series->count; i++) {
        const double x = (axis_units(across.axis, series_x(series, i)) - across.low) * x_cells;
        const double y = (axis_units(up.axis, series->y[i]) - up.low) * y_cells;
        if (x >= 0 && x < width + PLOT_SLACK && y >= 0 && y < height + PLOT_SLACK)
            counts[(height - 1 - MIN((int)(y + PLOT_SLACK), height - 1)) * width +
                   MIN((int)(x + PLOT_SLACK), width - 1)]++;
    }
}

/* Shades follow the square root of the count, which keeps both the core and the fringe legible. */
void points_draw(const Plot *plot, const Series *series)
{
    const int width = plot->grid.width, height = plot->grid.height;
    uint32_t *counts = NEW(uint32_t, (size_t)width * height), most = 0;
    count_points(plot, series, counts);
    for (int cell = 0; cell < width * height; cell++)
        most = MAX(most, counts[cell]);
    const bool crowd = points_are_crowd(plot, series);
    for (int cell = 0; cell < width * height; cell++) {
        if (counts[cell] == 0)
            continue;
        const int shade = (int)floor(sqrt((counts[cell] - 1.0) / most) * (PLOT_SHADES + 0.5) - 0.4);
        const uint32_t code = !crowd ? series->mark : shade < 0 ? GLYPH_DOT : plot_shade(shade);
        const int x = cell % width, y = cell / width;
        const bool cuts_band = code == GLYPH_DISC && grid_at(plot->grid, x, y).ground == STYLE_BAND;
        plot_put(plot, x, y, cuts_band ? GLYPH_BULLET : code, series->style);
    }
    free(counts);
}
