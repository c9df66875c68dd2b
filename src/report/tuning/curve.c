#include "report/tuning/curve.h"

#include "render/glyph.h"
#include "tuning/plan_effect.h"

/* Attempts per win; NaN where a level has no win, no target or no change. */
typedef struct {
    double *actual, *mean, *target, *planned;
} Curve;

static Curve curve_new(Findings findings)
{
    const Slice *slice = findings.model->slice;
    const size_t count = slice->live_count;
    double *values = NEW(double, 4 * count);
    const Curve curve = {values, values + count, values + 2 * count, values + 3 * count};
    for (size_t i = 0; i < count; i++) {
        const uint32_t version = slice->live[i];
        curve.actual[i] = stats_ratio(1, slice_rate(slice, version));
        curve.target[i] = stats_ratio(1, plan_place_target(findings, version).rate);
        curve.planned[i] = stats_ratio(1, plan_forecast(findings, version).rate);
    }
    stats_moving_mean(curve.actual, count, CURVE_WINDOW, curve.mean);
    const bool has_trend = count > CURVE_WINDOW && problems_see_order(slice);
    for (size_t i = 0; i < count; i++)
        if (!has_trend || !slice->versions[slice->live[i]].moves.attempt_count)
            curve.mean[i] = NAN;
    return curve;
}

static void add_if_any(Chart *chart, Series series)
{
    if (!isnan(stats_mean(series.y, series.count)))
        chart_add(chart, series);
}

/* A moving mean jumps as each hard level enters it. A second pass leaves only the drift. */
static void smooth(double *values, size_t count, int passes)
{
    double *means = NEW(double, count);
    for (; passes > 0; passes--) {
        stats_moving_mean(values, count, CURVE_WINDOW, means);
        for (size_t i = 0; i < count; i++)
            values[i] = isnan(values[i]) && passes == 1 ? NAN : means[i];
    }
    free(means);
}

static void add_targets(Chart *chart, const Slice *slice, const Targets *targets)
{
    const size_t count = slice->live_count;
    double *low = NEW(double, 2 * count), *high = low + count;
    for (size_t i = 0; i < count; i++) {
        const Interval rates = problems_tolerated(targets->of[slice->live[i]]);
        low[i] = isnan(rates.high) ? NAN : 1 / fmin(rates.high, 1);
        high[i] = stats_ratio(1, rates.low);
    }
    chart_add(chart, (Series){SERIES_BAND, "target", STYLE_TARGET, count, .low = low, .high = high,
                              .zoom = ZOOM_IN,
                              .help = "the level's target; a mark within it is near enough"});
    /* With many levels to a column their bands would be a blur. */
    smooth(low, count, 2);
    smooth(high, count, 2);
    chart_add(chart, (Series){SERIES_LINE, "target trend", STYLE_TARGET, count, .low = low,
                              .high = high, .zoom = ZOOM_OUT,
                              .help = "where the trend should run; zoom in for each target"});
    free(low);
}

typedef enum { MARK_LEVEL, MARK_OTHER, MARK_EASY, MARK_HARD, MARK_COUNT } LevelMark;

/* By version, for the caller to free. */
static LevelMark *find_marks(const Problems *problems, const Slice *slice)
{
    LevelMark *marks = NEW(LevelMark, slice->version_count);
    for (const Problem *one = problems->items; one < problems->items + problems->count; one++) {
        const bool hard =
            one->kind == PROBLEM_TOO_HARD || one->kind == PROBLEM_SPIKE || one->kind == PROBLEM_RUN;
        const LevelMark mark = hard                            ? MARK_HARD
                               : one->kind == PROBLEM_TOO_EASY ? MARK_EASY
                                                               : MARK_OTHER;
        for (uint32_t v = one->version; v <= one->last_version; v++)
            marks[v] = MAX(marks[v], mark);
    }
    return marks;
}

static void add_levels(Chart *chart, const Slice *slice, const Problems *problems,
                       const double *attempts)
{
    static const Series LOOKS[MARK_COUNT] = {
        [MARK_LEVEL] = {SERIES_POINTS, "level", STYLE_DATA, .mark = GLYPH_BULLET, .zoom = ZOOM_OUT,
                        .help = "a level with no known problem"},
        [MARK_OTHER] = {SERIES_POINTS, "problem", STYLE_WARNING, .mark = '!', .peaks = true,
                        .help = "a fault other than difficulty, such as players leaving"},
        [MARK_EASY] = {SERIES_POINTS, "too easy", STYLE_GOOD, .mark = GLYPH_DOWN, .peaks = true,
                       .help = "won clearly more often than its target"},
        [MARK_HARD] = {SERIES_POINTS, "too hard", STYLE_BAD, .mark = GLYPH_UP, .peaks = true,
                       .help = "clearly harder than its target, or than the levels around it"},
    };
    LevelMark *marks = find_marks(problems, slice);
    double *heights = NEW(double, slice->live_count);
    for (LevelMark mark = 0; mark < MARK_COUNT; mark++) {
        for (uint32_t i = 0; i < slice->live_count; i++)
            heights[i] = marks[slice->live[i]] == mark ? attempts[i] : NAN;
        Series series = LOOKS[mark];
        series.count = slice->live_count;
        series.y = heights;
        add_if_any(chart, series);
        if (mark == MARK_LEVEL) { /* close up, the trend must not hide it */
            series.peaks = true;
            series.zoom = ZOOM_IN;
            add_if_any(chart, series);
        }
    }
    free(heights);
    free(marks);
}

Chart *curve_chart(Findings findings)
{
    const Slice *slice = findings.model->slice;
    const size_t count = slice->live_count;
    const char **ids = NEW(const char *, count);
    for (size_t i = 0; i < count; i++)
        ids[i] = slice_level_id(slice, slice->live[i]);
    Chart *chart = chart_new(
        NULL, (Axis){"level", AXIS_WHOLE, .labels = ids, .label_count = count},
        (Axis){"attempts per win: higher is harder", AXIS_LOG, .from_zero = true, .base = 1});
    free(ids);

    const Curve curve = curve_new(findings);
    add_levels(chart, slice, findings.problems, curve.actual);
    add_if_any(chart, (Series){SERIES_POINTS, "planned", STYLE_PLAN, count, .y = curve.planned,
                               .mark = GLYPH_DIAMOND, .peaks = true,
                               .help = "where the plan would put the level"});
    if (findings.targets->count)
        add_targets(chart, slice, findings.targets);
    smooth(curve.mean, count, 1);
    add_if_any(
        chart,
        (Series){SERIES_LINE, "trend", STYLE_FIT, count, .y = curve.mean, .mark = GLYPH_ACROSS,
                 .help = "how hard the game is around here: an average over the nearby levels"});
    free(curve.actual);
    return chart;
}

Table *curve_table(Findings findings)
{
    static const Column COLUMNS[] = {
        {"level", "level", "the level's id", .kind = KIND_ID},
        {"attempts_per_win", "actual", "attempts per win", .kind = KIND_NUMBER},
        {"moving_mean", "mean", "of the 12 levels around", .kind = KIND_NUMBER},
        {"target_attempts", "target", "attempts per win at the target", .kind = KIND_NUMBER},
        {"planned_attempts", "planned", "the forecast at the planned limit", .kind = KIND_NUMBER},
    };
    const Slice *slice = findings.model->slice;
    const Curve curve = curve_new(findings);
    Table *table = table_new(COLUMNS, COUNT_OF(COLUMNS));
    for (size_t i = 0; i < slice->live_count; i++)
        TABLE_ADD(table, value_text(slice_level_id(slice, slice->live[i])),
                  value_number(curve.actual[i]), value_number(curve.mean[i]),
                  value_number(curve.target[i]), value_number(curve.planned[i]));
    free(curve.actual);
    return table;
}
