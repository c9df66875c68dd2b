#include "tui/terminal/keys.h"

#include "base/memory.h"

static const struct {
    Key key;
    const char *name;
} NAMES[] = {
    {K_UP, "Up"},
    {K_DOWN, "Down"},
    {K_LEFT, "Left"},
    {K_RIGHT, "Right"},
    {K_SHIFT_LEFT, "Shift-Left"},
    {K_SHIFT_RIGHT, "Shift-Right"},
    {K_PAGE_UP, "PgUp"},
    {K_PAGE_DOWN, "PgDn"},
    {K_HOME, "Home"},
    {K_END, "End"},
    {K_TAB, "Tab"},
    {K_BACKTAB, "Shift-Tab"},
    {K_ENTER, "Enter"},
    {K_ESCAPE, "Esc"},
    {K_BACKSPACE, "Backspace"},
    {K_DELETE, "Del"},
    {' ', "Space"},
};

/* Interrupt, suspend, and the twins of Backspace and Enter. */
static bool is_reserved(Key key)
{
    return key == K_CONTROL('c') || key == K_CONTROL('z') || key == K_CONTROL('h') ||
           key == K_CONTROL('j');
}

Key key_parse(const char *name)
{
    if (!*name)
        return K_NONE;
    const char *rest = name;
    const Key first = text_next(&rest);
    if (!*rest)
        return key_is_text(first) ? first : K_NONE;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (text_same(name, NAMES[i].name))
            return NAMES[i].key;
    for (Key key = K_F1; key <= K_F12; key++)
        if (text_same(name, key_label(key).text))
            return key;
    for (Key key = K_CONTROL('a'); key <= K_CONTROL('z'); key++)
        if (!is_reserved(key) && text_same(name, key_label(key).text))
            return key;
    return K_NONE;
}

Label key_label(Key key)
{
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (NAMES[i].key == key)
            return text_label("%s", NAMES[i].name);
    if (key >= K_F1 && key <= K_F12)
        return text_label("F%d", (int)(key - K_F1) + 1);
    if (key >= K_CONTROL('a') && key <= K_CONTROL('z'))
        return text_label("Ctrl-%c", 'A' + (int)key - 1);
    Label label = {0};
    if (key_is_text(key))
        text_encode(key, label.text);
    return label;
}

bool key_is_text(Key key)
{
    return key < K_UP && key != TEXT_INVALID && !text_is_control(key);
}
