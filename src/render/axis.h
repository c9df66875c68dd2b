/* From values to places along an axis, and round ticks. An axis's units are its values, or their
 * base-10 logarithms on a logarithmic axis. */
#ifndef RENDER_AXIS_H
#define RENDER_AXIS_H

#include <math.h>

#include "base/stats.h"
#include "base/text.h"

typedef enum {
    AXIS_NUMBER,
    AXIS_WHOLE,   /* ticks on whole numbers */
    AXIS_PERCENT, /* 0.25 reads 25% */
    AXIS_POINTS,  /* 0.05 reads +5 */
    AXIS_LOG,     /* leaves out what is not above 0 */
    AXIS_DATE,    /* of Time */
} AxisKind;

typedef struct {
    const char *title;
    AxisKind kind;
    double low, high;          /* when they are equal, the range follows the data */
    bool from_zero;            /* as it always is under bars */
    const char *const *labels; /* names for 0, 1, 2...; or NULL */
    size_t label_count;
    double base; /* takes the place of zero, for values that are never below it */
} Axis;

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

#endif
