/* The scales that suit a chart's data, and the places of its rules and tiles on them. */
#ifndef RENDER_SCALE_H
#define RENDER_SCALE_H

#include "render/chart.h"

/* Each spans its axis's own range, or else the data, the rules and half a bar more; never 0. */
Scale scale_x(const Chart *chart);
Scale scale_y(const Chart *chart);

/* How many bars or tiles stand side by side. */
double scale_tiles(const Chart *chart);

/* How many of its points are known, and lie within the x axis's range. */
size_t series_in_range(const Chart *chart, const Series *series);

/* False for a detail series that has more than two points in range for each of `columns`. */
bool series_is_shown(const Chart *chart, const Series *series, int columns);

/* Where a rule is drawn. Among whole-numbered bars it stands just after its bar. */
double rule_place(const Chart *chart, const Rule *rule);
Label rule_label(const Chart *chart, const Rule *rule);

/* The largest size of a map's values, rounded up; never 0. */
double heat_top(const Series *series);
Label heat_label(const Series *series, double z, double top);

#endif
