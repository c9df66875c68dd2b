#include "render/plot.h"

/* A bar of so many columns gives one up as a gap, and a line across it gets one mark. */
enum { WIDE_BAR = 4 };

/* What a column shows of a series: the mean of the points in it, or else what lies between the
 * points on either side. Heights are in rows above the bottom edge. */
typedef struct {
    double height, lowest, highest;
    int points;
} Sample;

static int cell_of(double place, int cells)
{
    if (place >= 0 && place <= 1)
        return MIN((int)(place * cells), cells - 1);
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

static double height_of(const Plot *plot, double y)
{
    return scale_place(&plot->y, y) * plot->grid.height;
}

static int row_at(const Plot *plot, double height)
{
    return plot->grid.height - 1 - cell_of(height / plot->grid.height, plot->grid.height);
}

uint32_t plot_shade(int shade)
{
    return shade < PLOT_SHADES - 1 ? GLYPH_LIGHT + MAX(shade, 0) : GLYPH_BLOCK;
}

/* Draws only where it hides no data. */
static void put_behind(const Plot *plot, int x, int y, uint32_t code, Style style)
{
    if (grid_at(plot->grid, x, y).code == ' ')
        grid_put(plot->grid, x, y, code, style);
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

/* The columns of the bar or tile at x: at least the one that holds x. */
static void columns_of_bar(const Plot *plot, double x, int *first, int *end)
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

static Sample *sample_series(const Plot *plot, const Series *series, const double *values)
{
    Sample *samples = NEW(Sample, plot->grid.width);
    for (int x = 0; x < plot->grid.width; x++)
        samples[x] = (Sample){NAN, NAN, NAN, 0};
    double last_place = NAN, last_height = NAN;
    for (size_t i = 0; i < series->count; i++) {
        const double at = series_x(series, i), place = scale_place(&plot->x, at);
        const double height = height_of(plot, values[i]);
        int first = plot_column(plot, at), end = first + 1;
        if (series->kind != SERIES_LINE)
            columns_of_bar(plot, at, &first, &end);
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

/* The cell at a bar's end, which is filled to so many eighths; 0 if it stays blank. */
static uint32_t bar_tip(uint32_t mark, bool up, int eighths, bool only_cell)
{
    if (mark == GLYPH_BLOCK && up && eighths > 0)
        return GLYPH_EIGHTH + eighths - 1;
    if (eighths >= 4)
        return mark == GLYPH_BLOCK && eighths < 6 ? GLYPH_TOP_HALF : mark;
    return !only_cell ? 0 : up ? GLYPH_EIGHTH : GLYPH_TOP_HALF;
}

/* A bar starts in the row next to the line of zero, whose own half row is never filled. */
static void draw_bar(const Plot *plot, const Series *series, int x, double zero, double height)
{
    const bool up = height > zero;
    const int base = row_at(plot, zero);
    const double length = MIN(fabs(height - zero) - 0.5, plot->grid.height + 1);
    for (int i = 0; i == 0 || i < length; i++) {
        const int eighths = (int)lround(8 * CLAMP(length - i, 0, 1));
        const uint32_t code = bar_tip(series->mark, up, eighths, i == 0);
        if (code)
            grid_put(plot->grid, x, up ? base - 1 - i : base + 1 + i, code, series->style);
    }
}

static void draw_bars(const Plot *plot, const Series *series)
{
    Sample *samples = sample_series(plot, series, series->y);
    const double zero = fmax(height_of(plot, 0), -0.5);
    for (int x = 0; x < plot->grid.width; x++) {
        put_behind(plot, x, row_at(plot, zero), GLYPH_ACROSS, STYLE_FRAME);
        const double height = series->peaks ? samples[x].highest : samples[x].height;
        if (fabs(height - zero) > 0.01)
            draw_bar(plot, series, x, zero, height);
    }
    free(samples);
}

static void draw_band(const Plot *plot, const Series *series)
{
    Sample *low = sample_series(plot, series, series->low);
    Sample *high = sample_series(plot, series, series->high);
    for (int x = 0; x < plot->grid.width; x++)
        if (isfinite(low[x].height + high[x].height))
            for (int y = row_at(plot, high[x].height); y <= row_at(plot, low[x].height); y++)
                put_behind(plot, x, y, GLYPH_LIGHT, series->style);
    free(low);
    free(high);
}

/* One column of an unbroken line that enters at one row and leaves at another. */
static void draw_step(const Plot *plot, int x, int from, int to, Style style)
{
    grid_put(plot->grid, x, to, GLYPH_ACROSS, style);
    if (from == to)
        return;
    for (int y = MIN(from, to); y < MAX(from, to); y++)
        grid_put(plot->grid, x, y, GLYPH_UPRIGHT, style);
    grid_put(plot->grid, x, from, GLYPH_BEND + (to < from ? 2 : 1), style);
    grid_put(plot->grid, x, to, GLYPH_BEND + (to < from ? 0 : 3), style);
}

static bool is_bar(const Plot *plot, int x, int y)
{
    const Cell cell = grid_at(plot->grid, x, y);
    const Chart *chart = plot->chart;
    for (const Series *one = chart->series; one < chart->series + chart->series_count; one++)
        if ((one->kind == SERIES_BARS || one->kind == SERIES_SHADE) && one->style == cell.style)
            return cell.code != ' ';
    return false;
}

/* A line of marks rests on a bar whose top cell it would hide. Between its points it hides nothing.
 */
static void draw_mark(const Plot *plot, const Series *series, int x, int y, bool at_point)
{
    if (is_bar(plot, x, y) && !is_bar(plot, x, y - 1) && y > 0)
        grid_put(plot->grid, x, y - 1, series->mark, series->style);
    else if (at_point || series->count == 2)
        grid_put(plot->grid, x, y, series->mark, series->style);
    else
        put_behind(plot, x, y, series->mark, series->style);
}

/* Where points share a column, dots show those far from their mean, so that no spike is lost. */
static void draw_line(const Plot *plot, const Series *series)
{
    enum { FAR = 2 }; /* rows */
    Sample *samples = sample_series(plot, series, series->y);
    for (int x = 0; x < plot->grid.width; x++) {
        const Sample *sample = &samples[x];
        if (isnan(sample->height))
            continue;
        const int y = row_at(plot, sample->height);
        const int from = x > 0 && !isnan(sample[-1].height) ? row_at(plot, sample[-1].height) : y;
        if (series->mark == GLYPH_ACROSS)
            draw_step(plot, x, from, y, series->style);
        else if (sample->points > 0 || series->count == 2 || !has_wide_bars(plot))
            draw_mark(plot, series, x, y, sample->points > 0);
        for (int row = MIN(from, y) + 1; plot->chart->x_step == 0 && row < MAX(from, y); row++)
            put_behind(plot, x, row, GLYPH_DOTTED, series->style);
        if (sample->height - sample->lowest >= FAR)
            put_behind(plot, x, row_at(plot, sample->lowest), GLYPH_DOT, series->style);
        if (sample->highest - sample->height >= FAR)
            put_behind(plot, x, row_at(plot, sample->highest), GLYPH_DOT, series->style);
    }
    free(samples);
}

static void draw_whiskers(const Plot *plot, const Series *series)
{
    for (size_t i = 0; i < series->count; i++) {
        const int x = plot_column(plot, series_x(series, i));
        const int top = plot_row(plot, series->high[i]), bottom = plot_row(plot, series->low[i]);
        for (int y = top; y <= bottom && isfinite(series->low[i] + series->high[i]); y++)
            put_behind(plot, x, y, GLYPH_UPRIGHT, series->style);
    }
}

bool plot_is_crowd(const Plot *plot, const Series *series)
{
    const size_t cells = (size_t)plot->grid.width * plot->grid.height;
    const Chart *chart = plot->chart;
    for (const Series *other = chart->series; other < chart->series + chart->series_count; other++)
        if (other != series && other->kind == SERIES_POINTS && other->count > series->count / 8)
            return false;
    return series->kind == SERIES_POINTS && series_in_range(chart, series) > cells;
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
        if (x >= 0 && x < width + 1e-9 && y >= 0 && y < height + 1e-9)
            counts[(height - 1 - MIN((int)y, height - 1)) * width + MIN((int)x, width - 1)]++;
    }
}

/* Shades follow the square root of the count, which keeps both the core and the fringe legible. */
static void draw_points(const Plot *plot, const Series *series)
{
    const int width = plot->grid.width, height = plot->grid.height;
    uint32_t *counts = NEW(uint32_t, (size_t)width * height), most = 0;
    count_points(plot, series, counts);
    for (int cell = 0; cell < width * height; cell++)
        most = MAX(most, counts[cell]);
    const bool crowd = plot_is_crowd(plot, series);
    for (int cell = 0; cell < width * height; cell++) {
        if (counts[cell] == 0)
            continue;
        const int shade = (int)floor(sqrt((counts[cell] - 1.0) / most) * (PLOT_SHADES + 0.5) - 0.4);
        const uint32_t code = !crowd ? series->mark : shade < 0 ? GLYPH_DOT : plot_shade(shade);
        grid_put(plot->grid, cell % width, cell / width, code, series->style);
    }
    free(counts);
}

static void draw_rows(const Plot *plot, const Series *series)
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

/* A tile with room for it also carries its value. */
static void draw_heat(const Plot *plot, const Series *series)
{
    const double top = heat_top(series), half = plot->chart->y_step * 0.499;
    for (size_t i = 0; i < series->count; i++) {
        const double y = series->y[i], z = series->z[i];
        if (!isfinite(y + z))
            continue;
        int first, end;
        columns_of_bar(plot, series_x(series, i), &first, &end);
        const int upper = plot_row(plot, y + half), lower = plot_row(plot, y - half);
        const Grid tile = grid_part(plot->grid, first, upper, end - first, lower - upper + 1);
        const Style style = z < 0 ? STYLE_BAD : series->style;
        const int shade = (int)ceil(fabs(z) / top * PLOT_SHADES) - 1;
        grid_fill(tile, z == 0 ? ' ' : plot_shade(shade), style);
        const Label label = heat_label(series, z, top);
        if (grid_measure(tile, label.text) <= tile.width)
            grid_text_right(tile, plot_row(plot, y) - MAX(upper, 0), STYLE_PLAIN, label.text);
    }
}

static void draw_series(const Plot *plot, const Series *series)
{
    if (series->kind == SERIES_ROWS)
        draw_rows(plot, series);
    else if (!series->y)
        return;
    else if (series->kind == SERIES_HEAT)
        draw_heat(plot, series);
    else if (series->kind == SERIES_LINE)
        draw_line(plot, series);
    else if (series->kind == SERIES_POINTS)
        draw_points(plot, series);
    else
        draw_bars(plot, series);
}

uint32_t rule_glyph(const Rule *rule)
{
    if (rule->horizontal)
        return rule->dotted ? GLYPH_DASHES : GLYPH_ACROSS;
    return rule->dotted ? GLYPH_DOTTED : GLYPH_UPRIGHT;
}

static void draw_rule(const Plot *plot, const Rule *rule)
{
    const int x = plot_column(plot, rule_place(plot->chart, rule)), y = plot_row(plot, rule->at);
    for (int i = 0; i < (rule->horizontal ? plot->grid.width : plot->grid.height); i++)
        put_behind(plot, rule->horizontal ? i : x, rule->horizontal ? y : i, rule_glyph(rule),
                   rule->style);
}

static void draw_cursor(const Plot *plot)
{
    const double x = plot->chart->cursor_x, y = plot->chart->cursor_y;
    const int column = plot_column(plot, x);
    for (int row = 0; row < plot->grid.height; row++)
        put_behind(plot, column, row, GLYPH_DOTTED, STYLE_ACCENT);
    if (isnan(x))
        return;
    draw_rule(plot, &(Rule){.at = y, .style = STYLE_ACCENT, .horizontal = true, .dotted = true});
    grid_put(plot->grid, column, plot_row(plot, y), GLYPH_CROSS, STYLE_SELECTED);
}

void plot_draw(const Plot *plot)
{
    const Chart *chart = plot->chart;
    for (size_t i = 0; i < chart->series_count; i++)
        if (series_is_shown(chart, &chart->series[i], plot->columns))
            draw_series(plot, &chart->series[i]);
    for (size_t i = 0; i < chart->rule_count; i++)
        draw_rule(plot, &chart->rules[i]);
    draw_cursor(plot);
    for (const Series *one = chart->series; one < chart->series + chart->series_count; one++) {
        if (!one->low || !series_is_shown(chart, one, plot->columns))
            continue;
        if (one->kind == SERIES_LINE)
            draw_band(plot, one);
        else if (one->kind != SERIES_ROWS)
            draw_whiskers(plot, one);
    }
}
