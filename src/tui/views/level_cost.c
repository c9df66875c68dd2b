/* The part of tui/views/level_panel.h that says what a limit does to players and their spending. */
#include "tui/views/level_panel.h"

#include "report/journey/words.h"

enum { LEAST_HEIGHT = 10 }; /* below which the histogram needs these lines more */

static void draw_line(Grid line, const char *label, CostLine cost)
{
    const Style style = cost.change == 0 ? STYLE_STRONG : cost.change < 0 ? STYLE_BAD : STYLE_GOOD;
    grid_text(line, 0, 0, STYLE_PLAIN, label);
    int x = *cost.figure.text ? grid_text(line, PANEL_VALUE_X, 0, style, cost.figure.text)
                              : PANEL_VALUE_X - 2;
    for (size_t i = 0; i < COUNT_OF(cost.remarks) && *cost.remarks[i].text; i++)
        x = panel_draw_aside(line, x, STYLE_DIM, cost.remarks[i].text);
}

/* The lines are there before the journey is, so that the chart above them does not jump. */
void panel_cut_cost(Panel panel, Grid *grid)
{
    if (grid->height < LEAST_HEIGHT)
        return;
    const Slice *slice = panel.model->slice;
    const Grid spending = grid_cut_bottom(grid, slice->has.extra_moves || slice->has.boosters);
    const Grid players = grid_cut_bottom(grid, 1);
    const Journey *journey = engine_journey(panel.view->engine);
    if (!journey) {
        draw_line(players, "Per 1,000", (CostLine){.remarks = {{"following the players…"}}});
        return;
    }
    const bool changed = panel.limit != moves_limit(panel.model, panel.version);
    const LimitCost cost =
        limit_cost(panel.model, journey, panel.version, panel.limit, (Prices){0});
    const CostLine kept = cost_players(journey, &cost, changed);
    if (journey_sees_leaving(journey))
        draw_line(players, "Per 1,000", kept);
    else
        grid_printf(players, 0, 0, STYLE_DIM, "Leaving %s", kept.remarks[0].text);
    draw_line(spending, journey_sees_leaving(journey) ? "players" : "Per 1,000",
              cost_spending(journey, &cost, changed));
    grid_explain(players, "Per 1,000",
                 "of so many players who reach the level, those who win it before they give up, "
                 "and what they spend on it; with the limit slid, how many more or fewer");
}
