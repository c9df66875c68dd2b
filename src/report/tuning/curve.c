#include "report/tuning/curve.h"

#include "render/glyph.h"
#include "tuning/plan_effect.h"

/* Attempts per win; NaN where a level has no win, no target or no change. */
typedef struct {
    double *actual, *mean, *target, *target_mean, *planned;
} Curve;

static Curve curve_new(const MoveModel *model, const Targets *targets, const Plan *plan)
{
    const Slice *slice = model->slice;
    const size_t count = slice->live_count;
    double *values = NEW(double, 5 * count);
    const Curve curve = {values, values + count, values + 2 * count, values + 3 * count,
                         values + 4 * count};
    for (size_t i = 0; i < count; i++) {
        const uint32_t version = slice->live[i];
        const Change *change = plan_find(plan, slice_level_id(slice, version));
        const bool changes = change && change->new_limit != slice->versions[version].limit;
        curve.actual[i] = stats_ratio(1, slice_rate(slice, version));
        curve.target[i] = stats_ratio(1, targets->of[version].rate);
        curve.planned[i] = changes ? stats_ratio(1, plan_forecast(plan, model, version).rate) : NAN;
    }
    stats_moving_mean(curve.actual, count, CURVE_WINDOW, curve.mean);
    stats_moving_mean(curve.target, count, CURVE_WINDOW, curve.target_mean);
    const bool has_trend = count > CURVE_WINDOW && problems_see_order(slice);
    for (size_t i = 0; i < count; i++) {
        if (!has_trend || !slice->versions[slice->live[i]].moves.attempt_count)
            curve.mean[i] = NAN;
        if (!has_trend)
            curve.target_mean[i] = NAN;
    }
    return curve;
}

static void add_if_any(Chart *chart, Series series)
{
    if (!isnan(stats_mean(series.y, series.count)))
        chart_add(chart, series);
}

Chart *curve_chart(const MoveModel *model, const Targets *targets, const Plan *plan)
{
    const Slice *slice = model->slice;
    const size_t count = slice->live_count;
    const char **ids = NEW(const char *, count);
    for (size_t i = 0; i < count; i++)
        ids[i] = slice_level_id(slice, slice->live[i]);
    Chart *chart =
        chart_new(NULL, (Axis){"level", AXIS_WHOLE, .labels = ids, .label_count = count},
                  (Axis){"attempts per win, log scale", AXIS_LOG, .from_zero = true, .base = 1});
    free(ids);

    const Curve curve = curve_new(model, targets, plan);
    add_if_any(chart, (Series){SERIES_SHADE, "actual", STYLE_DATA, count, .y = curve.actual,
                               .peaks = true});
    add_if_any(chart, (Series){SERIES_LINE, "targets' mean", STYLE_TARGET, count,
                               .y = curve.target_mean, .mark = GLYPH_DASHES, .zoom = ZOOM_OUT});
    add_if_any(chart, (Series){SERIES_LINE, text_label("mean of %d", CURVE_WINDOW).text, STYLE_FIT,
                               count, .y = curve.mean, .mark = GLYPH_ACROSS});
    add_if_any(chart, (Series){SERIES_POINTS, "target", STYLE_TARGET, count, .y = curve.target,
                               .mark = GLYPH_RING, .zoom = ZOOM_IN});
    add_if_any(chart, (Series){SERIES_POINTS, "planned", STYLE_PLAN, count, .y = curve.planned,
                               .mark = GLYPH_DIAMOND});
    free(curve.actual);
    return chart;
}

Table *curve_table(const MoveModel *model, const Targets *targets, const Plan *plan)
{
    static const Column COLUMNS[] = {
        {"level", "level", "the level's id", .kind = KIND_ID},
        {"attempts_per_win", "actual", "attempts per win", .kind = KIND_NUMBER},
        {"moving_mean", "mean", "of the 12 levels around", .kind = KIND_NUMBER},
        {"target_attempts", "target", "attempts per win at the target", .kind = KIND_NUMBER},
        {"planned_attempts", "planned", "the forecast at the planned limit", .kind = KIND_NUMBER},
    };
    const Slice *slice = model->slice;
    const Curve curve = curve_new(model, targets, plan);
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    for (size_t i = 0; i < slice->live_count; i++)
        TABLE_ADD(table, value_text(slice_level_id(slice, slice->live[i])),
                  value_number(curve.actual[i]), value_number(curve.mean[i]),
                  value_number(curve.target[i]), value_number(curve.planned[i]));
    free(curve.actual);
    return table;
}
