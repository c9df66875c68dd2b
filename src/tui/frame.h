/* What stands around a view: the tabs, the status line, the key bar, prompts and messages. */
#ifndef TUI_FRAME_H
#define TUI_FRAME_H

#include "tui/screen.h"

/* Draws everything on the screen's grid, at this size. */
void frame_draw(Screen *screen, int width, int height);

/* The tab in this column of the top line; VIEW_TABS if there is none. */
size_t frame_tab_at(const Screen *screen, int x);

/* A name, in brackets if it is the current one. Returns the x after it. */
int frame_draw_tab(Grid line, int x, const char *name, bool current);

/* The stage and, if it is known, a bar and how much is done. */
void frame_draw_progress(Grid line, TaskStatus status);

#endif
