/* What stands around a view: the tabs, the status line, the key bar, prompts and messages. */
#ifndef TUI_FRAME_H
#define TUI_FRAME_H

#include "tui/widgets/state.h"

/* Draws everything on the screen's grid, at this size. */
void frame_draw(Screen *screen, int width, int height);

/* A new grid of one line that shows the screen's work. Safe during a turn. */
Grid frame_draw_work(const Screen *screen, int width);

/* Draws the view again, to fill the screen's glossary with the terms that it shows. */
void frame_gather_glossary(Screen *screen);

/* The tab in this column of the top line; VIEW_TABS if there is none. */
size_t frame_tab_at(const Screen *screen, int x);

/* The state of the first task that is running; TASK_IDLE if none is. */
TaskStatus frame_activity(const Screen *screen);

#endif
