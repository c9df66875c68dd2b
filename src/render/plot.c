#include "render/plot.h"

/* A bar of so many columns gives one up as a gap. */
enum { WIDE_BAR = 4 };

static int cell_of(double place, int cells)
{
    if (place >= 0 && place <= 1)
        return MIN((int)(place * cells + PLOT_SLACK), cells - 1);
    return place > 1 ? cells : -1;
}

int plot_column(const Plot *plot, double x)
{
    return cell_of(scale_place(&plot->x, x), plot->grid.width);
}

int plot_row(const Plot *plot, double y)
{
    return plot->grid.height - 1 - cell_of(scale_place(&plot->y, y), plot->grid.height);
}

double plot_height(const Plot *plot, double y)
{
    return scale_place(&plot->y, y) * plot->grid.height;
}

int plot_row_at(const Plot *plot, double height)
{
    return plot->grid.height - 1 - cell_of(height / plot->grid.height, plot->grid.height);
}

uint32_t plot_shade(int shade)
{
    return shade < PLOT_SHADES - 1 ? GLYPH_LIGHT + MAX(shade, 0) : GLYPH_BLOCK;
}

static void add_point(Sample *sample, double height)
{
    sample->points++;
    sample->height =
        sample->points == 1 ? height : sample->height + (height - sample->height) / sample->points;
    sample->lowest = fmin(sample->lowest, height);
    sample->highest = fmax(sample->highest, height);
}

/* The first and one past the last column whose centres lie between two places. */
static void columns_between(const Plot *plot, double from, double to, int *first, int *end)
{
    const double width = plot->grid.width;
    *first = (int)CLAMP(ceil(from * width - 0.5), 0, width);
    *end = (int)CLAMP(ceil(to * width - 0.5), 0, width);
}

static bool has_wide_bars(const Plot *plot)
{
    return plot->chart->x_step * plot->grid.width / (plot->x.high - plot->x.low) >= WIDE_BAR - 0.01;
}

void plot_bar_columns(const Plot *plot, double x, int *first, int *end)
{
    const double place = scale_place(&plot->x, x);
    const double half = plot->chart->x_step / 2 / (plot->x.high - plot->x.low);
    *first = *end = 0;
    if (!(place + half > 0 && place - half < 1))
        return;
    columns_between(plot, place - half, place + half, first, end);
    if (*first == *end) {
        *first = cell_of(CLAMP(place, 0, 1), plot->grid.width);
        *end = *first + 1;
    }
    *end -= has_wide_bars(plot) && *end - *first > 1;
}

Sample *plot_sample(const Plot *plot, const Series *series, const double *values)
{
    Sample *samples = NEW(Sample, plot->grid.width);
    for (int x = 0; x < plot->grid.width; x++)
        samples[x] = (Sample){NAN, NAN, NAN, 0};
    double last_place = NAN, last_height = NAN;
    for (size_t i = 0; i < series->count; i++) {
        const double at = series_x(series, i), place = scale_place(&plot->x, at);
        const double height = plot_height(plot, values[i]);
        int first = plot_column(plot, at), end = first + 1;
        if (series->kind != SERIES_LINE)
            plot_bar_columns(plot, at, &first, &end);
        for (int x = MAX(first, 0); isfinite(height) && x < MIN(end, plot->grid.width); x++)
            add_point(&samples[x], height);
        if (series->kind == SERIES_LINE && isfinite(last_place + place + last_height + height)) {
            columns_between(plot, last_place, place, &first, &end);
            for (int x = first; x < end; x++) {
                const double share =
                    ((x + 0.5) / plot->grid.width - last_place) / (place - last_place);
                if (samples[x].points == 0)
                    samples[x].height = last_height + share * (height - last_height);
            }
        }
        last_place = place;
        last_height = height;
    }
    return samples;
}

static bool is_tip(Cell cell)
{
    return cell.ground == STYLE_PLAIN && cell.code >= GLYPH_EIGHTH && cell.code < GLYPH_BLOCK;
}

bool plot_is_bar(const Plot *plot, int x, int y)
{
    const Cell cell = grid_at(plot->grid, x, y);
    return cell.ground != STYLE_PLAIN && cell.ground != STYLE_BAND;
}

void plot_put_bar(const Plot *plot, int x, int y, uint32_t code, Style style)
{
    grid_put_on(plot->grid, x, y, code, style, style);
}

/* A cell has two colours, so a bar's tip with something on it is either full or empty. The bar's
 * other columns follow, or its top would be notched. */
static void round_tip(const Plot *plot, int x, int y)
{
    const Cell tip = grid_at(plot->grid, x, y);
    while (grid_at(plot->grid, x - 1, y).code == tip.code &&
           grid_at(plot->grid, x - 1, y).style == tip.style)
        x--;
    for (;
         grid_at(plot->grid, x, y).code == tip.code && grid_at(plot->grid, x, y).style == tip.style;
         x++) {
        if (tip.code >= GLYPH_EIGHTH + 3)
            plot_put_bar(plot, x, y, GLYPH_BLOCK, tip.style);
        else
            grid_put(plot->grid, x, y, ' ', STYLE_PLAIN);
    }
}

void plot_put(const Plot *plot, int x, int y, uint32_t code, Style style)
{
    if (plot->grid.coloured && is_tip(grid_at(plot->grid, x, y)))
        round_tip(plot, x, y);
    grid_put_on(plot->grid, x, y, code, style, grid_at(plot->grid, x, y).ground);
}

void plot_put_behind(const Plot *plot, int x, int y, uint32_t code, Style style)
{
    const Cell cell = grid_at(plot->grid, x, y);
    if (cell.code == ' ' || cell.style == STYLE_BAND)
        grid_put_on(plot->grid, x, y, code, style, cell.ground);
}
