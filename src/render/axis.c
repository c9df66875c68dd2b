#include "render/axis.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/calendar.h"
#include "base/memory.h"

/* Absorbs rounding where a value should be a whole number of steps. */
static const double SLACK = 1e-9;

double scale_round_step(double size)
{
    const double power = pow(10, floor(log10(size))), lead = size / power - SLACK;
    return power * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
}

const char *axis_name(const Axis *axis, double value)
{
    const bool known = axis->labels && value > -0.5 && value < axis->label_count - 0.5;
    return known ? axis->labels[lround(value)] : NULL;
}

static Label number_label(double value, double step, const char *sign, const char *unit)
{
    if (step == 0)
        step = value == 0 ? 1 : MIN(1, pow(10, floor(log10(fabs(value))) - 2));
    if (fabs(value) < step / 2)
        return text_label("0%s", unit);
    if (fabs(value) >= 1e7 || step < 1e-6)
        return text_label("%s%.3g%s", value > 0 ? sign : "", value, unit);
    int decimals = 0;
    while (decimals < 6 && fabs(remainder(step * pow(10, decimals), 1)) > 1e-6)
        decimals++;
    return text_label("%s%s%s", value > 0 ? sign : "",
                      decimals ? text_label("%.*f", decimals, value).text
                               : text_count(llround(value)).text,
                      unit);
}

/* A name that is too long for a Label ends between characters. */
static Label name_label(const char *name)
{
    int length = (int)strnlen(name, sizeof(Label) - 1);
    while (length > 0 && (name[length] & 0xc0) == 0x80)
        length--;
    return text_label("%.*s", length, name);
}

Label axis_label(const Axis *axis, double value, double step)
{
    if (axis->labels)
        return name_label(axis_name(axis, value) ? axis_name(axis, value) : "");
    switch (axis->kind) {
    case AXIS_DATE:
        return calendar_format_date((Time)value);
    case AXIS_PERCENT:
        return number_label(100 * value, 100 * step, "", "%");
    case AXIS_POINTS:
        return number_label(100 * value, 100 * step, "+", "");
    default:
        return number_label(value, step == 0 && value == floor(value) ? 1 : step, "", "");
    }
}

static void add_tick(Ticks *ticks, const Scale *scale, double value, double step)
{
    const double place = scale_place(scale, value);
    if (ticks->count < MOST_TICKS && place >= -SLACK && place <= 1 + SLACK) {
        ticks->values[ticks->count] = value;
        ticks->labels[ticks->count++] = axis_label(scale->axis, value, step);
    }
}

/* The number at the end of a label such as "part_20"; NaN if there is none. */
static double label_number(const Axis *axis, double index)
{
    const char *name = axis_name(axis, index);
    if (!name)
        return NAN;
    const char *digits = name + strlen(name);
    while (digits > name && isdigit((unsigned char)digits[-1]))
        digits--;
    return *digits ? strtod(digits, NULL) : NAN;
}

/* Labels that count up, as ids do, may skip or repeat. Finds the one near `index` that is a
 * multiple of the step; `index` itself if there is none. */
static double round_label(const Axis *axis, double index, double step)
{
    const double start = CLAMP(index, 0, axis->label_count - 1.0);
    const double wanted = step * round((label_number(axis, start) + index - start) / step);
    double found = start;
    for (int tries = 0; tries < 4 && fabs(found - index) <= step; tries++) {
        const double miss = wanted - label_number(axis, found);
        if (miss == 0 || !axis_name(axis, found))
            return isfinite(wanted) ? found : index;
        found += miss;
    }
    return index;
}

Ticks scale_ticks_every(const Scale *scale, double step)
{
    const Axis *axis = scale->axis;
    const double low = MIN(scale->low, scale->high);
    const double first = floor((axis->kind == AXIS_LOG ? pow(10, low) : low) / step);
    Ticks ticks = {0};
    double last = -INFINITY;
    for (int i = 0; i <= MOST_TICKS; i++) {
        double value = (first + i) * step;
        value = axis->labels && step > 1 ? round_label(axis, value, step) : value;
        if (value > last)
            add_tick(&ticks, scale, last = value, step);
    }
    return ticks;
}

Ticks scale_ticks_on_tiles(const Scale *scale, double size, int most)
{
    const double tiles = round(fabs(scale->high - scale->low) / size);
    const double stride = ceil(tiles / CLAMP(most, 1, MOST_TICKS));
    const double first = MIN(scale->low, scale->high) + size / 2;
    Ticks ticks = {0};
    for (int i = 0; i * stride < tiles; i++) {
        const double units = first + i * stride * size;
        add_tick(&ticks, scale, scale->axis->kind == AXIS_LOG ? pow(10, units) : units,
                 size == 1 ? 1 : MIN(1, pow(10, floor(log10(size / 2) + SLACK))));
    }
    return ticks;
}

/* At the same few numbers in each decade, as many as leave room, or else at every so many decades.
 */
static Ticks log_ticks(const Scale *scale, int most)
{
    static const struct {
        double leads[6];
        double per_decade; /* if all stood as close as the closest two */
    } SETS[] = {
        {{1, 1.5, 2, 3, 5, 7}, 8}, {{1, 2, 3, 5}, 5.7}, {{1, 2, 5}, 3}, {{1, 3}, 2}, {{1}, 0}};
    const double decades = scale->high - scale->low;
    size_t set = 0;
    while (SETS[set].per_decade * decades > most)
        set++;
    const double *leads = SETS[set].leads;
    const int stride = (int)ceil(decades / most);
    Ticks ticks = {0};
    for (int power = (int)floor(scale->low); power <= scale->high; power++)
        for (size_t i = 0; i < COUNT_OF(SETS[set].leads) && power % stride == 0; i++)
            add_tick(&ticks, scale, leads[i] * pow(10, power),
                     pow(10, power - (leads[i] != floor(leads[i]))));
    return ticks;
}

Ticks scale_ticks(const Scale *scale, int most)
{
    const Axis *axis = scale->axis;
    most = CLAMP(most, 1, MOST_TICKS);
    double span = fabs(scale->high - scale->low);
    if (axis->kind == AXIS_LOG && span > log10(3))
        return log_ticks(scale, most);
    if (axis->kind == AXIS_LOG)
        span = pow(10, scale->high) - pow(10, scale->low);
    const bool discrete = axis->kind == AXIS_WHOLE || axis->kind == AXIS_DATE;
    const double unit = axis->kind == AXIS_DATE ? TIME_DAY : 1;
    const double step = scale_round_step(span / unit / most);
    return scale_ticks_every(scale, unit * (discrete ? MAX(step, 1) : step));
}
