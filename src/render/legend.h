/* The line under a chart that names its series and rules. */
#ifndef RENDER_LEGEND_H
#define RENDER_LEGEND_H

#include "render/plot.h"

enum {
    Y_AXIS_WIDTH = 4, /* as a rule */
    LEGEND_GAP = 2,
};

/* Where the legend has come to. A grid without lines measures it. */
typedef struct {
    Grid grid;
    int x, y;
} Pen;

/* Returns where it ends. `plot` is NULL while the legend is being measured. */
Pen legend_draw(const Chart *chart, const Plot *plot, Grid grid);

#endif
