/* The one table of actions, behind the keys, the key bar, the help and levelscope-keys(7). */
#ifndef TUI_WIDGETS_ACTIONS_H
#define TUI_WIDGETS_ACTIONS_H

#include "base/list.h"
#include "tui/terminal/keys.h"

typedef enum {
    ACTION_NONE,

    ACTION_UP,
    ACTION_DOWN,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_FAR_LEFT,
    ACTION_FAR_RIGHT,
    ACTION_PAGE_UP,
    ACTION_PAGE_DOWN,
    ACTION_FIRST,
    ACTION_LAST,
    ACTION_OPEN,
    ACTION_BACK,
    ACTION_VIEW,
    ACTION_NEXT_VIEW,
    ACTION_PREVIOUS_VIEW,
    ACTION_NEXT_PANE,
    ACTION_PREVIOUS_PANE,

    ACTION_SEARCH,
    ACTION_NEXT_MATCH,
    ACTION_PREVIOUS_MATCH,
    ACTION_JUMP,
    ACTION_SORT,
    ACTION_REVERSE,
    ACTION_FILTER,
    ACTION_COLUMNS,

    ACTION_RESET,
    ACTION_SET_LIMIT,
    ACTION_MEET_TARGET,
    ACTION_PIN,
    ACTION_COMPARE,
    ACTION_FIT,

    ACTION_TARGET,
    ACTION_KEEP,
    ACTION_DROP,
    ACTION_PROPOSE,
    ACTION_KEEP_PLAYERS,
    ACTION_EPISODE,
    ACTION_SWAP,
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_EXPORT_PLAN,

    ACTION_ZOOM_IN,
    ACTION_ZOOM_OUT,
    ACTION_X_AXIS,
    ACTION_Y_AXIS,
    ACTION_SUBJECT,
    ACTION_GROUP_BY,
    ACTION_RUN,

    ACTION_ATTEMPTS,
    ACTION_DATA,
    ACTION_RELOAD,
    ACTION_EXPORT,
    ACTION_HELP,
    ACTION_REDRAW,
    ACTION_QUIT,

    ACTION_COUNT,
    ACTION_CLICK, /* the mouse's, with no key: see view_clicked */
} Action;

typedef struct {
    const char *name; /* in the config */
    const char *keys; /* its own, parted by spaces */
    const char *help;
    const char *heading; /* on the first action of each group */
} ActionInfo;

/* By Action, from ACTION_NONE + 1. */
extern const ActionInfo ACTIONS[ACTION_COUNT];

enum { ACTION_MOST_KEYS = 9 };

/* Each action's keys, ended by K_NONE. No key has two actions. */
typedef struct {
    Key keys[ACTION_COUNT][ACTION_MOST_KEYS + 1];
} Bindings;

/* The table's keys, replaced for the actions that `settings` (ACTION=KEY[ KEY...]) name. A key
 * that is given to one action is taken from any other, unless that would leave no way to quit. */
MUST_CHECK bool bindings_load(Bindings *bindings, const TextList *settings, Error *error);

/* ACTION_NONE for a key that is not bound. `place` is set to which of the action's keys it is. */
Action bindings_find(const Bindings *bindings, Key key, int *place);

/* The name of an action's first key; "" if it has none. */
Label bindings_name(const Bindings *bindings, Action action);

#endif
