/* From a chart's values to places along its axes, and round ticks. An axis's units are its values,
 * or their base-10 logarithms on a logarithmic axis. */
#ifndef RENDER_SCALE_H
#define RENDER_SCALE_H

#include "render/chart.h"

#define EXTENT_EMPTY ((Interval){INFINITY, -INFINITY})

typedef struct {
    const Axis *axis;
    double low, high; /* the units at the two ends */
} Scale;

enum { MOST_TICKS = 64 };

typedef struct {
    double values[MOST_TICKS];
    Label labels[MOST_TICKS];
    int count;
} Ticks;

/* NaN for what the axis cannot show. */
static inline double axis_units(const Axis *axis, double value)
{
    if (axis->kind == AXIS_LOG)
        return value > 0 ? log10(value) : NAN;
    return value;
}

/* 0 at the low end, 1 at the high end. */
static inline double scale_place(const Scale *scale, double value)
{
    return (axis_units(scale->axis, value) - scale->low) / (scale->high - scale->low);
}

static inline void extent_add(Interval *extent, double units)
{
    if (isfinite(units))
        *extent = (Interval){MIN(extent->low, units), MAX(extent->high, units)};
}

/* Widens the extents by the series' points whose x lies within `window`. */
void extent_add_series(const Chart *chart, const Series *series, Interval window, Interval *x,
                       Interval *y);

/* Each spans its axis's own range, or else the data, the rules and half a bar more; never 0. */
Scale scale_x(const Chart *chart);
Scale scale_y(const Chart *chart);

/* How many of its points are known, and lie within the x axis's range. */
size_t series_in_range(const Chart *chart, const Series *series);

/* False for a detail series that has more points in range than the chart has `columns`. */
bool series_is_shown(const Chart *chart, const Series *series, int columns);

/* The least of 1, 2 and 5 times a power of ten that is not below `size`. */
double scale_round_step(double size);

/* At most `most` round ticks, or else those at the multiples of `step`. */
Ticks scale_ticks(const Scale *scale, int most);
Ticks scale_ticks_every(const Scale *scale, double step);

/* At the middle of each tile that is `size` units long, or of every so many. */
Ticks scale_ticks_on_tiles(const Scale *scale, double size, int most);

/* The label that stands for a value, or NULL. */
const char *axis_name(const Axis *axis, double value);

/* With the decimals that tell values `step` apart; a step of 0 gives three digits. */
Label axis_label(const Axis *axis, double value, double step);

/* Where a rule is drawn. Among whole-numbered bars it stands just after its bar, as a limit does.
 */
double rule_place(const Chart *chart, const Rule *rule);
Label rule_label(const Chart *chart, const Rule *rule);

/* The largest size of a map's values, rounded up; never 0. */
double heat_top(const Series *series);
Label heat_label(const Series *series, double z, double top);

#endif
