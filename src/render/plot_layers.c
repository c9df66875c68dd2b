#include "render/plot_layers.h"

#include "render/plot_areas.h"
#include "render/plot_lines.h"
#include "render/plot_points.h"

typedef enum {
    LAYER_BANDS,
    LAYER_AREAS,
    LAYER_WHISKERS,
    LAYER_RULES,
    LAYER_CLOUDS,
    LAYER_LINES,
    LAYER_MARKS,
    LAYER_COUNT
} Layer;

/* A line would hide the few marks that it meets, and a cloud of them would hide the line. */
static Layer layer_of_points(const Plot *plot, const Series *series)
{
    const bool cloud =
        !series->peaks && (series->mark == GLYPH_BULLET || points_are_crowd(plot, series));
    return cloud ? LAYER_CLOUDS : LAYER_MARKS;
}

static void draw_series(const Plot *plot, const Series *series, Layer layer)
{
    const SeriesKind kind = series->kind;
    const bool banded = kind == SERIES_BAND || kind == SERIES_LINE;
    if (layer == LAYER_BANDS && series->low && kind == SERIES_BAND)
        areas_draw_boxes(plot, series);
    else if (layer == LAYER_BANDS && series->low && kind == SERIES_LINE)
        areas_draw_band(plot, series);
    else if (layer == LAYER_AREAS && kind == SERIES_ROWS)
        areas_draw_rows(plot, series);
    else if (layer == LAYER_WHISKERS && series->low && !banded && kind != SERIES_ROWS)
        points_draw_whiskers(plot, series);
    else if (!series->y)
        return;
    else if (layer == LAYER_AREAS && kind == SERIES_HEAT)
        areas_draw_heat(plot, series);
    else if (layer == LAYER_AREAS && (kind == SERIES_BARS || kind == SERIES_SHADE))
        areas_draw_bars(plot, series);
    else if (layer >= LAYER_CLOUDS && kind == SERIES_POINTS &&
             layer == layer_of_points(plot, series))
        points_draw(plot, series);
    else if (layer == LAYER_LINES && kind == SERIES_LINE)
        lines_draw(plot, series);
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
        plot_put_behind(plot, rule->horizontal ? i : x, rule->horizontal ? y : i, rule_glyph(rule),
                        rule->style);
}

static void draw_cursor(const Plot *plot)
{
    const double x = plot->chart->cursor_x, y = plot->chart->cursor_y;
    const int column = plot_column(plot, x);
    for (int row = 0; row < plot->grid.height; row++)
        plot_put_behind(plot, column, row, GLYPH_DOTTED, STYLE_ACCENT);
    if (isnan(x))
        return;
    draw_rule(plot, &(Rule){.at = y, .style = STYLE_ACCENT, .horizontal = true, .dotted = true});
    grid_put(plot->grid, column, plot_row(plot, y), GLYPH_CROSS, STYLE_SELECTED);
}

void layers_draw_feet(const Plot *plot, Grid axis)
{
    const Chart *chart = plot->chart;
    for (const Series *one = chart->series; one < chart->series + chart->series_count; one++)
        if ((one->kind == SERIES_BARS || one->kind == SERIES_SHADE) && one->y &&
            series_is_shown(chart, one, plot->columns))
            areas_draw_feet(plot, one, axis);
}

void layers_draw(const Plot *plot)
{
    const Chart *chart = plot->chart;
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        for (const Series *one = chart->series; one < chart->series + chart->series_count; one++)
            if (series_is_shown(chart, one, plot->columns))
                draw_series(plot, one, layer);
        for (size_t i = 0; layer == LAYER_RULES && i < chart->rule_count; i++)
            draw_rule(plot, &chart->rules[i]);
    }
    draw_cursor(plot);
}
