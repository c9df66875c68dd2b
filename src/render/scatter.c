#include "render/scatter.h"

#include <string.h>

#include "render/scale.h"

enum {
    MOST_POINTS = 40000,
    STEPS_ACROSS = 60,
    STEPS_UP = 20,
    SIDEWAYS_COST = 3, /* of a step off the line of travel, against one along it */
};

/* Further texts share the last. */
static const Style GROUP_STYLES[] = {STYLE_DATA, STYLE_FIT,   STYLE_TARGET,
                                     STYLE_PLAN, STYLE_OTHER, STYLE_DIM};
enum { MOST_GROUPS = COUNT_OF(GROUP_STYLES) };

static Axis axis_for(const Column *column)
{
    const AxisKind kind = column->kind == KIND_RATE    ? AXIS_PERCENT
                          : column->kind == KIND_COUNT ? AXIS_WHOLE
                                                       : AXIS_NUMBER;
    return (Axis){column_title(column), .kind = kind};
}

/* The text's place among the names, to which it is added if there is room. */
static int find_group(const char **names, const char *text)
{
    for (int group = 0; group < MOST_GROUPS - 1; group++) {
        if (!names[group])
            names[group] = text;
        if (strcmp(names[group], text) == 0)
            return group;
    }
    names[MOST_GROUPS - 1] = "others";
    return MOST_GROUPS - 1;
}

static void add_groups(Scatter *scatter, size_t marked_by)
{
    const char *names[MOST_GROUPS] = {0};
    uint8_t *groups = NEW(uint8_t, scatter->count);
    double *x = NEW(double, scatter->count), *y = NEW(double, scatter->count);
    for (size_t i = 0; i < scatter->count; i++) {
        const char *text = marked_by == LISTING_NONE
                               ? NULL
                               : table_get(scatter->table, scatter->rows[i], marked_by).text;
        groups[i] = find_group(names, text ? text : "");
    }
    const Label whole =
        text_label(names[1] ? "no label" : "%ss", column_title(&scatter->table->columns[0]));
    for (int group = 0; group < MOST_GROUPS && names[group]; group++) {
        size_t count = 0;
        for (size_t i = 0; i < scatter->count; i++) {
            x[count] = scatter->x[i];
            y[count] = scatter->y[i];
            count += groups[i] == group;
        }
        chart_add(scatter->chart, (Series){SERIES_POINTS, *names[group] ? names[group] : whole.text,
                                           GROUP_STYLES[group], count, .x = x, .y = y});
    }
    free(groups);
    free(x);
    free(y);
}

Scatter *scatter_new(const Listing *listing, size_t x_column, size_t y_column, size_t marked_by)
{
    const Table *table = listing->table;
    const size_t most = MIN(listing->count, MOST_POINTS);
    Scatter *scatter = NEW(Scatter, 1);
    *scatter = (Scatter){
        table,
        x_column,
        y_column,
        .chart = chart_new(NULL, axis_for(&table->columns[x_column]),
                           axis_for(&table->columns[y_column])),
        .sampled = most < listing->count,
        .rows = NEW(size_t, most),
        .x = NEW(double, most),
        .y = NEW(double, most),
    };
    for (size_t i = 0; i < most; i++) {
        const size_t row = listing_row(listing, i * listing->count / most), at = scatter->count;
        scatter->rows[at] = row;
        scatter->x[at] = table_get(table, row, x_column).number;
        scatter->y[at] = table_get(table, row, y_column).number;
        scatter->count += isfinite(scatter->x[at] + scatter->y[at]) != 0;
    }
    add_groups(scatter, marked_by);
    return scatter;
}

void scatter_free(Scatter *scatter)
{
    if (!scatter)
        return;
    chart_free(scatter->chart);
    free(scatter->rows);
    free(scatter->x);
    free(scatter->y);
    free(scatter);
}

static double number_at(const Scatter *scatter, size_t row, size_t column)
{
    return row == LISTING_NONE ? NAN : table_get(scatter->table, row, column).number;
}

void scatter_point_at(Scatter *scatter, size_t row)
{
    const double x = number_at(scatter, row, scatter->x_column);
    const double y = number_at(scatter, row, scatter->y_column);
    scatter->chart->cursor_x = isfinite(x + y) ? x : NAN;
    scatter->chart->cursor_y = isfinite(x + y) ? y : NAN;
}

size_t scatter_step(const Scatter *scatter, size_t row, int right, int up)
{
    const Scale across = scale_x(scatter->chart), upward = scale_y(scatter->chart);
    const double from_x = scale_place(&across, number_at(scatter, row, scatter->x_column));
    const double from_y = scale_place(&upward, number_at(scatter, row, scatter->y_column));
    if (!isfinite(from_x + from_y))
        return scatter->count > 0 ? scatter->rows[0] : row;
    const int steps = abs(right + up);
    double least = INFINITY;
    for (size_t i = 0; i < scatter->count; i++) {
        const double x = (scale_place(&across, scatter->x[i]) - from_x) * STEPS_ACROSS;
        const double y = (scale_place(&upward, scatter->y[i]) - from_y) * STEPS_UP;
        const double along = (x * right + y * up) / steps, aside = fabs(right ? y : x);
        const double penalty = along < steps ? SIDEWAYS_COST * (STEPS_ACROSS + STEPS_UP) : 0;
        const double cost = fabs(along - steps) + SIDEWAYS_COST * aside + penalty;
        if (along > 0 && cost < least) {
            least = cost;
            row = scatter->rows[i];
        }
    }
    return row;
}
