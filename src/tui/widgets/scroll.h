/* What lists, menus and pages share. */
#ifndef TUI_WIDGETS_SCROLL_H
#define TUI_WIDGETS_SCROLL_H

#include "render/grid.h"
#include "tui/widgets/actions.h"

/* Moves a position among `count` by a line, by `page` lines or to an end. False for an action that
 * does none of these. */
bool scroll_move(size_t *position, size_t count, int page, Action action);

/* The first of `height` lines to show, as near to `first` as keeps the cursor in sight. */
size_t scroll_follow(size_t first, size_t cursor, size_t count, int height);

/* A bar down a grid one cell wide, for `shown` of `count` lines from `first`. */
void scroll_draw_bar(Grid column, size_t first, size_t shown, size_t count);

#endif
