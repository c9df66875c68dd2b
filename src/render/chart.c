#include "render/chart.h"

#include <string.h>

enum { HISTOGRAM_BINS = 40 };

static const char *keep_text(Chart *chart, const char *text)
{
    return table_own(chart->store, text_copy(text));
}

static const double *keep_numbers(Chart *chart, const double *numbers, size_t count)
{
    return numbers ? table_own(chart->store, COPY(double, numbers, count)) : NULL;
}

static Axis keep_axis(Chart *chart, Axis axis)
{
    axis.title = keep_text(chart, axis.title);
    if (axis.labels) {
        const char **labels = table_own(chart->store, NEW(const char *, axis.label_count));
        for (size_t i = 0; i < axis.label_count; i++)
            labels[i] = keep_text(chart, axis.labels[i] ? axis.labels[i] : "");
        axis.labels = labels;
        axis.kind = AXIS_WHOLE;
    }
    return axis;
}

Chart *chart_new(const char *title, Axis x, Axis y)
{
    Chart *chart = NEW(Chart, 1);
    chart->store = table_new(NULL, 0);
    chart->title = keep_text(chart, title);
    chart->x = keep_axis(chart, x);
    chart->y = keep_axis(chart, y);
    chart->cursor_x = chart->cursor_y = NAN;
    chart->x_extent = chart->y_extent = EXTENT_EMPTY;
    return chart;
}

void chart_free(Chart *chart)
{
    if (!chart)
        return;
    table_free(chart->store);
    free(chart->series);
    free(chart->rules);
    free(chart);
}

bool chart_has(const Chart *chart, SeriesKind kind)
{
    for (size_t i = 0; i < chart->series_count; i++)
        if (chart->series[i].kind == kind)
            return true;
    return false;
}

static bool mark_is_taken(const Chart *chart, uint32_t mark)
{
    for (size_t i = 0; i < chart->series_count; i++)
        if (chart->series[i].mark == mark)
            return true;
    return false;
}

/* Marks differ in ASCII too. A series without a name continues an earlier one of its style. */
static uint32_t choose_mark(const Chart *chart, const Series *series)
{
    static const uint32_t STROKES[] = {GLYPH_ACROSS, GLYPH_DASHES, GLYPH_DOUBLE, GLYPH_BULLET,
                                       GLYPH_TIMES};
    static const uint32_t SHADES[] = {GLYPH_MEDIUM, GLYPH_LIGHT, GLYPH_DARK};
    static const uint32_t MARKS[] = {GLYPH_DISC,   GLYPH_RING,  GLYPH_UP,     GLYPH_DIAMOND,
                                     GLYPH_SQUARE, GLYPH_TIMES, GLYPH_BULLET, GLYPH_DOWN};
    for (const Series *old = chart->series; old < chart->series + chart->series_count; old++)
        if (!series->name && old->kind == series->kind && old->style == series->style)
            return old->mark;
    const bool line = series->kind == SERIES_LINE, shade = series->kind == SERIES_SHADE;
    if (series->kind == SERIES_BAND || (line && !series->y))
        return GLYPH_LIGHT;
    for (size_t i = 0; line && i < COUNT_OF(STROKES); i++)
        if (!mark_is_taken(chart, STROKES[i]))
            return STROKES[i];
    if (!line && !shade && series->kind != SERIES_POINTS)
        return GLYPH_BLOCK;
    const uint32_t *marks = shade ? SHADES : MARKS;
    const size_t count = shade ? COUNT_OF(SHADES) : COUNT_OF(MARKS);
    for (size_t i = 0; i < count; i++)
        if (!mark_is_taken(chart, marks[i]))
            return marks[i];
    return marks[chart->series_count % count];
}

/* The least distance between neighbours, or `step` if that is less and not 0. */
static double least_step(const Axis *axis, const double *values, size_t count, double step)
{
    if (!values || axis->labels)
        return 1;
    for (size_t i = 1; i < count; i++) {
        const double gap = fabs(axis_units(axis, values[i]) - axis_units(axis, values[i - 1]));
        if (gap > 0 && isfinite(gap) && (step == 0 || gap < step))
            step = gap;
    }
    return step > 0 ? step : 1;
}

void chart_extend(const Chart *chart, const Series *series, Interval window, Interval *x,
                  Interval *y)
{
    const bool rows = series->kind == SERIES_ROWS;
    for (size_t i = 0; i < series->count; i++) {
        const double at = axis_units(&chart->x, series_x(series, i));
        if (rows)
            extent_add(y, (double)i);
        if (!(at >= window.low && at <= window.high))
            continue;
        extent_add(x, at);
        if (series->y)
            extent_add(y, axis_units(&chart->y, series->y[i]));
        if (series->low && !rows) {
            extent_add(y, axis_units(&chart->y, series->low[i]));
            extent_add(y, axis_units(&chart->y, series->high[i]));
        }
    }
}

void chart_add(Chart *chart, Series series)
{
    const size_t count = series.count;
    series.name = keep_text(chart, series.name);
    series.x = keep_numbers(chart, series.x, count);
    series.y = keep_numbers(chart, series.y, count);
    series.z = keep_numbers(chart, series.z, count);
    series.low = keep_numbers(chart, series.high ? series.low : NULL, count);
    series.high = keep_numbers(chart, series.low ? series.high : NULL, count);
    if (!series.mark)
        series.mark = choose_mark(chart, &series);
    const bool bars = series.kind == SERIES_BARS || series.kind == SERIES_SHADE;
    if (bars || series.kind == SERIES_BAND || series.kind == SERIES_HEAT)
        chart->x_step = least_step(&chart->x, series.x, count, chart->x_step);
    if (series.kind == SERIES_HEAT || series.kind == SERIES_ROWS)
        chart->y_step = least_step(&chart->y, series.y, count, chart->y_step);
    chart->y.from_zero |= bars;
    if (series.kind == SERIES_ROWS)
        chart->y.kind = AXIS_WHOLE;
    chart->x.from_zero |= series.kind == SERIES_ROWS;
    chart_extend(chart, &series, (Interval){-INFINITY, INFINITY}, &chart->x_extent,
                 &chart->y_extent);
    chart->series = memory_resize(chart->series, chart->series_count + 1, sizeof series);
    chart->series[chart->series_count++] = series;
}

void chart_rule(Chart *chart, Rule rule)
{
    rule.name = keep_text(chart, rule.name);
    chart->rules = memory_resize(chart->rules, chart->rule_count + 1, sizeof rule);
    chart->rules[chart->rule_count++] = rule;
}

/* Bins of a round width. Their number follows Rice's rule, so that a few values do not scatter over
 * many; values that are all but equal get one bin, in the middle of a few. */
typedef struct {
    double start, width;
    size_t least_count;
} Binning;

static Binning choose_bins(Interval range, double count, bool whole)
{
    const double spread = range.high - range.low;
    if (spread <= 1e-3 * fabs(range.high) && !(whole && spread > 0)) {
        const double width = scale_round_step(fmax(fabs(range.high) / 10, whole ? 1 : 0.1));
        return (Binning){range.low - 4.5 * width, width, 9};
    }
    double width = scale_round_step(spread / MIN(HISTOGRAM_BINS, ceil(3 * cbrt(count))));
    width = whole ? ceil(width) : width;
    return (Binning){floor(range.low / width) * width - (whole ? 0.5 : 0), width, 2};
}

void chart_add_histogram(Chart *chart, const char *name, Style style, const double *values,
                         size_t count)
{
    enum { ROOM = HISTOGRAM_BINS + 3 }; /* the range may start and end within a bin */
    Interval range = EXTENT_EMPTY;
    double known = 0;
    for (size_t i = 0; i < count; i++) {
        extent_add(&range, values[i]);
        known += isfinite(values[i]) != 0;
    }
    if (known == 0)
        return;
    const Binning binning = choose_bins(range, known, chart->x.kind == AXIS_WHOLE);
    double centres[ROOM], shares[ROOM] = {0};
    size_t bins = binning.least_count;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i]))
            continue;
        const size_t bin = (size_t)CLAMP((values[i] - binning.start) / binning.width, 0, ROOM - 1);
        shares[bin] += 1 / known;
        bins = MAX(bins, bin + 1);
    }
    for (size_t bin = 0; bin < bins; bin++)
        centres[bin] = binning.start + (bin + 0.5) * binning.width;
    chart_add(chart, (Series){SERIES_BARS, name, style, bins, .x = centres, .y = shares});
}

static Value axis_value(const Axis *axis, double number)
{
    if (!axis->labels)
        return value_number(number);
    return value_text(axis_name(axis, number));
}

static Value value_at(const double *numbers, size_t i)
{
    return numbers ? value_number(numbers[i]) : VALUE_NONE;
}

static Column axis_column(const char *name, const Axis *axis)
{
    const ColumnKind kind = axis->kind == AXIS_DATE ? KIND_DATE : KIND_NUMBER;
    return (Column){name, .kind = axis->labels ? KIND_ID : kind};
}

Table *chart_table(const Chart *chart)
{
    const Column columns[] = {
        {"series", .kind = KIND_TEXT}, axis_column("x", &chart->x),   axis_column("y", &chart->y),
        {"low", .kind = KIND_NUMBER},  {"high", .kind = KIND_NUMBER}, {"z", .kind = KIND_NUMBER},
    };
    Table *table = table_new(columns, COUNT_OF(columns) - !chart_has(chart, SERIES_HEAT));
    for (const Series *one = chart->series; one < chart->series + chart->series_count; one++) {
        for (size_t i = 0; i < one->count; i++) {
            const double y = one->kind == SERIES_ROWS ? (double)i : value_at(one->y, i).number;
            TABLE_ADD(table, value_text(one->key ? one->key : one->name),
                      axis_value(&chart->x, series_x(one, i)), axis_value(&chart->y, y),
                      value_at(one->low, i), value_at(one->high, i), value_at(one->z, i));
        }
    }
    return table;
}
