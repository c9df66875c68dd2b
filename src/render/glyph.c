#include "render/glyph.h"

#include "base/memory.h"

/* clang-format off */
static const struct {
    uint32_t first, last;
    const char *ascii;
} STAND_INS[] = {
    {U'─', U'━', "-"}, {U'│', U'┃', "|"}, {U'┄', U'┅', "."}, {U'┆', U'┋', ":"},
    {U'┌', U'╋', "+"}, {U'═', U'═', "="}, {U'╭', U'╮', "."}, {U'╯', U'╰', "'"},
    {U'▀', U'▀', "\""}, {U'▁', U'▂', "_"}, {U'▃', U'▅', "="}, {U'▆', U'▋', "#"}, {U'▌', U'▏', "|"},
    {U'░', U'░', ":"}, {U'▒', U'▒', "%"}, {U'▓', U'▓', "@"},
    {U'■', U'■', "$"}, {U'▲', U'▲', "^"}, {U'▼', U'▼', "v"}, {U'◆', U'◆', "@"},
    {U'○', U'○', "o"}, {U'●', U'●', "*"}, {U'•', U'•', "+"}, {U'·', U'·', "."},
    {U'←', U'←', "<-"}, {U'→', U'→', "->"}, {U'↑', U'↑', "^"}, {U'↓', U'↓', "v"},
    {U'‐', U'―', "-"}, {U'−', U'−', "-"}, {U'±', U'±', "+/-"}, {U'×', U'×', "x"},
    {U'≤', U'≤', "<="}, {U'≥', U'≥', ">="}, {U'≈', U'≈', "~"}, {U'²', U'²', "^2"},
    {U'‘', U'’', "'"}, {U'“', U'”', "\""}, {U'‹', U'‹', "<"}, {U'›', U'›', ">"},
    {U'…', U'…', "..."},
};

static const struct {
    uint32_t first, last, nearest;
} CONSOLE_STAND_INS[] = {
    {U'▁', U'▂', '_'}, {U'▃', U'▅', U'▄'}, {U'▆', U'▊', U'█'}, {U'▋', U'▏', U'▌'},
    {U'╭', U'╭', U'┌'}, {U'╮', U'╮', U'┐'}, {U'╯', U'╯', U'┘'}, {U'╰', U'╰', U'└'},
    {U'┄', U'┄', '-'}, {U'┊', U'┊', ':'}, {U'●', U'●', U'•'}, {U'◆', U'◆', U'♦'},
};
/* clang-format on */

const char *glyph_ascii(uint32_t code)
{
    for (size_t i = 0; i < COUNT_OF(STAND_INS); i++)
        if (code >= STAND_INS[i].first && code <= STAND_INS[i].last)
            return STAND_INS[i].ascii;
    return "?";
}

uint32_t glyph_console(uint32_t code)
{
    for (size_t i = 0; i < COUNT_OF(CONSOLE_STAND_INS); i++)
        if (code >= CONSOLE_STAND_INS[i].first && code <= CONSOLE_STAND_INS[i].last)
            return CONSOLE_STAND_INS[i].nearest;
    return code;
}
