/* A strip that shows a chart's whole x range, and which part of it the chart is zoomed to. */
#include "render/chart.h"

#include "render/plot.h"

static bool is_points(const Series *series)
{
    return series->kind == SERIES_POINTS && series->y;
}

/* The height of each column's highest point, for the caller to free. */
static double *find_tops(const Plot *plot)
{
    const Chart *chart = plot->chart;
    double *tops = NEW(double, plot->grid.width);
    for (int x = 0; x < plot->grid.width; x++)
        tops[x] = NAN;
    for (const Series *one = chart->series; one < chart->series + chart->series_count; one++) {
        for (size_t i = 0; is_points(one) && i < one->count; i++) {
            const int x = isnan(one->y[i]) ? -1 : plot_column(plot, series_x(one, i));
            if (x >= 0 && x < plot->grid.width)
                tops[x] = fmax(tops[x], plot_height(plot, one->y[i]));
        }
    }
    return tops;
}

static void draw_column(Grid grid, int x, double top, Style style)
{
    int eighths = isnan(top) ? 0 : MAX((int)lround(8 * top), 1);
    if (grid.ascii && eighths > 0) /* it has whole cells, and an underscore */
        eighths = MAX(8 * (int)lround(top), 1);
    for (int y = grid.height - 1; eighths > 0; y--, eighths -= 8)
        grid_put_on(grid, x, y, GLYPH_EIGHTH + MIN(eighths, 8) - 1, style,
                    eighths >= 8 ? style : STYLE_PLAIN);
}

/* The marks that must not be lost stand on a line of their own, above the columns. */
static void draw_marks(const Plot *plot, Grid line)
{
    const Chart *chart = plot->chart;
    for (const Series *one = chart->series; one < chart->series + chart->series_count; one++)
        for (size_t i = 0; is_points(one) && one->peaks && one->zoom == ZOOM_ANY && i < one->count;
             i++)
            if (!isnan(one->y[i]))
                grid_put(line, plot_column(plot, series_x(one, i)), 0, one->mark, one->style);
}

void chart_draw_map(const Chart *chart, Grid grid)
{
    if (grid.height < 2 || grid.width < 3)
        return;
    Chart whole = *chart;
    whole.x.low = whole.x.high = 0;
    Grid inner = grid_inset(grid);
    const Grid marks = grid_cut_top(&inner, 1);
    const Plot plot = {&whole, inner, scale_x(&whole), scale_y(&whole), inner.width};
    const int first = MAX(plot_column(&plot, chart->x.low), 0);
    const int last = MIN(plot_column(&plot, chart->x.high), inner.width - 1);
    double *tops = find_tops(&plot);
    for (int x = 0; x < inner.width; x++)
        draw_column(inner, x, tops[x], x >= first && x <= last ? STYLE_DATA : STYLE_FRAME);
    free(tops);
    draw_marks(&plot, marks);
    grid_fill(grid_part(grid, first, 0, 1, grid.height), GLYPH_UPRIGHT, STYLE_ACCENT);
    grid_fill(grid_part(grid, last + 2, 0, 1, grid.height), GLYPH_UPRIGHT, STYLE_ACCENT);
}
