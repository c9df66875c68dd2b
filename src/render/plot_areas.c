#include "render/plot_areas.h"

uint32_t areas_glyph(Grid grid, const Series *series)
{
    return grid.coloured ? GLYPH_BLOCK : series->mark;
}

/* Takes the cells whose middles lie between two heights, and always the one at their middle. */
static void fill_band(const Plot *plot, int x, double low, double high)
{
    const double middle = (low + high) / 2;
    if (!isfinite(middle))
        return;
    const int bottom = plot_row_at(plot, fmin(low + 0.499, middle));
    for (int y = plot_row_at(plot, fmax(high - 0.499, middle)); y <= bottom; y++)
        grid_put_on(plot->grid, x, y, plot->grid.coloured ? ' ' : GLYPH_LIGHT, STYLE_BAND,
                    STYLE_BAND);
}

/* A box is centred on the column of its mark, and where there is room, stands clear of the next. */
void areas_draw_boxes(const Plot *plot, const Series *series)
{
    enum { MOST_REACH = 2 };
    const double columns = plot->chart->x_step * plot->grid.width / (plot->x.high - plot->x.low);
    const int reach = (int)CLAMP(floor(columns / 2 - 0.99), 0, MOST_REACH);
    for (size_t i = 0; i < series->count; i++) {
        const int middle = plot_column(plot, series_x(series, i));
        if (middle < 0 || middle >= plot->grid.width)
            continue;
        for (int x = middle - reach; x <= middle + reach; x++)
            fill_band(plot, x, plot_height(plot, series->low[i]),
                      plot_height(plot, series->high[i]));
    }
}

void areas_draw_band(const Plot *plot, const Series *series)
{
    Sample *low = plot_sample(plot, series, series->low);
    Sample *high = plot_sample(plot, series, series->high);
    for (int x = 0; x < plot->grid.width; x++)
        fill_band(plot, x, low[x].height, high[x].height);
    free(low);
    free(high);
}

/* The cell at a bar's end, which is filled to so many eighths; 0 if it stays blank. */
static uint32_t bar_tip(Grid grid, uint32_t mark, bool up, int eighths, bool only_cell)
{
    const bool fine = mark == GLYPH_BLOCK && !(grid.ascii && grid.coloured);
    if (fine && up && eighths > 0)
        return GLYPH_EIGHTH + eighths - 1;
    if (eighths >= 4)
        return fine && eighths < 6 ? GLYPH_TOP_HALF : mark;
    return !only_cell ? 0 : up ? GLYPH_EIGHTH : GLYPH_TOP_HALF;
}

/* Whether bars reach down to the x axis, through the upper half of its line. */
static bool has_feet(const Plot *plot)
{
    return plot->grid.coloured && !plot->grid.ascii && fabs(plot_height(plot, 0) + 0.5) < 0.01;
}

/* A bar starts in the row next to the line of zero. */
static void draw_bar(const Plot *plot, const Series *series, int x, double zero, double height)
{
    const bool up = height > zero;
    const uint32_t mark = areas_glyph(plot->grid, series);
    const int base = plot_row_at(plot, zero);
    const double length = MIN(fabs(height - zero) - 0.5, plot->grid.height + 1);
    for (int i = 0; i == 0 || i < length; i++) {
        const int eighths = (int)lround(8 * CLAMP(length - i, 0, 1));
        const uint32_t code = bar_tip(plot->grid, mark, up, eighths, i == 0 && !has_feet(plot));
        const int y = up ? base - 1 - i : base + 1 + i;
        if (code == mark)
            plot_put_bar(plot, x, y, code, series->style);
        else if (code) /* before a taller bar, it must leave no gap in that */
            grid_put_on(plot->grid, x, y, code, series->style, grid_at(plot->grid, x, y).ground);
    }
}

void areas_draw_bars(const Plot *plot, const Series *series)
{
    Sample *samples = plot_sample(plot, series, series->y);
    const double zero = fmax(plot_height(plot, 0), -0.5);
    for (int x = 0; x < plot->grid.width; x++) {
        plot_put_behind(plot, x, plot_row_at(plot, zero), GLYPH_ACROSS, STYLE_FRAME);
        const double height = series->peaks ? samples[x].highest : samples[x].height;
        if (fabs(height - zero) > 0.01)
            draw_bar(plot, series, x, zero, height);
    }
    free(samples);
}

/* A bar too short for even its foot only colours the axis. */
void areas_draw_feet(const Plot *plot, const Series *series, Grid axis)
{
    if (!has_feet(plot))
        return;
    Sample *samples = plot_sample(plot, series, series->y);
    for (int x = 0; x < plot->grid.width; x++) {
        const double rows = 0.5 + (series->peaks ? samples[x].highest : samples[x].height);
        if (rows >= 0.25) /* as a cut-out, since many fonts leave a seam above a top half */
            grid_put_on(axis, x, 0, GLYPH_LOW_HALF, STYLE_SELECTED, series->style);
        else if (rows > 0.01 && grid_at(axis, x, 0).ground == STYLE_PLAIN)
            grid_restyle(grid_part(axis, x, 0, 1, 1), series->style);
    }
    free(samples);
}

void areas_draw_rows(const Plot *plot, const Series *series)
{
    const double width = plot->grid.width;
    const double zero = CLAMP(fmax(scale_place(&plot->x, 0), 0), 0, 1) * width;
    for (size_t i = 0; i < series->count; i++) {
        const double place = scale_place(&plot->x, series_x(series, i));
        if (isnan(place))
            continue;
        const double tip = CLAMP(place, 0, 1) * width, end = MAX(tip, zero);
        for (int x = (int)lround(MIN(tip, zero)); x < end; x++) {
            const int eighths = (int)ceil(8 * MIN(end - x, 1));
            grid_put(plot->grid, x, plot_row(plot, (double)i), GLYPH_BLOCK + 8 - eighths,
                     series->style);
        }
    }
}

static bool labels_fit(const Plot *plot, const Series *series, double top)
{
    int widest = 0;
    for (size_t i = 0; i < series->count; i++)
        if (isfinite(series->z[i]))
            widest =
                MAX(widest, grid_measure(plot->grid, heat_label(series, series->z[i], top).text));
    return widest + 1 <= plot->grid.width / scale_tiles(plot->chart);
}

/* Where all have room for it, each tile also carries its value. */
void areas_draw_heat(const Plot *plot, const Series *series)
{
    const double top = heat_top(series), half = plot->chart->y_step * 0.499;
    const bool labelled = labels_fit(plot, series, top);
    for (size_t i = 0; i < series->count; i++) {
        const double y = series->y[i], z = series->z[i];
        if (!isfinite(y + z))
            continue;
        int first, end;
        plot_bar_columns(plot, series_x(series, i), &first, &end);
        const int upper = plot_row(plot, y + half), lower = plot_row(plot, y - half);
        const Grid tile = grid_part(plot->grid, first, upper, end - first, lower - upper + 1);
        const Style style = z < 0 ? STYLE_BAD : series->style;
        const int shade = (int)ceil(fabs(z) / top * PLOT_SHADES) - 1;
        grid_fill(tile, z == 0 ? ' ' : plot_shade(shade), style);
        const Label label = heat_label(series, z, top);
        if (labelled)
            grid_text_right(tile, plot_row(plot, y) - MAX(upper, 0), STYLE_PLAIN, label.text);
    }
}
