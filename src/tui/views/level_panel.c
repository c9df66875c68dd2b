#include "tui/views/level_panel.h"

#include "base/stats.h"
#include "report/data/summary_notes.h"
#include "report/levels/detail.h"
#include "report/moves/forecast_words.h"
#include "report/moves/level_chart.h"
#include "tui/views/planning.h"
#include "tui/views/slider.h"
#include "tuning/groups.h"

enum {
    SKILL_ABREAST = 90, /* the least width for the three groups side by side */
    SKILL_BELOW = 34,   /* the least height for them to follow the forecast */
    SKILL_LINES = 11,
};

void panel_draw_title(const View *view, uint32_t version, Grid line)
{
    const Slice *slice = engine_slice(view->engine);
    const Version *level = &slice->versions[version];
    const char *label = slice_attribute(slice, version, "label");
    const char *group = groups_owner(slice, version);
    const Label parts[] = {
        group ? text_label("group %s", group) : (Label){""},
        text_label("%s", label ? label : ""),
        !group && (level->previous != NO_ID || planning_is_split(slice, version))
            ? text_label("version %s", level->name)
            : (Label){""},
        text_counted(level->moves.attempt_count, "attempt"),
        level->moves.player_count ? text_counted(level->moves.player_count, "player") : (Label){""},
    };
    int x = grid_printf(line, 0, 0, STYLE_TITLE, "Level %s", slice_level_id(slice, version));
    const Journey *journey = engine_journey(view->engine);
    if (journey && journey_worst_level(journey) == version) {
        x = grid_text(line, x, 0, STYLE_PLAIN, " · ");
        x = grid_text(line, x, 0, STYLE_WARNING, "loses the most players");
    }
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (*parts[i].text && x + 3 + grid_measure(line, parts[i].text) <= line.width)
            x = grid_printf(line, x, 0, STYLE_PLAIN, " · %s", parts[i].text);
}

const char *panel_shortcoming(const MoveModel *model, uint32_t version)
{
    if (!model->slice->has.moves)
        return no_forecast_reason(model->slice);
    if (model->slice->versions[version].moves.attempt_count == 0)
        return "No attempt at this level is counted, so there is no forecast.";
    return "This level has no recorded moves to forecast from.";
}

int panel_draw_problem(const View *view, uint32_t version, Grid grid)
{
    const Problem *problem = problems_of(engine_problems(view->engine), version, NULL);
    if (!problem)
        return 0;
    char *text = detail_describe_problem(problem, engine_slice(view->engine), true);
    if (grid_lines(grid, text) > grid.height) {
        free(text);
        text = detail_describe_problem(problem, engine_slice(view->engine), false);
    }
    const int lines = grid_wrap(grid, 0, STYLE_BAD, text);
    free(text);
    return lines;
}

/* The axes are those of today's limit, however far the slider goes: a chart that rescaled would
 * jump before the eye, and be sent whole. */
static Chart *steady_chart(Panel panel, Skill skill)
{
    Chart *chart = level_chart(panel.model, panel.version, panel.limit, skill);
    Chart *today =
        level_chart(panel.model, panel.version, moves_limit(panel.model, panel.version), skill);
    if (chart && today) {
        chart->x.low = today->x.low;
        chart->x.high = today->x.high;
        chart->y.high = today->y.high;
    }
    chart_free(today);
    return chart;
}

static bool is_slid(const Series *series)
{
    return series->style == STYLE_GOOD || series->style == STYLE_BAD;
}

/* The wins gained or lost come last, so that the rest of the legend holds still. */
static void order_legend(Chart *chart)
{
    for (size_t i = 0; i + 1 < chart->series_count; i++) {
        const Series series = chart->series[i];
        if (is_slid(&series)) {
            chart->series[i] = chart->series[i + 1];
            chart->series[i + 1] = series;
        }
    }
}

/* A legend that wrapped only once the slider moved would make the whole chart jump. So where it
 * could, the entries that least need saying go: the new limit, today's, then the wins. */
static void shorten_legend(Chart *chart, Grid grid)
{
    enum { MARK = 2, GAP = 2 };
    int room = grid.width - MARK - grid_measure(grid, "gained");
    for (const Series *one = chart->series; one < chart->series + chart->series_count; one++)
        if (one->name && !is_slid(one))
            room -= GAP + MARK + grid_measure(grid, one->name);
    for (size_t i = 0; i < chart->series_count && room < 0; i++)
        if (chart->series[i].kind == SERIES_BARS)
            chart->series[i].name = NULL;
    for (Rule *rule = chart->rules; rule < chart->rules + chart->rule_count; rule++) {
        room -= rule->name ? GAP + MARK + grid_measure(grid, rule->name) : 0;
        if (room < 0)
            rule->name = NULL;
    }
}

/* The pinned level's wins, as shares of its own attempts. */
static void add_pinned(Panel panel, Chart *chart)
{
    const Histogram *moves = &panel.model->slice->versions[panel.pinned].moves;
    double *shares = NEW(double, moves->size);
    for (int move = 0; move < moves->size; move++)
        shares[move] = histogram_at(moves, move).wins
                           ? (double)histogram_at(moves, move).wins / moves->attempt_count
                           : NAN;
    chart_add(chart, (Series){SERIES_POINTS, "pinned", STYLE_OTHER, moves->size, .y = shares,
                              .mark = GLYPH_RING});
    free(shares);
}

static void draw_group(Panel panel, Grid grid, Skill skill)
{
    static const char *const NAMES[SKILL_GROUPS] = {"Weak", "Middle", "Strong"};
    const Grid line = grid_cut_top(&grid, 1);
    const int x = panel_draw_rates(
        panel, line, grid_printf(line, 0, 0, STYLE_TITLE, "%-7s", NAMES[skill]), skill);
    const Forecast forecast = moves_forecast(panel.model, panel.version, panel.limit, skill);
    if (panel.limit != moves_limit(panel.model, panel.version) && forecast.basis == BASIS_NONE)
        grid_text(line, x + 2, 0, STYLE_DIM, "too little data");
    else if (panel.limit != moves_limit(panel.model, panel.version) &&
             forecast.basis == BASIS_IMPOSED)
        grid_text(line, x + 2, 0, STYLE_DIM, forecast_basis_name(forecast).text);
    Chart *chart = steady_chart(panel, skill);
    if (!chart)
        return;
    chart->y.title = skill == SKILL_WEAK ? "of attempts" : NULL; /* the three share one scale */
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

/* Takes the chart, which may be NULL. */
static void draw_chart(Chart *chart, Grid grid)
{
    if (!chart)
        return;
    order_legend(chart);
    shorten_legend(chart, grid);
    chart_draw(chart, grid);
    chart_free(chart);
}

Track panel_draw_moves(Panel panel, Grid grid)
{
    if (grid.height >= SKILL_BELOW && grid.width >= SKILL_ABREAST && has_groups(panel)) {
        draw_groups(panel, grid_cut_bottom(&grid, SKILL_LINES));
        grid_cut_bottom(&grid, 1);
    }
    const Track track = panel_cut_forecast(panel, &grid);
    Chart *chart = steady_chart(panel, SKILL_ALL);
    if (chart && panel.pinned != NO_ID && panel.pinned != panel.version)
        add_pinned(panel, chart);
    if (!chart && !panel.model->slice->has.moves)
        view_draw_notice(grid, no_histogram_reason(panel.model->slice));
    draw_chart(chart, grid);
    return track;
}

Track panel_draw_skill(Panel panel, Grid grid)
{
    if (!propose_possible(panel.model, panel.version)) {
        view_draw_notice(grid, panel_shortcoming(panel.model, panel.version));
        return (Track){0};
    }
    const Track track = panel_draw_slider(panel, grid_cut_bottom(&grid, 1));
    if (has_groups(panel))
        draw_groups(panel, grid);
    else if (panel.model->slice->has.players)
        view_draw_notice(
            grid, "Too little is known of this level's players to tell the weak from the strong.");
    else
        view_draw_without_players(grid, panel.model->slice,
                                  "This pane sets weak players beside strong ones.");
    return track;
}

static void draw_bots_rate(Panel panel, Grid line)
{
    const Slice *slice = panel.model->slice;
    const int limit = moves_limit(panel.model, panel.version);
    const int x = grid_printf(
        line, 0, 0, STYLE_STRONG, "Within %d %s bots win %s", limit, slice_unit_name(slice),
        text_percent(moves_bots_rate(panel.model, panel.version, limit)).text);
    if (!isnan(slice_rate(slice, panel.version)))
        grid_printf(line, x, 0, STYLE_STRONG, ", players %s",
                    text_percent(slice_rate(slice, panel.version)).text);
}

void panel_draw_bots(Panel panel, Grid grid)
{
    const Histogram *bots = panel.model->levels[panel.version].bots;
    if (!bots) {
        view_draw_notice(grid, engine_bots(panel.view->engine)
                                   ? "No bot has played this level."
                                   : "There are no playtests. Open them with --bots FILE to see "
                                     "the bots' curve beside the players'.");
        return;
    }
    const Grid line = grid_cut_bottom(&grid, 1);
    const double fast = moves_fast_bots(panel.model, panel.version);
    const int x = grid_printf(line, 0, 0, STYLE_PLAIN, "%s",
                              text_counted(bots->attempt_count, "playtest").text);
    if (!isnan(fast))
        grid_printf(line, x, 0, STYLE_PLAIN, "; the fastest 5%% win in %.1f %s", fast,
                    slice_unit_name(panel.model->slice));
    draw_bots_rate(panel, grid_cut_bottom(&grid, 1));
    draw_chart(level_bots_chart(panel.model, panel.version), grid);
}
