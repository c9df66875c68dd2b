#include "report/moves/level_chart.h"

#include "base/stats.h"

static const double UNSEEN_SHARE = 0.005; /* of the wins, on either side, may fall off the chart */
static const double PAST_LIMIT = 1.5;     /* how far the axis runs, against today's limit */
static const double DEPARTURE = 0.1;      /* of the tallest bar: a smaller gap would not show */
static const double HEADROOM = 1.5;       /* the most that a curve may stretch the y axis */

/* Each array runs over the moves from 0 to `last`. */
typedef struct {
    Chart *chart;
    int first, last;
    int limit; /* today's, or where the slider starts */
    int seen;  /* the bars up to here are real wins */
    double *moves, *shares, *fitted, *bots;
} Canvas;

/* The move by which a share of the wins are in. */
static int win_quantile(const Histogram *moves, double share)
{
    const double all = (double)histogram_wins(moves, 0, MAX_MOVES);
    return MAX(histogram_reach(moves, floor(share * all) + 1), 0);
}

static void choose_range(Canvas *canvas, const MoveModel *model, uint32_t version, int new_limit)
{
    const Version *level = &model->slice->versions[version];
    const Histogram *wins = level->moves.win_count || !model->levels[version].bots
                                ? &level->moves
                                : model->levels[version].bots;
    const int body = win_quantile(wins, 1 - 4 * UNSEEN_SHARE);
    const int margin = MAX((level->limit ? level->limit : body) / 10, 1);
    canvas->first = MAX(MIN(win_quantile(wins, UNSEEN_SHARE), canvas->limit) - margin, 0);
    canvas->last = level->limit ? (int)ceil(level->limit * PAST_LIMIT) : body + margin;
    /* The slider widens the axis by strides, so that it does not move at every key. */
    while (new_limit <= canvas->first && canvas->first > 0)
        canvas->first = MAX(canvas->first - 2 * margin, 0);
    while (new_limit >= canvas->last && (level->limit || new_limit != canvas->limit))
        canvas->last += 2 * margin;
}

/* Adds the moves from `first` to `last` that lie on the chart. */
static void add_part(const Canvas *canvas, Series series, const double *y, int first, int last)
{
    first = MAX(first, canvas->first);
    last = MIN(last, canvas->last);
    if (first > last)
        return;
    series.count = last - first + 1;
    series.x = canvas->moves + first;
    series.y = y + first;
    chart_add(canvas->chart, series);
}

static void add_bars(const Canvas *canvas, int new_limit)
{
    const Series wins = {SERIES_BARS, "wins", .style = STYLE_DATA,
                         .help = "how many attempts were won on each move"};
    const Series lost = {SERIES_SHADE, "lost", .style = STYLE_BAD, .mark = GLYPH_MEDIUM,
                         .help = "wins that the lower limit would take away"};
    const Series gained = {SERIES_SHADE, "gained", .style = STYLE_GOOD, .mark = GLYPH_MEDIUM,
                           .help = "failed attempts that the higher limit would turn into wins"};
    const Series beyond = {SERIES_SHADE, "past the limit", .style = STYLE_DIM, .mark = GLYPH_LIGHT,
                           .help = "wins that took more than the limit"};
    add_part(canvas, wins, canvas->shares, 0, MIN(canvas->limit, new_limit));
    add_part(canvas, lost, canvas->shares, new_limit + 1, canvas->limit);
    add_part(canvas, gained, canvas->shares, canvas->limit + 1, new_limit);
    add_part(canvas, beyond, canvas->shares, MAX(canvas->limit, new_limit) + 1, canvas->seen);
}

static double highest(const Canvas *canvas, const double *y)
{
    double top = 0;
    for (int move = canvas->first; move <= canvas->last; move++)
        top = fmax(top, y[move]);
    return top;
}

static void add_curve(const Canvas *canvas, Series series, const Fit *fit, double *y)
{
    negbin_masses(fit->curve, canvas->last + 1, y);
    for (int move = 0; move <= canvas->last; move++)
        y[move] *= fit->share;
    series.kind = SERIES_LINE;
    add_part(canvas, series, y, 0, canvas->last);
}

/* The shaded area is the forecast, so its own marks start where that ends. */
static void add_departure(const Canvas *canvas, int new_limit)
{
    const double least = DEPARTURE * highest(canvas, canvas->shares);
    const int first = MAX(canvas->seen, new_limit) + 1;
    double *tail = NEW(double, canvas->last + 1);
    bool departs = false;
    for (int move = first; move <= canvas->last; move++) {
        const bool apart = fabs(canvas->shares[move] - canvas->fitted[move]) > least;
        tail[move] = apart ? canvas->shares[move] : NAN;
        departs |= apart;
    }
    if (departs)
        add_part(
            canvas,
            (Series){
                SERIES_POINTS, "forecast", STYLE_PLAN, .mark = GLYPH_BULLET,
                .help =
                    "where the forecast parts from the curve; it follows the wins near the limit"},
            tail, first, canvas->last);
    free(tail);
}

static Chart *canvas_close(const Canvas *canvas, bool limited, int new_limit)
{
    Chart *chart = canvas->chart;
    const double bars = fmax(highest(canvas, canvas->shares), chart->y.high);
    const double curves = fmax(highest(canvas, canvas->fitted), highest(canvas, canvas->bots));
    chart->x.low = canvas->first - 0.5;
    chart->x.high = canvas->last + 0.5;
    chart->y.high = bars > 0 ? CLAMP(curves, bars, HEADROOM * bars) : curves;
    if (limited)
        chart_rule(chart,
                   (Rule){"limit", canvas->limit, .style = STYLE_STRONG, .help = "today's limit"});
    if (new_limit != canvas->limit)
        chart_rule(chart, (Rule){"new limit", new_limit, STYLE_ACCENT, .dotted = true,
                                 .help = "where the slider stands"});
    free(canvas->moves);
    return chart;
}

static const char *share_title(const Slice *slice, const Version *level)
{
    if (level->limit)
        return slice->has.limits && !slice->has.failures ? "share of wins" : "share of attempts";
    return level->moves.win_count < level->moves.attempt_count
               ? "share of attempts, had nobody given up"
               : "share of attempts";
}

static Canvas canvas_open(const MoveModel *model, uint32_t version, int new_limit)
{
    const Slice *slice = model->slice;
    Canvas canvas = {
        chart_new(
            NULL, (Axis){slice_unit_name(slice), .kind = AXIS_WHOLE},
            (Axis){share_title(slice, &slice->versions[version]), AXIS_PERCENT, .from_zero = true}),
        .limit = moves_limit(model, version),
        .seen = model->cumulatives[version].seen,
    };
    choose_range(&canvas, model, version, new_limit);
    const size_t size = canvas.last + 1;
    canvas.moves = NEW(double, 4 * size);
    canvas.shares = canvas.moves + size;
    canvas.fitted = canvas.shares + size;
    canvas.bots = canvas.fitted + size;
    for (size_t move = 0; move < size; move++)
        canvas.moves[move] = (double)move;
    return canvas;
}

static Chart *bots_chart(const MoveModel *model, uint32_t version, int new_limit)
{
    const LevelFit *level = &model->levels[version];
    if (!level->bot_fit.exists)
        return NULL;
    const Canvas canvas = canvas_open(model, version, new_limit);
    if (level->fit.exists) {
        add_curve(&canvas,
                  (Series){.name = "players' fit",
                           STYLE_FIT,
                           .help = "the smooth shape of the players' wins"},
                  &level->fit, canvas.fitted);
    } else {
        for (int move = 0; move <= canvas.last && move < level->bots->size; move++)
            canvas.shares[move] =
                (double)histogram_at(level->bots, move).wins / (double)level->bots->attempt_count;
        add_part(&canvas, (Series){SERIES_BARS, "bots' wins", .style = STYLE_OTHER}, canvas.shares,
                 0, canvas.last);
    }
    add_curve(&canvas,
              (Series){.name = "bots' fit",
                       level->fit.exists ? STYLE_OTHER : STYLE_FIT,
                       .mark = GLYPH_DOUBLE,
                       .help = "the smooth shape of the bots' wins"},
              &level->bot_fit, canvas.bots);
    return canvas_close(&canvas, model->slice->versions[version].limit > 0, new_limit);
}

Chart *level_bots_chart(const MoveModel *model, uint32_t version)
{
    return bots_chart(model, version, moves_limit(model, version));
}

Chart *level_chart(const MoveModel *model, uint32_t version, int new_limit, Skill skill)
{
    const Version *level = &model->slice->versions[version];
    const Fit *fit = &model->levels[version].fit;
    if (skill != SKILL_ALL && !level->bands)
        return NULL;
    if (!model->cumulatives[version].seen && !fit->exists)
        return skill == SKILL_ALL ? bots_chart(model, version, new_limit) : NULL;
    const Canvas canvas = canvas_open(model, version, new_limit);
    /* The groups share one scale, so that their charts compare. */
    for (int group = SKILL_WEAK; skill != SKILL_ALL && group < SKILL_ALL; group++) {
        moves_shares(model, version, (Skill)group, canvas.last + 1, canvas.shares);
        canvas.chart->y.high = fmax(canvas.chart->y.high, highest(&canvas, canvas.shares));
    }
    moves_shares(model, version, skill, canvas.last + 1, canvas.shares);
    add_bars(&canvas, new_limit);
    if (skill == SKILL_ALL && fit->exists)
        add_curve(
            &canvas,
            (Series){
                .name = "fitted curve",
                STYLE_FIT,
                .key = "neg. binomial",
                .help =
                    "the smooth shape of the wins, run on past the limit (a negative binomial)"},
            fit, canvas.fitted);
    if (skill == SKILL_ALL && canvas.seen)
        add_departure(&canvas, new_limit);
    return canvas_close(&canvas, level->limit > 0, new_limit);
}
