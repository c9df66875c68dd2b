/* The whole screen, without the terminal: keys go in, and a grid comes out. */
#ifndef TUI_SCREEN_H
#define TUI_SCREEN_H

#include "tui/widgets/prompt.h"
#include "tui/widgets/view.h"

struct Screen {
    Engine *engine;
    const Config *config;
    Bindings bindings;
    bool loaded;
    TextList warnings;

    View **views; /* as in VIEWS */
    View *view;
    View *came_from;         /* where Esc leads; NULL after a view was chosen by its tab */
    uint32_t opened_version; /* for the Levels view to show; else NO_ID */

    Prompt prompt;
    Menu menu;
    Action asking;
    char *message;
    Style message_style;
    char *replacing; /* the file that an export waits for leave to replace */

    PlanFile *plan; /* NULL if its file was refused */
    Error plan_error;
    bool unsaved, warned_unsaved;
    struct {
        char *level, *version;
        int limit;
        Target target;
    } keeping;    /* while its note is typed; by name, since the slice may change meanwhile */
    char *target; /* typed for all levels; else NULL */

    Grid grid;
    int cursor_x; /* on the prompt's line */
    int click_x, click_y;
    bool quit, garbled;
};

/* Starts loading the game. Fails for a bad key binding; close the screen either way. */
MUST_CHECK bool screen_open(Screen *screen, Engine *engine, const Config *config, Error *error);
void screen_close(Screen *screen);

/* Takes in what the engine has finished. False if the game failed to load. */
MUST_CHECK bool screen_collect(Screen *screen, Error *error);

/* The state of the first task that is running; TASK_IDLE if none is. */
TaskStatus screen_activity(const Screen *screen);

void screen_key(Screen *screen, Key key);
void screen_click(Screen *screen, int x, int y);

/* Closes a prompt or a menu. False if none was open. */
bool screen_cancel(Screen *screen);

/* Has every view refreshed before its next use. */
void screen_changed(Screen *screen);

/* A view, or the current one, refreshed. */
View *screen_refresh(View *view);
View *screen_view(Screen *screen);

View *screen_find(const Screen *screen, const ViewType *type);

/* Shows a view, from which Esc comes back. */
void screen_visit(Screen *screen, const ViewType *type);

#endif
