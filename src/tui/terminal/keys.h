/* Keys and their names, with no terminal in sight. */
#ifndef TUI_TERMINAL_KEYS_H
#define TUI_TERMINAL_KEYS_H

#include "base/text.h"

/* A code point, or one of those below. */
typedef uint32_t Key;

#define K_CONTROL(letter) ((Key)(letter) - 'a' + 1)

enum {
    K_NONE = 0,
    K_TAB = '\t',
    K_ENTER = '\r',
    K_ESCAPE = 0x1b,
    K_BACKSPACE = 0x7f,
    K_UP = 0x110000, /* past Unicode */
    K_DOWN,
    K_LEFT,
    K_RIGHT,
    K_SHIFT_LEFT,
    K_SHIFT_RIGHT,
    K_PAGE_UP,
    K_PAGE_DOWN,
    K_HOME,
    K_END,
    K_DELETE,
    K_BACKTAB,
    K_CLICK,
    K_WHEEL_UP,
    K_WHEEL_DOWN,
    K_F1,
    K_F12 = K_F1 + 11,
};

/* Reads one character, or a name such as Up, PgDn, Ctrl-R or F5 in any case. K_NONE for anything
 * else, and for Ctrl-C and Ctrl-Z, which belong to the terminal. */
Key key_parse(const char *name);

/* As key_parse reads it. */
Label key_label(Key key);

/* Whether it types a character. */
bool key_is_text(Key key);

#endif
