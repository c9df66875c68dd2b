/* What the views share: the open game, the plan, and the question or the message at the foot. */
#ifndef TUI_WIDGETS_STATE_H
#define TUI_WIDGETS_STATE_H

#include "engine/engine.h"
#include "render/listing.h"
#include "render/page.h"
#include "tui/widgets/menu.h"
#include "tui/widgets/prompt.h"

typedef struct View View;

/* Work that a key may take long over. The terminal's thread watches it. */
typedef struct {
    Progress progress; /* with no stage until some work is named */
    atomic_bool stoppable;
} Chore;

typedef struct {
    Engine *engine;
    const Config *config;
    Bindings bindings;
    bool loaded;
    bool touched;     /* by any key or click since it loaded */
    Key *typed_ahead; /* while it loads */
    size_t typed_count, typed_capacity;
    TextList warnings;

    View **views; /* those with a tab come first */
    size_t view_count, tab_count;
    View *view;
    View *came_from; /* where Esc leads; NULL after a view was chosen by its tab */
    Anchor anchor;   /* what the view that is being refreshed should show, if anything */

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

    Chore work;
    Grid grid;
    bool coloured;
    Listing *drawn_list; /* in the last frame, for work between keys; else NULL */
    Glossary glossary;   /* of the view from which the help was opened */
    int cursor_x;        /* on the prompt's line */
    int click_x, click_y;
    bool quit, needs_repaint;
} Screen;

#endif
