/* A view is one file behind one table of operations, and one row of VIEWS in views/views.c. It
 * draws on a plain grid and never sees the terminal. Its state is a struct that starts with a View.
 */
#ifndef TUI_WIDGETS_VIEW_H
#define TUI_WIDGETS_VIEW_H

#include "base/memory.h"
#include "tui/widgets/state.h"

/* An entry of the key bar: {ACTION_SORT, "sort"}. Up, left and zoom-in also show their twins' keys.
 * One labelled "" shares the next one's label. A list of them ends with {0}, and those that do not
 * fit are left off its end. */
typedef struct {
    Action action;
    const char *label;
} Hint;

/* What the user typed at a prompt, or chose from a menu. */
typedef struct {
    Action action;    /* that asked */
    const char *text; /* for a menu, the item's name, or the marked names parted by commas */
    size_t choice;    /* for a menu, the item's place */
} Answer;

/* None of these but `close` is called before the game has loaded. */
typedef struct {
    const char *name;
    const char *about;        /* a paragraph for the help */
    const char *const *panes; /* names, ended by NULL; or NULL */
    size_t size;              /* of the view's struct, which starts zeroed */

    /* Called before anything else whenever the engine's results, the plan or the pane have
     * changed. What the view borrowed from the engine may be gone: it must not read it. */
    void (*refresh)(View *view);

    /* At any size. */
    void (*draw)(View *view, Grid grid);
    const Hint *(*hints)(const View *view);

    /* False leaves the action to the screen. */
    bool (*act)(View *view, Action action);

    /* False keeps a prompt open, with the error beneath. NULL for a view that asks nothing. */
    bool (*answer)(View *view, Answer answer, Error *error);

    /* Exports what is shown. */
    bool (*write)(View *view, const OutputConfig *config, FILE *stream, Error *error);

    /* Frees what the struct holds, which may still be all zeros. */
    void (*close)(View *view);
} ViewType;

struct View {
    const ViewType *type;
    Screen *screen;
    Engine *engine;
    const Config *config;
    int pane;
    bool fresh; /* clear it to have `refresh` called */
};

/* A rectangle of the screen. */
typedef struct {
    int x, y, width, height;
} Place;

/* Refreshes the view if it needs it, and returns it. */
View *view_refresh(View *view);

/* Has every view refreshed before its next use, since the results or the plan have changed. */
void view_outdate_all(Screen *screen);

View *view_find(const Screen *screen, const ViewType *type);

/* The current view's place among the tabs; `tab_count` for one that has none. */
size_t view_current_tab(const Screen *screen);

/* Shows a view, from which Esc comes back. */
void view_visit(Screen *screen, const ViewType *type);

/* The same, and has it refreshed with the anchor in its screen. */
void view_visit_at(Screen *screen, const ViewType *type, Anchor anchor);

/* A line at the foot of the screen, until the next key. */
void view_say(View *view, Style style, const char *format, ...) PRINTF_LIKE(3, 4);

/* Names work that may take long, for the last line to show if it does. Esc cancels the second
 * kind, through the Progress that is returned. */
void view_begin_work(View *view, const char *stage);
Progress *view_begin_stoppable_work(View *view, const char *stage);

/* Opens a prompt, with `text` to edit and `help` beneath it. The result comes to `answer`. */
void view_ask(View *view, Action action, const char *question, const char *text, const char *help);

/* Opens an empty menu, for menu_add. The result comes to `answer`. */
Menu *view_menu(View *view, Action action, const char *title);

/* Shows this version in the Levels view, from which Esc comes back. */
void view_open_level(View *view, uint32_t version);

/* Asks the engine for a result, and is true if it is there. */
bool view_need(View *view, Task task);

/* The same, and when it is not there, draws its progress or why it failed. */
bool view_await(View *view, Grid grid, Task task);

/* Whether the task's result is another than the one that `seen` stands for; it is then updated. */
bool view_changed(const View *view, Task task, uint64_t *seen);

/* The name of an action's key, for messages: "press %s". */
Label view_key(const View *view, Action action);

/* The names of the view's panes on one line, with the current one marked. */
void view_draw_panes(View *view, Grid line);

/* A wrapped paragraph in the middle of the grid, such as why there is nothing to show. */
void view_draw_notice(Grid grid, const char *text);

/* What the view is for, and why this data cannot fill it. */
void view_draw_without_players(Grid grid, const Slice *slice, const char *purpose);

/* Where a grid that is being drawn lies, and during ACTION_CLICK, where in it the click fell. */
Place view_place(const View *view, Grid grid);
bool view_clicked(const View *view, Place place, int *x, int *y);

#endif
