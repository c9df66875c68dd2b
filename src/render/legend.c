#include "render/legend.h"

#include "render/plot_areas.h"
#include "render/plot_layers.h"
#include "render/plot_lines.h"
#include "render/plot_points.h"

/* Writes the name, and returns where the `width` cells before it are. */
static Pen add_name(Pen *pen, int width, const char *name)
{
    if (pen->x > 0 && pen->x + width + 1 + grid_measure(pen->grid, name) > pen->grid.width)
        *pen = (Pen){pen->grid, 0, pen->y + 1};
    const Pen place = *pen;
    pen->x = grid_text(pen->grid, pen->x + width + 1, pen->y, STYLE_PLAIN, name) + LEGEND_GAP;
    return place;
}

static void add_entry(Pen *pen, uint32_t mark, Style style, const char *name)
{
    if (!name)
        return;
    const Pen place = add_name(pen, 1, name);
    grid_put_on(pen->grid, place.x, place.y, mark, style,
                mark == GLYPH_BLOCK ? style : STYLE_PLAIN);
}

static void add_heat_entries(Pen *pen, const Series *series)
{
    const double top = heat_top(series);
    for (int shade = 0; shade < PLOT_SHADES; shade++) {
        const Label bound = heat_label(series, top * (shade + 1) / PLOT_SHADES, top);
        add_entry(pen, plot_shade(shade), series->style,
                  text_label("to %s", bound.text + (bound.text[0] == '+')).text);
    }
    if (series->name)
        pen->x = grid_text(pen->grid, pen->x, pen->y, STYLE_PLAIN, series->name) + LEGEND_GAP;
}

static void explain(Grid grid, uint32_t mark, const char *name, const char *help)
{
    char sample[5] = {0};
    text_encode(mark, sample);
    if (name && grid.glossary)
        grid_explain(grid, text_label("%s %s", sample, name).text, help);
}

static void add_series_entries(Pen *pen, const Series *series, bool crowd)
{
    const bool area = series->kind != SERIES_POINTS && !(series->kind == SERIES_LINE && series->y);
    explain(pen->grid, area ? areas_glyph(pen->grid, series) : series->mark, series->name,
            series->help);
    if (series->kind == SERIES_HEAT) {
        add_heat_entries(pen, series);
    } else if (!series->name) {
        return;
    } else if (crowd) {
        add_entry(pen, GLYPH_MEDIUM, series->style, series->name);
        add_entry(pen, GLYPH_BLOCK, series->style, "densest");
    } else if (series->kind == SERIES_LINE && series->y) {
        const Pen place = add_name(pen, LINE_SAMPLE, series->name);
        lines_draw_sample(pen->grid, place.x, place.y, series);
    } else if (series->kind == SERIES_POINTS) {
        add_entry(pen, series->mark, series->style, series->name);
    } else {
        const bool band = series->kind == SERIES_BAND || series->kind == SERIES_LINE;
        add_entry(pen, areas_glyph(pen->grid, series), band ? STYLE_BAND : series->style,
                  series->name);
    }
}

Pen legend_draw(const Chart *chart, const Plot *plot, Grid grid)
{
    Pen pen = {.grid = grid};
    for (const Series *one = chart->series; one < chart->series + chart->series_count; one++)
        if (series_is_shown(chart, one, grid.width - Y_AXIS_WIDTH))
            add_series_entries(&pen, one, plot && points_are_crowd(plot, one));
    for (const Rule *rule = chart->rules; rule < chart->rules + chart->rule_count; rule++) {
        explain(grid, rule_glyph(rule), rule->name, rule->help);
        add_entry(&pen, rule_glyph(rule), rule->style, rule->name);
    }
    return pen;
}
