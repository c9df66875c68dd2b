/* The parts of a tab bar and of a progress bar. */
#ifndef TUI_WIDGETS_BARS_H
#define TUI_WIDGETS_BARS_H

#include "engine/engine.h"
#include "render/grid.h"

enum { PERCENT_WIDTH = 5 }; /* cells after a progress bar */

/* A name, in brackets if it is the current one. Returns the x after it. */
int bars_draw_tab(Grid line, int x, const char *name, bool current);

/* The stage and, if it is known, a bar and how much is done. */
void bars_draw_progress(Grid line, TaskStatus status);

#endif
