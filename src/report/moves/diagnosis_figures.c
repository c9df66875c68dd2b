/* Figs. 4 to 7 and 9 of "Statistical Modelling of Level Difficulty in Puzzle Games". */
#include "base/stats.h"
#include "report/moves/diagnosis.h"

enum { LINE_POINTS = 24 };

/* A chart too narrow for the paper's bins of 2 points gets bins of 10. */
enum { COARSE_BINS = 5 };

static const double RATE_MISS = 0.1; /* a fitted rate is off when it misses by this share */

/* Scratch arrays with room for every level. */
typedef struct {
    Page *page;
    const Diagnosis *diagnosis;
    size_t count;
    double *x, *y;
} Figure;

static const Fit *fit_at(const Figure *figure, size_t i)
{
    return &figure->diagnosis->model->levels[figure->diagnosis->levels[i].version].fit;
}

static void add_fact(const Figure *figure, Column column, double number)
{
    page_fact(figure->page, column, value_number(number));
}

/* A series with no point stays out of the legend. */
static void add_points(const Figure *figure, Chart *chart, const char *name, Style style,
                       uint32_t mark)
{
    if (!isnan(stats_mean(figure->y, figure->count)))
        chart_add(chart, (Series){SERIES_POINTS, name, style, figure->count, figure->x, figure->y,
                                  .mark = mark});
}

/* Over the range of the figure's x. */
static void add_line(const Figure *figure, Chart *chart, const char *name, Style style, Line line)
{
    const double low = stats_quantile(figure->x, figure->count, 0);
    const double high = stats_quantile(figure->x, figure->count, 1);
    double x[LINE_POINTS], y[LINE_POINTS];
    for (int i = 0; i < LINE_POINTS; i++) {
        x[i] = low + (high - low) * i / (LINE_POINTS - 1);
        y[i] = line.intercept + line.slope * x[i];
        y[i] = chart->y.kind == AXIS_LOG ? exp(y[i]) : y[i];
    }
    if (!isnan(line.slope))
        chart_add(chart, (Series){SERIES_LINE, name, style, LINE_POINTS, x, y,
                                  .mark = style == STYLE_FIT ? GLYPH_ACROSS : GLYPH_DOT});
}

static void add_variance(const Figure *figure)
{
    const Line line = figure->diagnosis->variance;
    if (!line.count)
        return;
    page_section(figure->page, "variance", "Spread of what is left on a win (Fig. 4)");
    add_fact(figure,
             (Column){"slope", "Slope", "variance = slope × mean, as a negative binomial needs",
                      .kind = KIND_NUMBER},
             line.slope);
    add_fact(figure, (Column){"r2", "R²", "85% in the paper", .kind = KIND_RATE}, line.r2);
    const Label across =
        text_label("mean %s left", slice_unit_name(figure->diagnosis->model->slice));
    Chart *chart = chart_new(NULL, (Axis){across.text, .from_zero = true},
                             (Axis){"variance", .from_zero = true});
    for (size_t i = 0; i < figure->count; i++) {
        figure->x[i] = figure->diagnosis->levels[i].left.mean;
        figure->y[i] = figure->diagnosis->levels[i].left.variance;
    }
    add_line(figure, chart, "fitted slope", STYLE_FIT, line);
    add_points(figure, chart, "levels", STYLE_DATA, GLYPH_DISC);
    page_chart(figure->page, chart);
}

/* Attempts stand in where players are not known. */
static double audience(const Figure *figure, size_t i)
{
    const Slice *slice = figure->diagnosis->model->slice;
    const Histogram *moves = &slice->versions[figure->diagnosis->levels[i].version].moves;
    return (double)(slice->has.players ? moves->player_count : moves->attempt_count);
}

/* The levels in thirds, by how many have played them. */
static void add_audiences(const Figure *figure, Chart *chart)
{
    static const Style STYLES[] = {STYLE_OTHER, STYLE_PLAN, STYLE_DATA};
    static const uint32_t MARKS[] = {GLYPH_RING, GLYPH_DIAMOND, GLYPH_DISC};
    enum { THIRDS = COUNT_OF(STYLES) };
    double bounds[THIRDS + 1] = {-1};
    for (size_t i = 0; i < figure->count; i++)
        figure->y[i] = audience(figure, i);
    for (int third = 1; third <= THIRDS; third++)
        bounds[third] = floor(stats_quantile(figure->y, figure->count, (double)third / THIRDS));
    for (int third = 0; third < THIRDS; third++) {
        for (size_t i = 0; i < figure->count; i++) {
            const double size = audience(figure, i);
            const bool within = size > bounds[third] && size <= bounds[third + 1];
            figure->y[i] = within ? fit_at(figure, i)->curve.n : NAN;
        }
        const Label name = text_label(
            "up to %s",
            text_counted((int64_t)bounds[third + 1],
                         figure->diagnosis->model->slice->has.players ? "player" : "attempt")
                .text);
        add_points(figure, chart, name.text, STYLES[third], MARKS[third]);
    }
}

static void add_parameters(const Figure *figure)
{
    static const Column CLUSTERS[] = {
        {"central", "Central", "levels that one scale describes", .kind = KIND_COUNT},
        {"bound", "On the bound", "p = 0.001: the fit saw only a rising ramp", .kind = KIND_COUNT},
        {"narrow", "Narrow", "n > 200: tutorials, and levels with little luck", .kind = KIND_COUNT},
    };
    const Diagnosis *diagnosis = figure->diagnosis;
    page_section(figure->page, "parameters", "The fitted parameters (Fig. 5)");
    for (int cluster = 0; cluster < CLUSTER_COUNT; cluster++)
        add_fact(figure, CLUSTERS[cluster], diagnosis->clusters[cluster]);
    add_fact(figure,
             (Column){"a", "a", "log n = a p + b, with p = 1 / (1 + scale)", .kind = KIND_NUMBER},
             diagnosis->scale.slope);
    add_fact(figure, (Column){"b", "b", .kind = KIND_NUMBER}, diagnosis->scale.intercept);
    add_fact(figure, (Column){"r2", "R²", "87% in the paper", .kind = KIND_RATE},
             diagnosis->scale.r2);
    Chart *chart = chart_new(NULL, (Axis){"p", .low = 0, .high = 1}, (Axis){"n", .kind = AXIS_LOG});
    for (size_t i = 0; i < figure->count; i++)
        figure->x[i] = fit_at(figure, i)->curve.p;
    add_line(figure, chart, "scale model", STYLE_FIT, diagnosis->scale);
    add_audiences(figure, chart);
    page_chart(figure->page, chart);
}

static void add_distance(const Figure *figure)
{
    static const char *const NAMES[] = {"fitted rate low", "rate within 10%", "rate high"};
    static const Style STYLES[] = {STYLE_BAD, STYLE_DATA, STYLE_OTHER};
    static const uint32_t MARKS[] = {GLYPH_DOWN, GLYPH_DISC, GLYPH_UP};
    page_section(figure->page, "distance", "Distance between the wins and the fit (Fig. 6)");
    const Label across =
        text_label("fitted mean %s", slice_unit_name(figure->diagnosis->model->slice));
    Chart *chart = chart_new(NULL, (Axis){across.text, .kind = AXIS_LOG},
                             (Axis){"distance D", .kind = AXIS_LOG});
    for (int side = 0; side < (int)COUNT_OF(NAMES); side++) {
        for (size_t i = 0; i < figure->count; i++) {
            const Fit *fit = fit_at(figure, i);
            const double miss = fit->rate / figure->diagnosis->levels[i].observed - 1;
            figure->x[i] = negbin_mean(fit->curve);
            figure->y[i] = 1 + (miss > RATE_MISS) - (miss < -RATE_MISS) == side ? fit->ks : NAN;
        }
        add_points(figure, chart, NAMES[side], STYLES[side], MARKS[side]);
    }
    chart_rule(chart, (Rule){"the 5% test", FIT_KS_BOUND, STYLE_WARNING, .horizontal = true,
                             .dotted = true});
    page_chart(figure->page, chart);
}

static void add_completion(const Figure *figure)
{
    const Diagnosis *diagnosis = figure->diagnosis;
    const Line line = diagnosis->completion;
    if (!line.count)
        return;
    page_section(figure->page, "completion", "Fitted against observed completion (Fig. 7)");
    add_fact(figure,
             (Column){"slope", "Slope", "fitted = slope × observed + intercept", KIND_NUMBER,
                      .decimals = 3},
             line.slope);
    add_fact(figure,
             (Column){"intercept", "Intercept", "the paper has 1.035 and -0.104", KIND_NUMBER,
                      .decimals = 3},
             line.intercept);
    add_fact(figure, (Column){"r2", "R²", "75% in the paper", .kind = KIND_RATE}, line.r2);
    add_fact(figure,
             (Column){"error_before", "Median error", "of the rate itself; 49% in the paper",
                      .kind = KIND_RATE},
             diagnosis->error_before);
    add_fact(figure,
             (Column){"error_after", "Once corrected", "by that line; 23% in the paper",
                      .kind = KIND_RATE},
             diagnosis->error_after);
    Chart *chart = chart_new(NULL, (Axis){"observed", AXIS_PERCENT, .low = 0, .high = 1},
                             (Axis){"fitted", AXIS_PERCENT, .low = 0, .high = 1});
    for (size_t i = 0; i < figure->count; i++) {
        figure->x[i] = diagnosis->levels[i].observed;
        figure->y[i] = fit_at(figure, i)->converged ? fit_at(figure, i)->rate : NAN;
    }
    add_line(figure, chart, "equal", STYLE_DIM, (Line){.slope = 1});
    add_line(figure, chart, "trend", STYLE_FIT, line);
    add_points(figure, chart, "levels", STYLE_DATA, GLYPH_DISC);
    page_chart(figure->page, chart);
}

/* The mean over the levels in `count` bins of the map, for one change of limit. */
static double mean_change(const Diagnosis *diagnosis, int first, int count, int delta)
{
    double sum = 0, levels = 0;
    for (int bin = first; bin < first + count; bin++) {
        const double change = diagnosis->map[bin][MAP_REACH + delta];
        sum += isnan(change) ? 0 : diagnosis->map_levels[bin] * change;
        levels += isnan(change) ? 0 : diagnosis->map_levels[bin];
    }
    return stats_ratio(sum, levels);
}

static void add_tiles(Chart *chart, const Diagnosis *diagnosis, int merged, Zoom zoom)
{
    enum { MOST_TILES = MAP_RATES * (2 * MAP_REACH + 1) };
    double rates[MOST_TILES], deltas[MOST_TILES], changes[MOST_TILES];
    size_t tiles = 0;
    for (int bin = 0; bin < MAP_RATES; bin++) {
        for (int delta = -MAP_REACH; delta <= MAP_REACH; delta++) {
            rates[tiles] = (bin + 0.5) / MAP_RATES;
            deltas[tiles] = delta;
            changes[tiles++] = mean_change(diagnosis, bin - bin % merged, merged, delta);
        }
    }
    chart_add(chart, (Series){SERIES_HEAT, "points", STYLE_DATA, tiles, rates, deltas, .z = changes,
                              .z_kind = AXIS_POINTS, .zoom = zoom});
}

static void add_change(const Figure *figure)
{
    const Diagnosis *diagnosis = figure->diagnosis;
    const double added = mean_change(diagnosis, 0, MAP_RATES, 1);
    if (isnan(added))
        return;
    page_section(figure->page, "change", "What a change of limit does (Fig. 9)");
    add_fact(figure,
             (Column){"one_more", "One more",
                      "points, on the average level; the rule of thumb is 2", .kind = KIND_POINTS},
             added);
    add_fact(figure, (Column){"one_fewer", "One fewer", .kind = KIND_POINTS},
             mean_change(diagnosis, 0, MAP_RATES, -1));
    Chart *chart = chart_new(NULL, (Axis){"completion today", .kind = AXIS_PERCENT},
                             (Axis){"change of limit", .kind = AXIS_WHOLE});
    add_tiles(chart, diagnosis, 1, ZOOM_IN);
    add_tiles(chart, diagnosis, COARSE_BINS, ZOOM_OUT);
    page_chart(figure->page, chart);
}

void diagnosis_add_figures(Page *page, const Diagnosis *diagnosis)
{
    const size_t count = diagnosis->level_count;
    const Figure figure = {page, diagnosis, count, NEW(double, count), NEW(double, count)};
    add_variance(&figure);
    add_parameters(&figure);
    add_distance(&figure);
    add_completion(&figure);
    diagnosis_add_examples(page, diagnosis);
    add_change(&figure);
    free(figure.x);
    free(figure.y);
}
