/* A chart as SVG. Lengths are in the units of its view box, about a pixel each. */
#include "render/chart.h"

#include "render/html.h"
#include "render/scale.h"

enum {
    WIDE = 960,   /* the style sheet shows one of the two drawings */
    NARROW = 380, /* for a phone */
    PLOT_HEIGHT = 280,
    LINE = 22,    /* of text, and of a bar across or a tile */
    LETTER = 8,   /* the usual width of one */
    MARGIN = 20,  /* above and to the right */
    CROWD = 2000, /* points past which they merge into squares, to keep the file small */
    SQUARE = 4,
    TICK_ROOM = 70,
    DETAIL_POINTS = WIDE / 6,
};

static const double BAND_OPACITY = 0.2;

typedef struct {
    const Chart *chart;
    FILE *stream;
    Scale x, y;
    int left, top, width, height; /* of the plot */
} Figure;

/* Within the plot, what lies far outside is pulled in, since the edge clips it anyway. */
static double across(const Figure *figure, double x)
{
    const double place = scale_place(&figure->x, x);
    return isfinite(place) ? CLAMP(place, -10, 10) * figure->width : NAN;
}

static double down(const Figure *figure, double y)
{
    const double place = scale_place(&figure->y, y);
    return isfinite(place) ? (1 - CLAMP(place, -10, 10)) * figure->height : NAN;
}

static void write_label(const Figure *figure, double x, double y, const char *attributes,
                        const char *text)
{
    if (!text)
        return;
    fprintf(figure->stream, "<text x=\"%.1f\" y=\"%.1f\" dy=\".35em\" %s>", x, y, attributes);
    html_write_text(text, figure->stream);
    fputs("</text>\n", figure->stream);
}

static void write_box(FILE *stream, double x, double y, double width, double height, double opacity)
{
    if (isfinite(x + y + width + height))
        fprintf(stream,
                "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.2f\" height=\"%.1f\" opacity=\"%.2f\"/>\n",
                MIN(x, x + width), MIN(y, y + height), fabs(width), fabs(height), opacity);
}

static void write_stroke(FILE *stream, double x, double y, double to_x, double to_y,
                         const char *attributes)
{
    if (isfinite(x + y + to_x + to_y))
        fprintf(stream, "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"currentColor\" %s/>\n", x, y,
                to_x, to_y, attributes);
}

static void write_mark(FILE *stream, uint32_t mark, double x, double y)
{
    static const struct {
        uint32_t mark;
        const char *path;
    } SHAPES[] = {
        {GLYPH_DISC, "m-3.5 0a3.5 3.5 0 1 0 0-.1z"},
        {GLYPH_RING, "m-4 0a4 4 0 1 0 0-.1zm1.5 0a2.5 2.5 0 1 1 0 .1z"},
        {GLYPH_UP, "m0-5l4.5 8h-9z"},
        {GLYPH_DOWN, "m0 5l4.5-8h-9z"},
        {GLYPH_DIAMOND, "m0-5l5 5-5 5-5-5z"},
        {GLYPH_SQUARE, "m-3.5-3.5h7v7h-7z"},
        {GLYPH_TIMES, "m0-1l3-3 1 1-3 3 3 3-1 1-3-3-3 3-1-1 3-3-3-3 1-1z"},
    };
    const char *path = "m-2 0a2 2 0 1 0 0-.1z";
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++)
        path = SHAPES[i].mark == mark ? SHAPES[i].path : path;
    if (isfinite(x + y))
        fprintf(stream, "<path d=\"M%.1f %.1f%s\"/>\n", x, y, path);
}

static double bar_opacity(const Series *series)
{
    return series->kind == SERIES_BAND || series->kind == SERIES_LINE     ? BAND_OPACITY
           : series->kind == SERIES_SHADE && series->style == STYLE_OTHER ? 0.4
                                                                          : 0.85;
}

/* Lines differ by their dashes as well as their colours. */
static const char *line_look(const Chart *chart, const Series *series)
{
    static const char *const DASHES[] = {
        "stroke-width=\"2\"",
        "stroke-width=\"2\" stroke-dasharray=\"7 3\"",
        "stroke-width=\"2\" stroke-dasharray=\"2 3\"",
        "stroke-width=\"2\" stroke-dasharray=\"9 3 2 3\"",
    };
    size_t earlier = 0;
    for (const Series *other = chart->series; other < series; other++) {
        if (other->kind == SERIES_LINE && other->y && other->mark == series->mark)
            break;
        earlier += other->kind == SERIES_LINE && other->y;
    }
    return DASHES[earlier % COUNT_OF(DASHES)];
}

static void write_line(const Figure *figure, const Series *series)
{
    fputs("<path d=\"", figure->stream);
    bool joined = false;
    for (size_t i = 0; i < series->count; i++) {
        const double x = across(figure, series_x(series, i)), y = down(figure, series->y[i]);
        if (isfinite(x + y))
            fprintf(figure->stream, joined ? "L%.1f %.1f" : "M%.1f %.1fh.1", x, y);
        joined = isfinite(x + y);
    }
    fprintf(figure->stream,
            "\" fill=\"none\" stroke=\"currentColor\" stroke-linejoin=\"round\" %s/>\n",
            line_look(figure->chart, series));
}

/* One path of touching pieces, so that a gap in the data is a gap in the band. */
static void write_band(const Figure *figure, const Series *series)
{
    fprintf(figure->stream, "<path opacity=\"%.2f\" d=\"", BAND_OPACITY);
    for (size_t i = 1; i < series->count; i++) {
        const double from = across(figure, series_x(series, i - 1));
        const double to = across(figure, series_x(series, i));
        const double y[] = {down(figure, series->low[i - 1]), down(figure, series->high[i - 1]),
                            down(figure, series->high[i]), down(figure, series->low[i])};
        if (isfinite(from + to + y[0] + y[1] + y[2] + y[3]))
            fprintf(figure->stream, "M%.1f %.1fV%.1fL%.1f %.1fV%.1fz", from, y[0], y[1], to, y[2],
                    y[3]);
    }
    fputs("\"/>\n", figure->stream);
}

static void write_crowd(const Figure *figure, const Series *series)
{
    const int width = figure->width / SQUARE + 1, height = figure->height / SQUARE + 1;
    uint32_t *counts = NEW(uint32_t, (size_t)width * height), most = 1;
    for (size_t i = 0; i < series->count; i++) {
        const double x = across(figure, series_x(series, i)), y = down(figure, series->y[i]);
        if (x >= 0 && x <= figure->width && y >= 0 && y <= figure->height) {
            const uint32_t count = ++counts[(int)(y / SQUARE) * width + (int)(x / SQUARE)];
            most = MAX(most, count);
        }
    }
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (counts[y * width + x])
                write_box(figure->stream, x * SQUARE, y * SQUARE, SQUARE, SQUARE,
                          0.15 + 0.85 * sqrt((double)counts[y * width + x] / most));
    free(counts);
}

/* What one point adds: a bar, a tile or a mark, and its whisker. */
static void write_point(const Figure *figure, const Series *series, size_t i, double top)
{
    const Chart *chart = figure->chart;
    const double x = across(figure, series_x(series, i));
    const double y = down(figure, series->kind == SERIES_ROWS ? (double)i
                                  : series->y                 ? series->y[i]
                                                              : NAN);
    const double full = chart->x_step / (figure->x.high - figure->x.low) * figure->width;
    const double width = full > 4 ? full - 1 : full;
    const double height = chart->y_step / fabs(figure->y.high - figure->y.low) * figure->height - 1;
    if (series->kind == SERIES_BAND) {
        const double low = series->low ? down(figure, series->low[i]) : NAN;
        write_box(figure->stream, x - width / 2, low, width,
                  series->low ? down(figure, series->high[i]) - low : NAN, BAND_OPACITY);
        return;
    }
    if (series->kind == SERIES_ROWS) {
        const double zero = fmax(across(figure, 0), 0);
        write_box(figure->stream, zero, y - 0.35 * height, x - zero, 0.7 * height, 0.9);
    } else if (series->kind == SERIES_HEAT && isfinite(x + y + series->z[i])) {
        fprintf(figure->stream, "<g class=\"%s\">",
                style_name(series->z[i] < 0 ? STYLE_BAD : series->style));
        write_box(figure->stream, x - width / 2, y - height / 2, width, height,
                  0.05 + 0.6 * fabs(series->z[i]) / top);
        fputs("</g>", figure->stream);
        if (width >= 3 * LETTER)
            write_label(figure, x, y, "text-anchor=\"middle\" fill=\"var(--ink)\"",
                        heat_label(series, series->z[i], top).text);
    } else if (series->kind == SERIES_BARS || series->kind == SERIES_SHADE) {
        write_box(figure->stream, x - width / 2, y, width,
                  fmin(down(figure, 0), figure->height) - y, bar_opacity(series));
    } else if (series->kind == SERIES_POINTS) {
        write_mark(figure->stream, series->mark, x, y);
    }
    if (series->low && series->kind != SERIES_ROWS)
        write_stroke(figure->stream, x, down(figure, series->low[i]), x,
                     down(figure, series->high[i]), "");
}

static void write_series(const Figure *figure, const Series *series)
{
    const bool points = series->kind == SERIES_POINTS;
    fprintf(figure->stream, "<g class=\"%s\"%s>\n", style_name(series->style),
            points ? " fill-opacity=\".75\"" : "");
    if (series->kind == SERIES_LINE) {
        if (series->low)
            write_band(figure, series);
        if (series->y)
            write_line(figure, series);
    } else if (points && series_in_range(figure->chart, series) > CROWD) {
        write_crowd(figure, series);
    } else {
        const double top = series->kind == SERIES_HEAT ? heat_top(series) : 0;
        for (size_t i = 0; i < series->count; i++)
            write_point(figure, series, i, top);
    }
    fputs("</g>\n", figure->stream);
}

static void write_rule(FILE *stream, const Rule *rule, double x, double y, double to_x, double to_y)
{
    fprintf(stream, "<g class=\"%s\">", style_name(rule->style));
    write_stroke(stream, x, y, to_x, to_y, rule->dotted ? "stroke-dasharray=\"3 3\"" : "");
    fputs("</g>\n", stream);
}

static void write_plot(const Figure *figure)
{
    const Chart *chart = figure->chart;
    fprintf(figure->stream, "<svg x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\">\n", figure->left,
            figure->top, figure->width, figure->height);
    for (size_t i = 0; i < chart->series_count; i++)
        if (series_is_shown(chart, &chart->series[i], DETAIL_POINTS))
            write_series(figure, &chart->series[i]);
    for (const Rule *rule = chart->rules; rule < chart->rules + chart->rule_count; rule++) {
        const double x = across(figure, rule_place(chart, rule)), y = down(figure, rule->at);
        if (rule->horizontal)
            write_rule(figure->stream, rule, 0, y, figure->width, y);
        else
            write_rule(figure->stream, rule, x, 0, x, figure->height);
    }
    fputs("</svg>\n", figure->stream);
}

static void write_axes(const Figure *figure, const Ticks *y_ticks)
{
    const Chart *chart = figure->chart;
    const int bottom = figure->top + figure->height, right = figure->left + figure->width;
    const int usual = figure->width / TICK_ROOM;
    const Ticks x_ticks =
        chart_has(chart, SERIES_HEAT) && scale_tiles(chart) <= 24
            ? scale_ticks_on_tiles(&figure->x, chart->x_step, 24)
            : scale_ticks(&figure->x, chart->x.labels && chart->x.label_count <= 30 ? 30 : usual);
    fputs("<g class=\"dim\">\n", figure->stream);
    for (int i = 0; i < y_ticks->count; i++) {
        const double y = figure->top + down(figure, y_ticks->values[i]);
        if (chart->y_step == 0)
            write_stroke(figure->stream, figure->left, y, right, y,
                         "class=\"frame\" stroke-width=\".6\"");
        write_label(figure, figure->left - 8, y, "text-anchor=\"end\"", y_ticks->labels[i].text);
    }
    for (int i = 0, end = 0; i < x_ticks.count; i++) {
        const double x = figure->left + across(figure, x_ticks.values[i]);
        const int half = LETTER * text_width(x_ticks.labels[i].text) / 2;
        if (x - half < end || x + half > right + MARGIN)
            continue;
        end = (int)x + half + LETTER;
        write_stroke(figure->stream, x, bottom, x, bottom + 4, "");
        write_label(figure, x, bottom + 15, "text-anchor=\"middle\"", x_ticks.labels[i].text);
    }
    write_stroke(figure->stream, figure->left, bottom, right, bottom, "");
    write_label(figure, 0, LINE / 2.0, "", chart->y.title);
    write_label(figure, figure->left + figure->width / 2.0, bottom + 15 + LINE,
                "text-anchor=\"middle\"", chart->x.title);
    fputs("</g>\n", figure->stream);
}

static void write_series_entry(const Chart *chart, const Series *series, FILE *stream)
{
    fprintf(stream, "<span><svg viewBox=\"0 0 26 14\" class=\"%s\">", style_name(series->style));
    if (series->kind == SERIES_POINTS)
        write_mark(stream, series->mark, 13, 7);
    else if (series->kind == SERIES_LINE && series->y)
        write_stroke(stream, 0, 7, 26, 7, line_look(chart, series));
    else
        write_box(stream, 6, 1, 14, 12, bar_opacity(series));
    fputs("</svg>", stream);
    html_write_text(series->name, stream);
    fputs("</span>\n", stream);
}

static void write_rule_entry(const Chart *chart, const Rule *rule, FILE *stream)
{
    fputs("<span><svg viewBox=\"0 0 26 14\">", stream);
    if (rule->horizontal)
        write_rule(stream, rule, 0, 7, 26, 7);
    else
        write_rule(stream, rule, 13, 0, 13, 14);
    fputs("</svg>", stream);
    html_write_text(rule->name, stream);
    if (!rule->horizontal && isfinite(rule->at)) {
        fputs(": ", stream);
        html_write_text(rule_label(chart, rule).text, stream);
    }
    fputs("</span>\n", stream);
}

/* It is HTML, so that the browser wraps it. */
static void write_legend(const Chart *chart, FILE *stream)
{
    fputs("<div class=legend>\n", stream);
    for (size_t i = 0; i < chart->series_count; i++)
        if (chart->series[i].name && series_is_shown(chart, &chart->series[i], DETAIL_POINTS))
            write_series_entry(chart, &chart->series[i], stream);
    for (size_t i = 0; i < chart->rule_count; i++)
        if (chart->rules[i].name)
            write_rule_entry(chart, &chart->rules[i], stream);
    fputs("</div>\n", stream);
}

/* Keeps marks at the ends of the data's range clear of the edges. */
static Scale padded(Scale scale, bool tiled, double share)
{
    const double room = tiled ? 0 : share * (scale.high - scale.low);
    return (Scale){
        scale.axis,
        scale.low - (scale.axis->from_zero && scale.low == axis_units(scale.axis, scale.axis->base)
                         ? 0
                         : room),
        scale.high + room};
}

static void write_drawing(const Chart *chart, int width, FILE *stream)
{
    Figure figure = {chart, stream, padded(scale_x(chart), chart->x_step > 0, 0.01),
                     padded(scale_y(chart), chart->y_step > 0, 0.04), .height = PLOT_HEIGHT};
    const Ticks ticks = chart->y_step > 0
                            ? scale_ticks_on_tiles(&figure.y, chart->y_step, MOST_TICKS)
                            : scale_ticks(&figure.y, 8);
    for (int i = 0; i < ticks.count; i++)
        figure.left = MAX(figure.left, LETTER * (text_width(ticks.labels[i].text) + 2));
    figure.top = chart->y.title ? LINE + LINE / 2 : LINE / 2;
    figure.left = MIN(figure.left, width / 2);
    figure.width = width - MARGIN - figure.left;
    figure.height = chart->y_step > 0 ? LINE * MAX(ticks.count, 1)
                    : width == WIDE   ? PLOT_HEIGHT
                                      : 2 * PLOT_HEIGHT / 3;
    fprintf(stream, "<svg class=\"%s\" viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"",
            width == WIDE ? "wide" : "narrow", width, figure.top + figure.height + 2 * LINE + 4);
    html_write_text(chart->title     ? chart->title
                    : chart->y.title ? chart->y.title
                                     : "chart",
                    stream);
    fputs("\">\n", stream);
    write_axes(&figure, &ticks);
    write_plot(&figure);
    fputs("</svg>\n", stream);
}

void chart_write_svg(const Chart *chart, FILE *stream)
{
    if (chart->y_extent.low > chart->y_extent.high) {
        fputs("<p class=dim>Nothing to draw.</p>\n", stream);
        return;
    }
    write_drawing(chart, WIDE, stream);
    write_drawing(chart, NARROW, stream);
    write_legend(chart, stream);
}
