/* The lines under the Factors view's list. Each function cuts its own from the grid's bottom. */
#ifndef TUI_VIEWS_FACTOR_NOTES_H
#define TUI_VIEWS_FACTOR_NOTES_H

#include "players/explain/insights.h"
#include "tui/widgets/view.h"

/* What the list's attempts count. */
void factor_notes_draw_units(const Insights *insights, Subject subject, Grid *grid);

/* What sets a level apart, and which play like it; nothing for NO_ID. Its height is the same for
 * every level, so that the list holds still. */
void factor_notes_draw_level(const Insights *insights, uint32_t version, Grid *grid);

#endif
