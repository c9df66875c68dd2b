/* A box of choices over the view. */
#ifndef TUI_WIDGETS_MENU_H
#define TUI_WIDGETS_MENU_H

#include "render/grid.h"
#include "tui/widgets/actions.h"

typedef struct {
    char *name, *help;
    bool marked;
} MenuItem;

/* Starts as {0}. */
typedef struct {
    char *title; /* NULL while it is closed */
    MenuItem *items;
    size_t count, capacity, cursor;
    bool multiple; /* Space marks items, and Enter takes those that are marked */
} Menu;

/* `help` may be NULL. A menu of one choice opens on its marked item. */
void menu_add(Menu *menu, const char *name, const char *help, bool marked);

/* Moves the cursor or marks an item. */
void menu_key(Menu *menu, Key key, Action action);

/* The chosen name, or the marked ones parted by commas. The caller frees it. */
char *menu_result(const Menu *menu);
void menu_draw(const Menu *menu, Grid grid);
void menu_close(Menu *menu);

#endif
