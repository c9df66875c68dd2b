/* The terminal, through curses: a grid goes out, and keys come in. */
#ifndef TUI_TERMINAL_TERMINAL_H
#define TUI_TERMINAL_TERMINAL_H

#include "render/theme.h"
#include "tui/terminal/keys.h"

typedef struct Terminal Terminal;

typedef struct {
    Key key;  /* K_NONE for one that means nothing to us */
    int x, y; /* of K_CLICK */
} Press;

/* Takes over the terminal on standard output, and its signals (tui/terminal/signals.h). NULL, with
 * advice, if there is none. */
MUST_CHECK Terminal *terminal_open(const Theme *theme, bool mouse, Error *error);
void terminal_close(Terminal *terminal);

/* A sentence if TERM could not be used; else NULL. */
const char *terminal_remark(const Terminal *terminal);

bool terminal_has_colour(const Terminal *terminal);

/* Readable when there are keys. */
int terminal_descriptor(const Terminal *terminal);

/* False when no key waits. */
bool terminal_read(Terminal *terminal, Press *press);

/* Whether the connection has dropped. */
bool terminal_gone(const Terminal *terminal);

/* Follows the window's size, and gives it. */
void terminal_measure(Terminal *terminal, int *width, int *height);

/* Sends what differs from the last grid. The cursor shows on the last line unless `cursor_x` is
 * negative. */
void terminal_show(Terminal *terminal, Grid grid, int cursor_x);

/* The same for a grid of one line, beneath what is shown. */
void terminal_show_last_line(Terminal *terminal, Grid line);

/* Hands the terminal back as it was found, until the next grid, which is sent whole. */
void terminal_yield(Terminal *terminal);

/* Has the next grid sent whole, since something else may have used the terminal. */
void terminal_reclaim(Terminal *terminal);

#endif
