#include "tui/widgets/actions.h"

#include <string.h>

#include "base/memory.h"

/* clang-format off */
const ActionInfo ACTIONS[ACTION_COUNT] = {
    [ACTION_UP] = {"up", "Up k", "move up", "Moving about"},
    [ACTION_DOWN] = {"down", "Down j", "move down", NULL},
    [ACTION_LEFT] = {"left", "Left h", "lower the limit, or move the cursor left", NULL},
    [ACTION_RIGHT] = {"right", "Right l", "raise the limit, or move the cursor right", NULL},
    [ACTION_FAR_LEFT] = {"far-left", "H Shift-Left", "several steps left", NULL},
    [ACTION_FAR_RIGHT] = {"far-right", "L Shift-Right", "several steps right", NULL},
    [ACTION_PAGE_UP] = {"page-up", "PgUp Ctrl-B", "move up a page", NULL},
    [ACTION_PAGE_DOWN] = {"page-down", "PgDn Ctrl-F Space", "move down a page", NULL},
    [ACTION_FIRST] = {"first", "g Home", "go to the start", NULL},
    [ACTION_LAST] = {"last", "G End", "go to the end", NULL},
    [ACTION_OPEN] = {"open", "Enter", "open what is under the cursor", NULL},
    [ACTION_BACK] = {"back", "Esc", "go back, or lift a list's filter", NULL},
    [ACTION_VIEW] = {"view", "1 2 3 4 5 6 7 8 9", "show the view with this number", NULL},
    [ACTION_NEXT_VIEW] = {"next-view", "Tab", "show the next view", NULL},
    [ACTION_PREVIOUS_VIEW] = {"previous-view", "Shift-Tab", "show the previous view", NULL},
    [ACTION_NEXT_PANE] = {"next-pane", "] v", "show the view's next pane", NULL},
    [ACTION_PREVIOUS_PANE] = {"previous-pane", "[ V", "show the view's previous pane", NULL},

    [ACTION_SEARCH] = {"search", "/", "search the ids and the text", "Lists"},
    [ACTION_NEXT_MATCH] = {"next-match", "n", "find the next match", NULL},
    [ACTION_PREVIOUS_MATCH] = {"previous-match", "N", "find the previous match", NULL},
    [ACTION_JUMP] = {"jump", ":", "go to a level or a player by its id", NULL},
    [ACTION_SORT] = {"sort", "s", "choose the column to sort by", NULL},
    [ACTION_REVERSE] = {"reverse", "S", "reverse the order", NULL},
    [ACTION_FILTER] = {"filter", "f", "list only the rows that match", NULL},
    [ACTION_COLUMNS] = {"columns", "c", "choose the columns", NULL},

    [ACTION_RESET] = {"reset", "0", "return to today's limit, or to the whole chart", "One level"},
    [ACTION_SET_LIMIT] = {"set-limit", "#", "type a limit", NULL},
    [ACTION_MEET_TARGET] = {"meet-target", "t", "slide to the limit that meets the target", NULL},
    [ACTION_PIN] = {"pin", "p", "pin the level beside the others, or unpin it", NULL},
    [ACTION_COMPARE] = {"compare", "C", "compare two versions, groups or periods", NULL},
    [ACTION_FIT] = {"fit", "m", "switch between the usual fitted curve and the paper's", NULL},

    [ACTION_TARGET] = {"target", "T", "set one target for all, or an episode's pattern", "The plan"},
    [ACTION_KEEP] = {"keep", "a", "add the level's new limit to the plan, with a note", NULL},
    [ACTION_DROP] = {"drop", "d Del", "take the level out of the plan", NULL},
    [ACTION_PROPOSE] = {"propose", "P", "plan the limits of a range of levels", NULL},
    [ACTION_KEEP_PLAYERS] = {"keep-players", "K", "plan the changes that keep the most players", NULL},
    [ACTION_EPISODE] = {"episode", "A", "arrange an episode, from the Curve", NULL},
    [ACTION_SWAP] = {"swap", "X", "in an episode, swap the level with another", NULL},
    [ACTION_UNDO] = {"undo", "u", "undo the last change to the plan", NULL},
    [ACTION_REDO] = {"redo", "U Ctrl-R", "redo it", NULL},
    [ACTION_EXPORT_PLAN] = {"export-plan", "E", "export the plan as CSV or JSON", NULL},

    [ACTION_ZOOM_IN] = {"zoom-in", "+ =", "zoom in", "Charts and models"},
    [ACTION_ZOOM_OUT] = {"zoom-out", "-", "zoom out", NULL},
    [ACTION_X_AXIS] = {"x-axis", "x", "choose what a scatter plot shows from left to right", NULL},
    [ACTION_Y_AXIS] = {"y-axis", "y", "choose what it shows from bottom to top", NULL},
    [ACTION_SUBJECT] = {"subject", "o", "switch between levels and players", NULL},
    [ACTION_GROUP_BY] = {"group-by", "b", "choose how players are grouped", NULL},
    [ACTION_RUN] = {"run", "r", "stop or restart the test of the player models", NULL},

    [ACTION_ATTEMPTS] = {"attempts", "w", "choose which attempts count", "Anywhere"},
    [ACTION_DATA] = {"data", "i", "show the data's source and warnings", NULL},
    [ACTION_RELOAD] = {"reload", "R", "read the data and the plan again", NULL},
    [ACTION_EXPORT] = {"export", "e", "export what is shown", NULL},
    [ACTION_HELP] = {"help", "? F1", "show the help", NULL},
    [ACTION_REDRAW] = {"redraw", "Ctrl-L", "redraw the screen", NULL},
    [ACTION_QUIT] = {"quit", "q", "quit; the plan is already saved", NULL},
};
/* clang-format on */

static bool find_action(const char *name, Action *found, Error *error)
{
    Suggestion suggestion = {.word = name};
    for (Action action = ACTION_NONE + 1; action < ACTION_COUNT; action++) {
        *found = action;
        if (strcmp(ACTIONS[action].name, name) == 0)
            return true;
        text_suggest(&suggestion, ACTIONS[action].name);
    }
    return error_set(error, ERROR_USAGE, "there is no action '%s'; the nearest is '%s'", name,
                     suggestion.nearest);
}

static int key_count(const Bindings *bindings, Action action)
{
    int count = 0;
    while (bindings->keys[action][count] != K_NONE)
        count++;
    return count;
}

static bool bind_key(Bindings *bindings, Action action, const char *name, Error *error)
{
    const Key key = key_parse(name);
    int place;
    const Action owner = bindings_find(bindings, key, &place);
    const int count = key_count(bindings, action);
    if (key == K_NONE)
        return error_set(error, ERROR_USAGE,
                         "%s: '%s' is no key that can be bound; write one character, or a name "
                         "such as Up, PgDn, Enter, Space, Ctrl-R or F5",
                         ACTIONS[action].name, name);
    if (owner != ACTION_NONE && owner != action)
        return error_set(error, ERROR_USAGE, "'%s' is given to both %s and %s", name,
                         ACTIONS[owner].name, ACTIONS[action].name);
    if (count == ACTION_MOST_KEYS)
        return error_set(error, ERROR_USAGE, "%s has more than %d keys", ACTIONS[action].name,
                         ACTION_MOST_KEYS);
    if (owner == ACTION_NONE)
        bindings->keys[action][count] = key;
    return true;
}

static bool apply_setting(Bindings *bindings, const char *setting, bool *named, Error *error)
{
    const size_t length = strcspn(setting, "=");
    TextList names = {0};
    list_split(&names, setting + length + (setting[length] == '='), " ");
    Action action;
    bool ok = find_action(text_label("%.*s", (int)length, setting).text, &action, error);
    named[action] = true;
    for (size_t i = 0; ok && i < names.count; i++)
        ok = bind_key(bindings, action, names.items[i], error);
    list_free(&names);
    return ok;
}

/* Gives an action those of its own keys that are still free. */
static void bind_defaults(Bindings *bindings, Action action)
{
    TextList names = {0};
    list_split(&names, ACTIONS[action].keys, " ");
    int count = 0, place;
    for (size_t i = 0; i < names.count; i++) {
        const Key key = key_parse(names.items[i]);
        if (bindings_find(bindings, key, &place) == ACTION_NONE)
            bindings->keys[action][count++] = key;
    }
    list_free(&names);
}

bool bindings_load(Bindings *bindings, const TextList *settings, Error *error)
{
    *bindings = (Bindings){0};
    bool named[ACTION_COUNT] = {false};
    for (size_t i = 0; i < settings->count; i++)
        if (!apply_setting(bindings, settings->items[i], named, error))
            return error_prefix(error, "keys");
    for (Action action = ACTION_NONE + 1; action < ACTION_COUNT; action++)
        if (!named[action])
            bind_defaults(bindings, action);
    return key_count(bindings, ACTION_QUIT) > 0 ||
           error_set(error, ERROR_USAGE, "keys: no key is left for quit");
}

Action bindings_find(const Bindings *bindings, Key key, int *place)
{
    if (key == K_WHEEL_UP || key == K_WHEEL_DOWN)
        return key == K_WHEEL_UP ? ACTION_UP : ACTION_DOWN;
    for (Action action = ACTION_NONE + 1; action < ACTION_COUNT; action++)
        for (*place = 0; bindings->keys[action][*place] != K_NONE; ++*place)
            if (bindings->keys[action][*place] == key)
                return action;
    return ACTION_NONE;
}

Label bindings_name(const Bindings *bindings, Action action)
{
    return key_label(bindings->keys[action][0]);
}
