/* Frames a plot on a grid: the titles, the axes with their ticks, and the legend. */
#include "render/chart.h"

#include <string.h>

#include "render/legend.h"
#include "render/plot_layers.h"

enum {
    ROOMY = 14,      /* lines from which the y axis's title has one of its own */
    LEAST_PLOT = 3,  /* lines that the titles and the legend leave to the plot */
    AXIS_LINES = 2,  /* the x axis and its labels */
    SHORT_TITLE = 8, /* an x title this short shares the line of the labels */
    TICK_GAP = 3,    /* cells kept free on each side of a tick's label */
    MOST_ROWS_A_TICK = 7,
    FEW_ROWS = 5, /* a plot with fewer has a tick on each */
};

static int spare_lines(Grid grid)
{
    return grid.height - LEAST_PLOT - AXIS_LINES;
}

/* A short chart cannot spare a line for the y axis's title alone. */
static bool has_title_within(const Chart *chart, Grid grid)
{
    return chart->y.title && !chart->title && chart->y_step == 0 && grid.height < ROOMY &&
           !chart_has(chart, SERIES_ROWS);
}

/* On the plot's top line, as far to the left as it hides nothing; else at the very left. */
static void draw_title_within(const Plot *plot)
{
    const char *title = plot->chart->y.title;
    const int width = grid_measure(plot->grid, title) + 1;
    int start = 0;
    for (int x = 0; x < MIN(start + width, plot->grid.width); x++)
        if (grid_at(plot->grid, x, 0).code != ' ' || plot_is_bar(plot, x, 0))
            start = x + 1;
    grid_printf(plot->grid, start + width <= plot->grid.width ? start : 0, 0, STYLE_DIM, " %s",
                title);
}

static void draw_titles(const Chart *chart, Grid *grid)
{
    const bool roomy = grid->height >= ROOMY || chart->y_step > 0;
    Grid line = {0};
    int x = 0;
    if (chart->title && spare_lines(*grid) > 0) {
        line = grid_cut_top(grid, 1);
        x = grid_text(line, 0, 0, STYLE_TITLE, chart->title) + LEGEND_GAP;
    }
    if (!chart->y.title)
        return;
    const bool fits = x + grid_measure(line, chart->y.title) + 2 <= line.width;
    if ((roomy || !fits) && spare_lines(*grid) > 0)
        grid_text(grid_cut_top(grid, 1), 0, 0, STYLE_DIM, chart->y.title);
    else
        grid_printf(line, x, 0, STYLE_DIM, "↑ %s", chart->y.title);
}

/* A long title goes below the labels, and so does one that would hide the last of the names. */
static bool has_title_below(const Chart *chart, Grid grid)
{
    return chart->x.title && (chart->x.labels || grid_measure(grid, chart->x.title) > SHORT_TITLE);
}

/* Takes the lines below the x axis's labels and draws the x title, if it goes there, on the first.
 * Returns what is left for the legend. */
static Grid cut_footer(const Chart *chart, Grid *grid)
{
    const Pen end = legend_draw(chart, NULL, (Grid){.width = grid->width, .ascii = grid->ascii});
    const int title = chart->x.title ? grid_measure(*grid, chart->x.title) : 0;
    const bool shares = end.y == 0 && end.x + LEGEND_GAP + title <= grid->width;
    const int legend = end.y + (end.x > 0);
    const int lines = has_title_below(chart, *grid) ? 1 + (shares ? 0 : legend) : legend;
    Grid footer = grid_cut_bottom(grid, MIN(lines, spare_lines(*grid)));
    if (has_title_below(chart, *grid))
        grid_text_right(shares ? footer : grid_cut_top(&footer, 1), 0, STYLE_DIM, chart->x.title);
    return footer;
}

/* 1, 2, 5, 10, and if `fine`, also 3 and 4. */
static double next_step(double step, bool fine)
{
    const double power = pow(10, floor(log10(step) + 1e-9));
    return fine && step < 4.5 * power ? step + power : scale_round_step(1.5 * step);
}

/* Stretches the scale so that the middle of every row is a whole number of units, and a round step
 * a whole number of rows: ticks then mean exactly what they say. Bars stand on the x axis itself,
 * which is half a row below the plot. Returns the step. */
static double fit_rows(Scale *scale, int rows, bool on_axis)
{
    const double least = scale->axis->kind == AXIS_WHOLE ? 1 : 0;
    const Scale data = *scale;
    const bool fine = on_axis && rows < ROOMY; /* or else the bars would leave much of it empty */
    double best_unit = INFINITY, best_step = 1;
    for (int each = rows < FEW_ROWS ? 1 : 2; each <= CLAMP(rows / 2, 1, MOST_ROWS_A_TICK); each++) {
        const double needed = MAX((data.high - data.low) / (rows + 1) * each, least);
        double step = pow(10, floor(log10(needed)));
        while (step < needed * (1 - 1e-9))
            step = next_step(step, fine);
        for (int tries = 0; tries < 4; tries++, step = next_step(step, fine)) {
            const double unit = step / each,
                         first = floor(data.low / unit + (on_axis ? 1.001 : 0.5));
            if (unit >= best_unit || (first + rows - 0.5) * unit < data.high)
                continue;
            *scale = (Scale){data.axis, (first - 0.5) * unit, (first + rows - 0.5) * unit};
            best_unit = unit;
            best_step = step;
        }
    }
    return best_step;
}

/* How many of `cells` give every bar or tile the same number, if each can have `least`. */
static int even_cells(const Scale *scale, double step, int cells, int least)
{
    const double count = step > 0 ? round(fabs(scale->high - scale->low) / step) : 0;
    return count >= 1 && count * least <= cells ? cells - cells % (int)count : cells;
}

/* Settles the plot's height and y scale. A tick's row is then plot_row's. */
static Ticks settle_y(Plot *plot)
{
    const Chart *chart = plot->chart;
    const Axis *axis = &chart->y;
    plot->grid.height = even_cells(&plot->y, chart->y_step, plot->grid.height, 1);
    const int rows = plot->grid.height;
    if (chart->y_step > 0)
        return scale_ticks_on_tiles(&plot->y, chart->y_step, rows);
    if (axis->kind == AXIS_LOG && rows > 1) { /* its ends lie level with their rows' ticks */
        const double half_row = (plot->y.high - plot->y.low) / (rows - 1) / 2;
        plot->y = (Scale){axis, plot->y.low - half_row, plot->y.high + half_row};
    }
    if (axis->labels || axis->kind == AXIS_LOG || axis->kind == AXIS_DATE)
        return scale_ticks(&plot->y, rows / 2);
    const bool on_axis = chart->x_step > 0 && plot->y.low == axis_units(axis, axis->base);
    const bool within_whole = axis->kind == AXIS_PERCENT && plot->y.high <= 1 + 1e-9;
    Ticks ticks = scale_ticks_every(&plot->y, fit_rows(&plot->y, rows, on_axis));
    while (within_whole && ticks.count && ticks.values[ticks.count - 1] > 1 + 1e-9)
        ticks.count--; /* the spare rows above 100% */
    return ticks;
}

/* Draws the y axis at the left of `frame`, and returns how wide it is. */
static int draw_y_axis(const Plot *plot, const Ticks *ticks, Grid frame)
{
    const int rows = plot->grid.height;
    int width = 1;
    for (int i = 0; i < ticks->count; i++)
        width = MAX(width, grid_measure(frame, ticks->labels[i].text));
    const Grid labels = grid_cut_left(&frame, MIN(width, frame.width * 2 / 5));
    grid_fill(grid_part(frame, 0, 0, 1, rows), GLYPH_UPRIGHT, STYLE_FRAME);
    grid_put(frame, 0, rows, GLYPH_CORNER, STYLE_FRAME);
    for (int i = 0; i < ticks->count; i++) {
        const int y = plot_row(plot, ticks->values[i]);
        grid_text_right(labels, y, plot->chart->y.labels ? STYLE_PLAIN : STYLE_DIM,
                        ticks->labels[i].text);
        grid_put(frame, 0, y, GLYPH_TEE_LEFT, STYLE_FRAME);
    }
    const Axis *axis = plot->y.axis;
    if (fabs(scale_place(&plot->y, axis->base) * rows + 0.5) < 0.01 && !axis->labels)
        grid_text_right(labels, rows, STYLE_DIM, text_label("%g", axis->base).text);
    return labels.width + 1;
}

/* The x axis and the line of its labels, which may reach under the y axis, `left` cells wide. */
typedef struct {
    const Plot *plot;
    Grid grid;
    int left;
} Ruler;

/* Labels have a style, which tells a space within one from a free cell. */
static bool is_clear(const Ruler *ruler, int x, int width, int gap)
{
    for (int i = -gap; i < width + gap; i++)
        if (grid_at(ruler->grid, x + i, 1).style != STYLE_PLAIN)
            return false;
    return x >= 0 && x + width <= ruler->grid.width;
}

/* At the right end, or at the left if a rule or the cursor has its label there. */
static void add_short_title(const Ruler *ruler, const char *title)
{
    const int width = grid_measure(ruler->grid, title), right = ruler->grid.width - width;
    if (is_clear(ruler, right, width, 1) || is_clear(ruler, 0, width, 1))
        grid_text(ruler->grid, is_clear(ruler, right, width, 1) ? right : 0, 1, STYLE_DIM, title);
}

/* A label within `gap` cells of another moves aside by up to `give`, or else is left out. */
static void add_label(const Ruler *ruler, double value, const char *text, Style style, int gap,
                      int give)
{
    const int column = plot_column(ruler->plot, value), width = grid_measure(ruler->grid, text);
    if (column < 0 || column >= ruler->plot->grid.width || width > ruler->grid.width)
        return;
    const int centred = CLAMP(ruler->left + column - width / 2, 0, ruler->grid.width - width);
    for (int try = 0; try <= 2 * give; try++) {
        const int x = centred + (try % 2 ? try / 2 + 1 : -try / 2);
        if (is_clear(ruler, x, width, gap)) {
            grid_text(ruler->grid, x, 1, style, text);
            grid_put(ruler->grid, ruler->left + column, 0, GLYPH_TEE_DOWN, STYLE_FRAME);
            return;
        }
    }
}

/* The names of all the categories may stand closer than numbers may. */
static int tick_gap(const Plot *plot, const Ticks *ticks)
{
    const bool every = plot->x.axis->labels && ticks->count >= plot->x.high - plot->x.low - 1;
    return every || plot->chart->y_step > 0 || ticks->count <= 2 ? 1 : TICK_GAP;
}

static bool ticks_fit(const Plot *plot, const Ticks *ticks)
{
    const int gap = tick_gap(plot, ticks);
    for (int i = 1; i < ticks->count; i++) {
        const double apart =
            scale_place(&plot->x, ticks->values[i]) - scale_place(&plot->x, ticks->values[i - 1]);
        if (apart * plot->grid.width <
            grid_measure(plot->grid, ticks->labels[i].text) + gap + (gap > 1))
            return false;
    }
    return true;
}

/* As many as fit, but never under two, which it takes to read a scale. */
static Ticks choose_x_ticks(const Plot *plot)
{
    const int width = plot->grid.width;
    if (chart_has(plot->chart, SERIES_HEAT) && scale_tiles(plot->chart) <= width / 4.0)
        return scale_ticks_on_tiles(&plot->x, plot->chart->x_step, width / 4);
    int most = plot->x.axis->labels ? MIN(width / 2, MOST_TICKS) : MAX(width / 8, 5);
    Ticks ticks = scale_ticks(&plot->x, most);
    while (!ticks_fit(plot, &ticks) && --most > 0) {
        const Ticks fewer = scale_ticks(&plot->x, most);
        if (fewer.count < 2)
            break;
        ticks = fewer;
    }
    return ticks;
}

static bool has_rule_label(const Chart *chart, const char *text)
{
    for (const Rule *rule = chart->rules; rule < chart->rules + chart->rule_count; rule++)
        if (!rule->horizontal && isfinite(rule->at) &&
            strcmp(rule_label(chart, rule).text, text) == 0)
            return true;
    return false;
}

static void draw_x_axis(const Ruler *ruler)
{
    const Plot *plot = ruler->plot;
    const Chart *chart = plot->chart;
    grid_fill(grid_part(ruler->grid, ruler->left, 0, plot->grid.width, 1), GLYPH_ACROSS,
              STYLE_FRAME);
    if (!isnan(chart->cursor_x) && (chart->x.labels || isnan(chart->cursor_y)))
        add_label(ruler, chart->cursor_x, axis_label(&chart->x, chart->cursor_x, 0).text,
                  STYLE_ACCENT, 1, SHORT_TITLE + 2);
    for (const Rule *rule = chart->rules; rule < chart->rules + chart->rule_count; rule++)
        if (!rule->horizontal && isfinite(rule->at))
            add_label(ruler, rule_place(chart, rule), rule_label(chart, rule).text,
                      rule->style == STYLE_ACCENT ? STYLE_ACCENT : STYLE_STRONG, 1, 2);
    if (chart->x.title && !has_title_below(chart, ruler->grid))
        add_short_title(ruler, chart->x.title);
    const Ticks ticks = choose_x_ticks(plot);
    for (int i = 0; i < ticks.count; i++)
        if (!has_rule_label(chart, ticks.labels[i].text))
            add_label(ruler, ticks.values[i], ticks.labels[i].text, STYLE_DIM,
                      tick_gap(plot, &ticks), 0);
}

int chart_height(const Chart *chart, int usual)
{
    if (chart->y_step == 0)
        return usual;
    const Scale y = scale_y(chart);
    const double tiles = round(fabs(y.high - y.low) / chart->y_step);
    const bool footer = chart->x.title || chart->series[0].name || chart->rule_count > 0;
    return (int)CLAMP(tiles, LEAST_PLOT, MOST_TICKS) + AXIS_LINES + footer +
           (chart->title != NULL) + (chart->y.title != NULL);
}

void chart_draw(const Chart *chart, Grid grid)
{
    grid_fill(grid, ' ', STYLE_PLAIN);
    if (grid.height <= AXIS_LINES || grid.width < 4)
        return;
    const bool within = has_title_within(chart, grid);
    if (!within)
        draw_titles(chart, &grid);
    if (chart->y_extent.low > chart->y_extent.high) {
        grid_text(grid, 0, 0, STYLE_DIM, "Nothing to draw.");
        return;
    }
    const Grid legend = cut_footer(chart, &grid);
    Plot plot = {chart, grid_part(grid, 0, 0, grid.width, grid.height - AXIS_LINES), scale_x(chart),
                 scale_y(chart), grid.width - Y_AXIS_WIDTH};
    const int lines = plot.grid.height;
    const Ticks ticks = settle_y(&plot);
    grid_cut_top(&grid, lines - plot.grid.height);
    const int left = draw_y_axis(&plot, &ticks, grid);
    plot.grid = grid_part(grid, left, 0, even_cells(&plot.x, chart->x_step, grid.width - left, 4),
                          plot.grid.height);
    layers_draw(&plot);
    if (within)
        draw_title_within(&plot);
    draw_x_axis(
        &(Ruler){&plot, grid_part(grid, 0, plot.grid.height, grid.width, AXIS_LINES), left});
    layers_draw_feet(&plot, grid_part(grid, left, plot.grid.height, plot.grid.width, 1));
    legend_draw(chart, &plot, legend);
}
