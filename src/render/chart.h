/* A chart, described once and drawn both on a grid and as SVG.
 *
 *     Chart *chart = chart_new("Replies", (Axis){"days", .kind = AXIS_WHOLE},
 *                              (Axis){"share of letters", .kind = AXIS_PERCENT});
 *     chart_add(chart, (Series){SERIES_BARS, "answered", STYLE_DATA, count, .x = x, .y = y});
 *     chart_rule(chart, (Rule){"deadline", .at = 14});
 *
 * The chart copies all that it is given. A point with a NaN is left out. */
#ifndef RENDER_CHART_H
#define RENDER_CHART_H

#include "render/axis.h"
#include "render/grid.h"
#include "render/table.h"

typedef enum {
    SERIES_BARS,   /* █ */
    SERIES_SHADE,  /* a second kind of bars: solid in colour, and without it in the series' mark */
    SERIES_BAND,   /* a box from `low` to `high` at each x, behind everything else */
    SERIES_LINE,   /* with x ascending; `low` and `high` add a band, and then y may be NULL */
    SERIES_POINTS, /* `low` and `high` add whiskers; a crowd, unless of bullets, is shaded */
    SERIES_ROWS,   /* bars across, of length x[i], beside the y axis's labels from the top down */
    SERIES_HEAT,   /* a map: z[i] in the tile at x[i], y[i] */
} SeriesKind;

/* When a series is shown: always, while its points can be told apart, or while they cannot. */
typedef enum { ZOOM_ANY, ZOOM_IN, ZOOM_OUT } Zoom;

typedef struct {
    SeriesKind kind;
    const char *name; /* for the legend; NULL keeps it out */
    Style style;
    size_t count;
    const double *x; /* NULL for 0, 1, 2... */
    const double *y, *low, *high, *z;
    uint32_t mark;   /* a letter or a GLYPH_; for a line ACROSS is unbroken; 0 chooses one */
    AxisKind z_kind; /* how a map's values read */
    bool peaks; /* none may be lost: bars that share a column show the highest, and even bullets
                   lie over lines */
    Zoom zoom;  /* otherwise it is left out, legend and all */
    const char *key;  /* its name in an export, if not the legend's; it is not copied */
    const char *help; /* what it shows, for a glossary; nor is this */
} Series;

/* A line across the chart. An upright one also has its value on the x axis. */
typedef struct {
    const char *name; /* for the legend; NULL keeps it out */
    double at;
    Style style;
    bool horizontal, dotted;
    const char *help; /* as a series' */
} Rule;

typedef struct {
    const char *title; /* may be NULL */
    Axis x, y;         /* their ranges may be changed between drawings, to zoom */
    Series *series;    /* bands, bars, bullets, lines, marks; of one kind, later ones lie on top */
    Rule *rules;
    size_t series_count, rule_count;
    double cursor_x, cursor_y; /* NaN for none; with x alone, the cursor is a column */

    /* The rest is private. */
    Interval x_extent, y_extent; /* of the data, in the units of scale.h */
    double x_step, y_step;       /* the size of a bar or a tile; 0 without any */
    Table *store;                /* owns the copies */
} Chart;

Chart *chart_new(const char *title, Axis x, Axis y);
void chart_free(Chart *chart);
void chart_add(Chart *chart, Series series);
void chart_rule(Chart *chart, Rule rule);

/* Adds bars of the share of `values` in each of some 40 bins of a round width. */
void chart_add_histogram(Chart *chart, const char *name, Style style, const double *values,
                         size_t count);

/* The lines that suit the chart: `usual`, unless it has a line for each bar or tile. */
int chart_height(const Chart *chart, int usual);

bool chart_has(const Chart *chart, SeriesKind kind);

/* Widens the extents by the series' points whose x lies within `window`. */
void chart_extend(const Chart *chart, const Series *series, Interval window, Interval *x,
                  Interval *y);

static inline double series_x(const Series *series, size_t i)
{
    return series->x ? series->x[i] : (double)i;
}

/* Fills the grid with the title, the axes, the plot and the legend, as far as there is room. */
void chart_draw(const Chart *chart, Grid grid);

/* For a chart of points that is zoomed in: all of them in a few lines, with the part in sight. */
void chart_draw_map(const Chart *chart, Grid grid);

/* Writes an <svg> element and its legend, which take their looks from the HTML page's style sheet.
 */
void chart_write_svg(const Chart *chart, FILE *stream);

/* The numbers behind the chart, for export. */
Table *chart_table(const Chart *chart);

#endif
