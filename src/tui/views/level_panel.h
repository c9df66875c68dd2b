/* One level at a limit: its histogram, the slider and the forecast. */
#ifndef TUI_VIEWS_LEVEL_PANEL_H
#define TUI_VIEWS_LEVEL_PANEL_H

#include "tui/widgets/view.h"

enum { PANEL_VALUE_X = 12 }; /* where the values start, after their labels */

typedef struct {
    const View *view;
    const MoveModel *model;
    uint32_t version;
    uint32_t pinned; /* a version, or NO_ID */
    int limit;
} Panel;

/* Where the slider was drawn, and the limits at its ends. */
typedef struct {
    Place place;
    int low, high;
} Track;

/* "Level 143 · hard · 15,831 attempts · 9,902 players" */
void panel_draw_title(const View *view, uint32_t version, Grid line);

/* The level's worst problem, with the advice if there is room. Returns the lines that it takes. */
int panel_draw_problem(const View *view, uint32_t version, Grid grid);

/* The panes. */
Track panel_draw_moves(Panel panel, Grid grid);
Track panel_draw_skill(Panel panel, Grid grid);
void panel_draw_bots(Panel panel, Grid grid);

/* Their parts. The first two take their lines off the foot of the grid; the last returns the x
 * after "31.2% → 46.0%  +14.8  (44.6–47.5)". */
Track panel_cut_forecast(Panel panel, Grid *grid);
void panel_cut_cost(Panel panel, Grid *grid);
Track panel_draw_slider(Panel panel, Grid line);
int panel_draw_rates(Panel panel, Grid line, int x, Skill skill);

/* Writes a remark after x only if it fits whole, and returns the x after it. */
int panel_draw_aside(Grid line, int x, Style style, const char *text);

/* What the level's data lacks for a slider, as a sentence. */
const char *panel_shortcoming(const MoveModel *model, uint32_t version);

#endif
