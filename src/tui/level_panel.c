#include "tui/level_panel.h"

#include "base/stats.h"
#include "report/level_chart.h"
#include "tui/planning.h"
#include "tui/slider.h"

enum {
    VALUE_X = 12, /* where the values start, after their labels */
    TRACK_X = 24,
    LONGEST_TRACK = 61,
    NOTE_LINES = 2,
    SKILL_ABREAST = 90, /* the least width for the three groups side by side */
    SKILL_BELOW = 34,   /* the least height for them to follow the forecast */
    SKILL_LINES = 11,
};

void panel_draw_title(const View *view, uint32_t version, Grid line)
{
    const Slice *slice = engine_slice(view->engine);
    const Version *level = &slice->versions[version];
    const char *label = slice_attribute(slice, version, "label");
    const Label parts[] = {
        text_label("%s", label ? label : ""),
        level->previous != NO_ID ? text_label("version %s", level->name) : (Label){""},
        text_counted(level->moves.attempt_count, "attempt"),
        level->moves.player_count ? text_counted(level->moves.player_count, "player") : (Label){""},
    };
    int x = grid_printf(line, 0, 0, STYLE_TITLE, "Level %s", slice_level_id(slice, version));
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (*parts[i].text && x + 3 + grid_measure(line, parts[i].text) <= line.width)
            x = grid_printf(line, x, 0, STYLE_PLAIN, " · %s", parts[i].text);
}

const char *panel_shortcoming(const MoveModel *model, uint32_t version)
{
    if (!model->slice->has.moves)
        return "The data has no moves_used or moves_left column, so there is no histogram of moves "
               "and no forecast.";
    if (model->slice->versions[version].moves.attempt_count == 0)
        return "No attempt at this level is counted, so there is no forecast.";
    return "This level has no recorded moves to forecast from.";
}

static int today(Panel panel)
{
    return moves_limit(panel.model, panel.version);
}

static Forecast forecast_at(Panel panel, int limit, Skill skill)
{
    return moves_forecast(panel.model, panel.version, limit, skill);
}

static Label attempts_per_win(double rate)
{
    return rate > 0 ? text_label("%.*f", rate < 0.01 ? 0 : 2, 1 / rate) : text_label("-");
}

/* "31.2%", or once the limit is slid, "31.2% → 46.0%". Returns the x after it. */
static int draw_change(Panel panel, Grid line, int x, Label from, Label to)
{
    if (panel.limit != today(panel))
        x = grid_printf(line, x, 0, STYLE_PLAIN, "%s → ", from.text);
    return grid_text(line, x, 0, STYLE_STRONG, to.text);
}

static int track_x(Panel panel, Grid track, int limit)
{
    const int top = slider_top(panel.model, panel.version);
    return (int)lround((double)(MIN(limit, top) - 1) * (track.width - 1) / (top - 1));
}

static Place draw_slider(Panel panel, Grid line)
{
    const Slice *slice = panel.model->slice;
    const bool limited = slice->versions[panel.version].limit > 0;
    grid_text(line, 0, 0, STYLE_PLAIN, slice->unit == UNIT_SECONDS ? "Time limit" : "Move limit");
    const int x = draw_change(panel, line, VALUE_X,
                              limited ? text_label("%d", today(panel)) : text_label("none"),
                              limited || panel.limit != today(panel) ? text_label("%d", panel.limit)
                                                                     : text_label("none"));
    const Grid track = grid_part(line, MAX(TRACK_X, x + 1), 0, LONGEST_TRACK, 1);
    grid_fill(track, GLYPH_ACROSS, STYLE_FRAME);
    grid_put(track, 0, 0, GLYPH_TEE_RIGHT, STYLE_FRAME);
    grid_put(track, track.width - 1, 0, GLYPH_TEE_LEFT, STYLE_FRAME);
    grid_put(track, track_x(panel, track, today(panel)), 0, GLYPH_CROSS, STYLE_FRAME);
    grid_put(track, track_x(panel, track, panel.limit), 0, GLYPH_DIAMOND, STYLE_ACCENT);
    return view_place(panel.view, track);
}

/* Writes a remark only if it fits whole. */
static int draw_aside(Grid line, int x, Style style, const char *text)
{
    return x + 2 + grid_measure(line, text) <= line.width ? grid_text(line, x + 2, 0, style, text)
                                                          : x;
}

static int draw_rates(Panel panel, Grid line, int x, Skill skill)
{
    const Forecast now = forecast_at(panel, today(panel), skill),
                   then = forecast_at(panel, panel.limit, skill);
    const double change = then.rate - now.rate;
    x = draw_change(panel, line, x, text_percent(now.rate), text_percent(then.rate));
    if (panel.limit != today(panel) && !isnan(change))
        x = draw_aside(line, x, change < 0 ? STYLE_BAD : STYLE_GOOD,
                       text_label("%+.1f", 100 * change).text);
    if (!isnan(then.low))
        x = draw_aside(line, x, STYLE_PLAIN,
                       text_label("(%.1f–%.1f)", 100 * then.low, 100 * then.high).text);
    return x;
}

static void draw_completion(Panel panel, Grid line)
{
    grid_text(line, 0, 0, STYLE_PLAIN, "Completion");
    draw_aside(line, draw_rates(panel, line, VALUE_X, SKILL_ALL) - 1, STYLE_DIM, "90% interval");
}

static void draw_attempts(Panel panel, Grid line)
{
    const Forecast then = forecast_at(panel, panel.limit, SKILL_ALL);
    Forecast plain = then; /* the note has room to say the rest in words */
    plain.far = plain.pooled = false;
    grid_text(line, 0, 0, STYLE_PLAIN, "Attempts");
    const int x = draw_change(panel, line, VALUE_X,
                              attempts_per_win(forecast_at(panel, today(panel), SKILL_ALL).rate),
                              attempts_per_win(then.rate));
    draw_aside(line, grid_text(line, x, 0, STYLE_PLAIN, " per win"), STYLE_DIM,
               forecast_basis_name(plain).text);
}

static void draw_aims(Panel panel, Grid line)
{
    const Target target = engine_targets(panel.view->engine)->of[panel.version];
    const int planned = planning_limit(panel.view, panel.version);
    grid_text(line, 0, 0, STYLE_PLAIN, "Target");
    int x = isnan(target.rate)
                ? grid_text(line, VALUE_X, 0, STYLE_DIM, "none")
                : grid_text(line, VALUE_X, 0, STYLE_TARGET, target_describe(target).text);
    if (planned)
        x = draw_aside(line, x, STYLE_PLAN, text_label("planned: %d", planned).text);
    if (panel.limit != (planned ? planned : today(panel)))
        draw_aside(
            line, x, STYLE_DIM,
            text_label("%s plans %d", view_key(panel.view, ACTION_KEEP).text, panel.limit).text);
}

static void draw_pinned(Panel panel, Grid line)
{
    const Slice *slice = panel.model->slice;
    const double rate = slice_rate(slice, panel.pinned);
    const int limit = slice->versions[panel.pinned].limit;
    grid_text(line, 0, 0, STYLE_PLAIN, "Pinned");
    grid_printf(line, VALUE_X, 0, STYLE_OTHER, "level %s: %s%s, %s per win",
                slice_level_id(slice, panel.pinned), text_percent(rate).text,
                limit ? text_label(" at %d", limit).text : "", attempts_per_win(rate).text);
}

/* How far the slid number can be trusted. */
static void draw_caution(Panel panel, Grid grid)
{
    const Forecast then = forecast_at(panel, panel.limit, SKILL_ALL);
    const Backtest *backtest = engine_backtest(panel.view->engine);
    const int delta = panel.limit - today(panel);
    const double error = backtest ? backtest_error(backtest, delta) : NAN;
    const Grid first = grid_cut_top(&grid, 1);
    if (then.far)
        grid_text(first, 0, 0, STYLE_WARNING, "Too far from today's limit to trust.");
    else if (then.basis == BASIS_EXTRAPOLATED && !isnan(error))
        grid_printf(first, 0, 0, STYLE_DIM, "Back-test at %+d: off by %.1f points on average.",
                    delta, 100 * error);
    else if (then.basis == BASIS_EXTRAPOLATED && backtest)
        grid_printf(first, 0, 0, STYLE_DIM, "This game has no back-test at %+d.", delta);
    else
        grid = grid_part(first, 0, 0, first.width, 1);
    grid_text(grid, 0, 0, STYLE_DIM,
              then.pooled ? "Assumes the same mix of players, playing as today."
                          : "Assumes that players do not change how they play.");
}

/* What there is to say of the level as it is: its worst problem, and its fit. */
static void draw_verdict(Panel panel, Grid grid)
{
    const Problem *problem = problems_of(engine_problems(panel.view->engine), panel.version, NULL);
    const LevelFit *level = &panel.model->levels[panel.version];
    const int y = problem ? grid_wrap(grid, 0, STYLE_WARNING, problem->reason) : 0;
    const bool good = level->fit.status == STATUS_GOOD;
    const int x = grid_printf(grid, 0, y, good ? STYLE_DIM : STYLE_WARNING, "Curve: %s.",
                              good ? "good fit" : fit_status_name(level->fit.status));
    if (!isnan(level->randomness))
        grid_printf(grid, x, y, STYLE_DIM, " Winning is %s (scale %.2f).",
                    moves_randomness_name(level->randomness), level->fit.scale);
}

/* The pinned level's wins, as shares of its own attempts. */
static void add_pinned(Panel panel, Chart *chart)
{
    const Histogram *moves = &panel.model->slice->versions[panel.pinned].moves;
    double *shares = NEW(double, moves->size);
    for (int move = 0; move < moves->size; move++)
        shares[move] = moves->wins[move] ? (double)moves->wins[move] / moves->attempt_count : NAN;
    chart_add(chart, (Series){SERIES_POINTS, "pinned", STYLE_OTHER, moves->size, .y = shares,
                              .mark = GLYPH_RING});
    free(shares);
}

static void draw_group(Panel panel, Grid grid, Skill skill)
{
    static const char *const NAMES[SKILL_GROUPS] = {"Weak", "Middle", "Strong"};
    const Grid line = grid_cut_top(&grid, 1);
    draw_rates(panel, line, grid_printf(line, 0, 0, STYLE_TITLE, "%-7s", NAMES[skill]), skill);
    Chart *chart = level_chart(panel.model, panel.version, panel.limit, skill);
    if (!chart)
        return;
    chart->y.title = NULL;
    for (size_t i = 0; i < chart->series_count; i++)
        chart->series[i].name = NULL;
    for (size_t i = 0; i < chart->rule_count; i++)
        chart->rules[i].name = NULL;
    chart_draw(chart, grid);
    chart_free(chart);
}

static void draw_groups(Panel panel, Grid grid)
{
    const bool abreast = grid.width >= SKILL_ABREAST && grid.height < 3 * SKILL_LINES;
    const int size = (abreast ? grid.width : grid.height) / SKILL_GROUPS;
    for (Skill skill = SKILL_WEAK; skill < SKILL_ALL; skill++) {
        const Grid part = abreast ? grid_cut_left(&grid, size) : grid_cut_top(&grid, size);
        draw_group(panel, grid_part(part, 0, 0, part.width - abreast, part.height), skill);
    }
}

static bool has_groups(Panel panel)
{
    return panel.model->slice->versions[panel.version].bands != NULL;
}

Place panel_draw_moves(Panel panel, Grid grid)
{
    if (grid.height >= SKILL_BELOW && grid.width >= SKILL_ABREAST && has_groups(panel)) {
        draw_groups(panel, grid_cut_bottom(&grid, SKILL_LINES));
        grid_cut_bottom(&grid, 1);
    }
    const Grid notes = grid_cut_bottom(&grid, NOTE_LINES);
    if (panel.limit == today(panel))
        draw_verdict(panel, notes);
    else
        draw_caution(panel, notes);
    if (panel.pinned != NO_ID)
        draw_pinned(panel, grid_cut_bottom(&grid, 1));
    draw_aims(panel, grid_cut_bottom(&grid, 1));
    draw_attempts(panel, grid_cut_bottom(&grid, 1));
    draw_completion(panel, grid_cut_bottom(&grid, 1));
    const Place track = draw_slider(panel, grid_cut_bottom(&grid, 1));
    Chart *chart = level_chart(panel.model, panel.version, panel.limit, SKILL_ALL);
    if (chart) {
        if (panel.pinned != NO_ID && panel.pinned != panel.version)
            add_pinned(panel, chart);
        chart_draw(chart, grid);
    }
    chart_free(chart);
    return track;
}

Place panel_draw_skill(Panel panel, Grid grid)
{
    const Place track = draw_slider(panel, grid_cut_bottom(&grid, 1));
    if (has_groups(panel))
        draw_groups(panel, grid);
    else
        view_draw_notice(grid, panel.model->slice->has.players
                                   ? "Too little is known of this level's players to tell the weak "
                                     "from the strong."
                                   : "The data has no player column, so weak and strong players "
                                     "cannot be told apart.");
    return track;
}
