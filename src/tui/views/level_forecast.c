/* The part of tui/views/level_panel.h that is words and numbers. */
#include "tui/views/level_panel.h"

#include "base/stats.h"
#include "report/levels/level_page.h"
#include "report/moves/forecast_words.h"
#include "tui/views/planning.h"

enum {
    TRACK_X = 24,
    LONGEST_TRACK = 61,
    LEAST_REACH = 10, /* of the track, on either side of today's limit */
    NOTE_LINES = 2,
    MOST_NOTE_LINES = 3,
};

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
    return rate > 0 ? text_label("%.*f", rate < 0.01 ? 0 : 2, 1 / rate)
                    : text_label("%s", rate == 0 ? "never won" : "-");
}

/* "31.2%", or once the limit is slid, "31.2% → 46.0%". Returns the x after it. */
static int draw_change(Grid line, int x, bool changed, Label from, Label to)
{
    if (changed)
        x = grid_printf(line, x, 0, STYLE_PLAIN, "%s → ", from.text);
    return grid_text(line, x, 0, STYLE_STRONG, to.text);
}

static Label limit_name(Panel panel, int limit)
{
    const bool none = limit == today(panel) && !panel.model->slice->versions[panel.version].limit;
    return none ? text_label("none") : text_label("%d", limit);
}

static int track_x(Track track, int limit)
{
    return (int)lround((double)(limit - track.low) * (track.place.width - 1) /
                       (track.high - track.low));
}

Track panel_draw_slider(Panel panel, Grid line)
{
    const int reach = MAX(LEAST_REACH, abs(panel.limit - today(panel)));
    grid_text(line, 0, 0, STYLE_PLAIN,
              panel.model->slice->unit == UNIT_SECONDS ? "Time limit" : "Move limit");
    const int x = draw_change(line, PANEL_VALUE_X, panel.limit != today(panel),
                              limit_name(panel, today(panel)), limit_name(panel, panel.limit));
    const Grid rail = grid_part(line, MAX(TRACK_X, x + 1), 0, LONGEST_TRACK, 1);
    const Track track = {view_place(panel.view, rail), MAX(today(panel) - reach, 1),
                         MIN(today(panel) + reach, MAX_MOVES)};
    grid_fill(rail, GLYPH_ACROSS, STYLE_FRAME);
    grid_put(rail, 0, 0, GLYPH_TEE_RIGHT, STYLE_FRAME);
    grid_put(rail, rail.width - 1, 0, GLYPH_TEE_LEFT, STYLE_FRAME);
    grid_put(rail, track_x(track, today(panel)), 0, GLYPH_CROSS, STYLE_FRAME);
    grid_put(rail, track_x(track, panel.limit), 0, GLYPH_DIAMOND, STYLE_ACCENT);
    return track;
}

int panel_draw_aside(Grid line, int x, Style style, const char *text)
{
    return x + 2 + grid_measure(line, text) <= line.width ? grid_text(line, x + 2, 0, style, text)
                                                          : x;
}

/* Without a limit, the forecast is of players who never give up, which the observed rate is not.
 * So the two never stand side by side. */
static bool is_unlimited(Panel panel)
{
    return forecast_at(panel, today(panel), SKILL_ALL).basis == BASIS_IMPOSED;
}

static Forecast shown_forecast(Panel panel, Skill skill)
{
    const Forecast forecast = forecast_at(panel, panel.limit, skill);
    return panel.limit == today(panel) && (is_unlimited(panel) || forecast.basis == BASIS_NONE)
               ? moves_observed(panel.model, panel.version, skill)
               : forecast;
}

int panel_draw_rates(Panel panel, Grid line, int x, Skill skill)
{
    const Forecast now = forecast_at(panel, today(panel), skill),
                   then = shown_forecast(panel, skill);
    const double points = (rint(1000 * then.rate) - rint(1000 * now.rate)) / 10; /* as shown */
    const bool changed = panel.limit != today(panel) && !is_unlimited(panel);
    const Label interval = text_label("(%.1f–%.1f)", 100 * then.low, 100 * then.high);
    const Label change = text_label("%+.1f", points);
    x = draw_change(line, x, changed, text_percent(now.rate), text_percent(then.rate));
    if (!isnan(then.low) &&
        x + grid_measure(line, interval.text) + 3 + grid_measure(line, change.text) <= line.width)
        x = grid_text(line, x + 1, 0, STYLE_PLAIN, interval.text);
    if (changed && !isnan(points))
        x = panel_draw_aside(line, x, points < 0 ? STYLE_BAD : STYLE_GOOD, change.text);
    return x;
}

static void draw_completion(Panel panel, Grid line)
{
    grid_text(line, 0, 0, STYLE_PLAIN, "Completion");
    const int x = panel_draw_rates(panel, line, PANEL_VALUE_X, SKILL_ALL);
    const Style last = grid_at(line, x - 1, 0).style; /* a change and its unit read as one */
    if (last == STYLE_GOOD || last == STYLE_BAD)
        grid_text(line, x, 0, last,
                  x + grid_measure(line, " points") <= line.width ? " points" : "");
    else if (panel.limit == today(panel) || is_unlimited(panel))
        panel_draw_aside(line, x - 1, STYLE_DIM,
                         panel.limit == today(panel) ? "likely range" : "if nobody gave up");
}

static void draw_attempts(Panel panel, Grid line)
{
    Forecast then = shown_forecast(panel, SKILL_ALL);
    then.far = then.pooled = false; /* the note has room to say these in words */
    grid_text(line, 0, 0, STYLE_PLAIN, "Attempts");
    int x = draw_change(line, PANEL_VALUE_X, panel.limit != today(panel) && !is_unlimited(panel),
                        attempts_per_win(forecast_at(panel, today(panel), SKILL_ALL).rate),
                        attempts_per_win(then.rate));
    if (then.rate > 0)
        x = grid_text(line, x, 0, STYLE_PLAIN, " per win");
    if (then.basis != BASIS_IMPOSED)
        panel_draw_aside(line, x, STYLE_DIM, forecast_basis_name(then).text);
}

static void draw_aims(Panel panel, Grid line)
{
    const Target target = plan_target(planning_plan(panel.view), engine_targets(panel.view->engine),
                                      panel.model->slice, panel.version);
    const int planned = planning_limit(panel.view, panel.version);
    grid_text(line, 0, 0, STYLE_PLAIN, "Target");
    int x = isnan(target.rate)
                ? grid_text(line, PANEL_VALUE_X, 0, STYLE_DIM, "none")
                : grid_text(line, PANEL_VALUE_X, 0, STYLE_TARGET, target_describe(target).text);
    if (planned)
        x = panel_draw_aside(line, x, STYLE_PLAN, text_label("planned: %d", planned).text);
    if (panel.limit != today(panel) && panel.limit != planned)
        panel_draw_aside(
            line, x, STYLE_DIM,
            text_label("press %s to plan %d", view_key(panel.view, ACTION_KEEP).text, panel.limit)
                .text);
    else if (!planned && isnan(target.rate))
        panel_draw_aside(
            line, x, STYLE_DIM,
            text_label("press %s to set one", view_key(panel.view, ACTION_TARGET).text).text);
}

/* A planned swap brings the level other players, and so another rate than the one above. */
static void cut_swap(Panel panel, Grid *grid)
{
    const Findings findings = planning_findings(panel.view);
    const uint32_t partner = plan_partner(findings.plan, panel.model->slice, panel.version);
    if (partner == NO_ID)
        return;
    const Forecast there = propose_forecast(panel.model, panel.version, panel.limit,
                                            propose_shift(findings, panel.version));
    const Grid line = grid_cut_bottom(grid, 1);
    grid_text(line, 0, 0, STYLE_PLAIN, "Swapped");
    grid_printf(line, PANEL_VALUE_X, 0, STYLE_PLAN, "%s in level %s's place",
                text_percent(there.rate).text, slice_level_id(panel.model->slice, partner));
    grid_explain(line, "Swapped",
                 "the plan moves this level; this is its completion among the players there");
}

static void draw_pinned(Panel panel, Grid line)
{
    const Slice *slice = panel.model->slice;
    const double rate = slice_rate(slice, panel.pinned);
    const int limit = slice->versions[panel.pinned].limit;
    grid_text(line, 0, 0, STYLE_PLAIN, "Pinned");
    grid_printf(line, PANEL_VALUE_X, 0, STYLE_OTHER, "level %s: %s%s",
                slice_level_id(slice, panel.pinned), text_percent(rate).text,
                limit ? text_label(" at %d", limit).text : "");
}

/* How far off the forecast was: on the shipped changes, or else on as many hidden moves. */
static Label tested_error(Panel panel, Trust trust)
{
    const Backtest *backtest = engine_backtest(panel.view->engine);
    const int delta = panel.limit - today(panel);
    if (backtest && trust.state == TRUST_CHECKED && backtest->change_count)
        return text_label("%.1f points off", 100 * backtest->change_scores[METHOD_FORECAST].error);
    const double error = backtest ? backtest_error(backtest, delta) : NAN;
    return isnan(error) ? text_label("%s", "")
                        : text_label("%.1f points off in the back-test", 100 * error);
}

/* How far the slid number can be trusted. */
static void draw_caution(Panel panel, Grid grid)
{
    const Forecast then = forecast_at(panel, panel.limit, SKILL_ALL);
    const Style style = then.trust.state == TRUST_DOUBTFUL ? STYLE_WARNING : STYLE_DIM;
    if (then.basis == BASIS_NONE) {
        grid_wrap(grid, 0, STYLE_WARNING,
                  "No moves are logged, and no shipped change went this far.");
        return;
    }
    const int x = grid_printf(grid, 0, 0, style, "%s.", trust_title(then.trust).text);
    if (!then.far)
        panel_draw_aside(grid, x, STYLE_DIM, tested_error(panel, then.trust).text);
    grid_text(grid, 0, 1, style, trust_reason(then.trust));
    grid_explain(grid, "checked",
                 "the forecast was set against changes of limit that really shipped");
    grid_explain(grid, "points off",
                 "its mean miss on those changes, or on moves that were hidden");
}

/* What there is to say of the level as it is: its worst problem, and its fit. */
static void draw_summary(Panel panel, Grid grid)
{
    const Forecast now = forecast_at(panel, today(panel), SKILL_ALL);
    if (forecast_is_unreleased(now) || now.basis == BASIS_FIT) {
        grid_wrap(grid, 0, STYLE_WARNING, forecast_caveat(now));
        return;
    }
    const LevelFit *level = &panel.model->levels[panel.version];
    const Style style = level->fit.status == STATUS_GOOD ? STYLE_DIM : STYLE_WARNING;
    const int y = panel_draw_problem(panel.view, panel.version, grid);
    char *summary = level_fit_summary(panel.model, panel.version);
    if (y + grid_lines(grid, summary) <= grid.height)
        grid_wrap(grid, y, style, summary);
    else if (level->fit.status != STATUS_GOOD)
        grid_printf(grid, 0, y, style, "The curve: %s.", fit_status_name(level->fit.status));
    free(summary);
}

/* As many as the level's problem needs, wherever the slider is, so that the chart holds still. */
static int note_lines(Panel panel, Grid grid)
{
    Grid trial = grid_new_like(grid, grid.width, MOST_NOTE_LINES);
    const int lines = panel_draw_problem(panel.view, panel.version, trial) +
                      (panel.model->levels[panel.version].fit.status != STATUS_GOOD);
    grid_free(&trial);
    return CLAMP(lines, NOTE_LINES, MOST_NOTE_LINES);
}

static void explain_figures(Grid grid)
{
    grid_explain(grid, "Completion",
                 "the share of attempts that are won without boosters or bought moves. The true "
                 "rate lies within the range in brackets nine times in ten");
    grid_explain(grid, "points", "of completion: from 40% to 43% is 3 points");
    grid_explain(grid, "extrapolated", "nobody has played with so many moves, so it is a forecast");
    grid_explain(
        grid, "back-test",
        "a trial of the forecast on each level's last few moves, which are hidden from it");
    grid_explain(grid, "Target", "the completion that you want the level to have");
}

Track panel_cut_forecast(Panel panel, Grid *grid)
{
    const Grid notes = grid_cut_bottom(grid, note_lines(panel, *grid));
    explain_figures(notes);
    if (panel.limit == today(panel))
        draw_summary(panel, notes);
    else
        draw_caution(panel, notes);
    if (panel.pinned != NO_ID)
        draw_pinned(panel, grid_cut_bottom(grid, 1));
    draw_aims(panel, grid_cut_bottom(grid, 1));
    cut_swap(panel, grid);
    panel_cut_cost(panel, grid);
    draw_attempts(panel, grid_cut_bottom(grid, 1));
    draw_completion(panel, grid_cut_bottom(grid, 1));
    return panel_draw_slider(panel, grid_cut_bottom(grid, 1));
}
