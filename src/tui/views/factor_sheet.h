/* The Factors view's list of levels or of players, with the charts that are drawn from it. */
#ifndef TUI_VIEWS_FACTOR_SHEET_H
#define TUI_VIEWS_FACTOR_SHEET_H

#include "players/models/model.h"
#include "render/scatter.h"
#include "tui/widgets/browser.h"
#include "tui/widgets/pager.h"

/* Starts as {0}. */
typedef struct {
    Browser browser;
    const uint32_t *listed; /* by row: the version or the player */
    Label x, y;             /* the scatter plot's columns; empty for the usual ones */

    /* These are made when they are first shown. */
    Scatter *scatter;
    Chart *histograms[1 + MODEL_MAX_FACTORS];
    Pager details;
} Sheet;

/* Takes the table, which may be NULL, and drops all that was made from the one before. */
void sheet_set_table(Sheet *sheet, Table *table);

/* The scatter plot, with its cursor on the list's row. Forget it when the rows or axes change. */
Scatter *sheet_scatter(Sheet *sheet);
void sheet_forget_scatter(Sheet *sheet);
void sheet_draw_scatter(Sheet *sheet, Grid grid);

/* Opens a menu of columns, for ACTION_X_AXIS or ACTION_Y_AXIS. */
void sheet_offer_axes(Sheet *sheet, View *view, Action action);

/* How far an action moves to the right; negative to the left. */
int sheet_steps_right(Action action);

/* Moves the cursor from point to point. False if the action is no move. */
bool sheet_move_point(Sheet *sheet, Action action);

#endif
