#include "render/scale.h"

static bool is_fixed(const Axis *axis)
{
    return axis->low < axis->high && isfinite(axis_units(axis, axis->low) + axis->high);
}

static Scale scale_over(const Chart *chart, const Axis *axis, Interval extent, double step)
{
    if (is_fixed(axis))
        extent = (Interval){axis_units(axis, axis->low), axis_units(axis, axis->high)};
    for (const Rule *rule = chart->rules; rule < chart->rules + chart->rule_count; rule++)
        if (!is_fixed(axis) && rule->horizontal == (axis == &chart->y))
            extent_add(&extent, axis_units(axis, rule->at));
    if (extent.low > extent.high)
        extent = (Interval){0, 1};
    /* A fixed range that ends on a whole number means to include its bar or its label. */
    const bool discrete = axis->kind == AXIS_WHOLE;
    if (!is_fixed(axis) || (discrete && extent.low == floor(extent.low))) {
        const double half = (axis->labels ? 1 : step) / 2;
        extent = (Interval){extent.low - half, extent.high + half};
    }
    if (axis->from_zero && !is_fixed(axis))
        extent_add(&extent, axis_units(axis, axis->base));
    if (extent.high - extent.low <= 1e-9 * fabs(extent.high)) {
        const double room = discrete || extent.high == 0 ? 1 : fabs(extent.high) / 10;
        extent = (Interval){extent.low - (axis->from_zero ? 0 : room), extent.high + room};
    }
    return (Scale){axis, extent.low, extent.high};
}

Scale scale_x(const Chart *chart)
{
    return scale_over(chart, &chart->x, chart->x_extent, chart->x_step);
}

Scale scale_y(const Chart *chart)
{
    Interval extent = chart->y_extent;
    if (is_fixed(&chart->x) && !is_fixed(&chart->y)) {
        const Scale x = scale_x(chart);
        Interval unused = extent = EXTENT_EMPTY;
        for (size_t i = 0; i < chart->series_count; i++)
            chart_extend(chart, &chart->series[i], (Interval){x.low, x.high}, &unused, &extent);
    }
    Scale scale = scale_over(chart, &chart->y, extent, chart->y_step);
    if (chart_has(chart, SERIES_ROWS))
        scale = (Scale){scale.axis, scale.high, scale.low};
    return scale;
}

size_t series_in_range(const Chart *chart, const Series *series)
{
    const Scale x = scale_x(chart);
    const bool whole = !is_fixed(&chart->x);
    size_t count = 0;
    for (size_t i = 0; i < series->count; i++)
        count += (!series->y || isfinite(series->y[i])) &&
                 (whole || fabs(scale_place(&x, series_x(series, i)) - 0.5) <= 0.5);
    return count;
}

double scale_tiles(const Chart *chart)
{
    const Scale x = scale_x(chart);
    return round((x.high - x.low) / chart->x_step);
}

/* With or without a value, so that all series over the same places zoom in together. */
static size_t places_in_range(const Chart *chart, const Series *series)
{
    if (series->x)
        return series_in_range(chart, &(Series){.count = series->count, .x = series->x});
    const Scale x = scale_x(chart);
    const double places = fmin(floor(x.high), series->count - 1.0) - fmax(ceil(x.low), 0) + 1;
    return (size_t)fmax(places, 0);
}

bool series_is_shown(const Chart *chart, const Series *series, int columns)
{
    if (series->zoom == ZOOM_ANY)
        return true;
    const bool apart = series->kind == SERIES_HEAT
                           ? scale_tiles(chart) <= columns
                           : places_in_range(chart, series) <= (size_t)columns;
    return apart == (series->zoom == ZOOM_IN);
}

static bool follows_bar(const Chart *chart, const Rule *rule)
{
    return !rule->horizontal && chart->x.kind == AXIS_WHOLE && !chart->x.labels &&
           chart->x_step == 1 && 2 * rule->at == floor(2 * rule->at);
}

double rule_place(const Chart *chart, const Rule *rule)
{
    return follows_bar(chart, rule) ? floor(rule->at) + 0.499 : rule->at;
}

Label rule_label(const Chart *chart, const Rule *rule)
{
    return axis_label(&chart->x, follows_bar(chart, rule) ? floor(rule->at) : rule->at, 0);
}

double heat_top(const Series *series)
{
    Interval extent = {0, 0};
    for (size_t i = 0; i < series->count; i++)
        extent_add(&extent, fabs(series->z[i]));
    return extent.high > 0 ? 4 * scale_round_step(extent.high / 4) : 1;
}

Label heat_label(const Series *series, double z, double top)
{
    const double whole = series->z_kind == AXIS_PERCENT || series->z_kind == AXIS_POINTS ? 0.01 : 1;
    return axis_label(&(Axis){.kind = series->z_kind}, z,
                      fmin(pow(10, floor(log10(top / 8))), whole));
}
