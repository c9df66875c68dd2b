#include "input/text/cell.h"

#include "base/memory.h"
#include "base/text.h"

const char *const NULL_SPELLINGS[] = {"NULL", "null", "Null", "NA",   "N/A",       "n/a", "NaN",
                                      "nan",  "\\N",  "#N/A", "<NA>", "(not set)", "-",   NULL};

bool cell_spells_null(FileCell cell)
{
    for (const char *const *spelling = NULL_SPELLINGS; *spelling; spelling++)
        if (strcmp(cell.text, *spelling) == 0)
            return true;
    return false;
}

const char *const NOBODY_SPELLINGS[] = {
    "None",    "none",    "undefined",
    "unknown", "Unknown", "nil",
    "(null)",  "(none)",  "00000000-0000-0000-0000-000000000000",
    NULL};

bool cell_spells_nobody(FileCell cell)
{
    for (const char *const *spelling = NOBODY_SPELLINGS; *spelling; spelling++)
        if (strcmp(cell.text, *spelling) == 0)
            return true;
    return false;
}

bool cell_spells_error(FileCell cell)
{
    static const char *const others[] = {"#NV",    "#N/D", "#N/B",   "#N.D.", "#Н/Д",  "#YOK",
                                         "#DIV/0", "#NUM", "#VALUE", "#REF",  "#NAME", "#ERROR"};
    if (strncmp(cell.text, "Err:", strlen("Err:")) == 0)
        return true;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (strcmp(cell.text, others[i]) == 0)
            return true;
    const char last = cell.text[cell.length - 1];
    return cell.text[0] == '#' && cell.length > 2 && (last == '!' || last == '?' || last == '#');
}

/* clang-format off */
const WideForms WIDE_FORMS[] = {
    {0xff01, '!', 94, 1}, /* full-width */
    {0x2010, '-', 6, 0}, {0x2212, '-', 1, 0}, /* dashes and the minus sign */
    /* Arabic, Persian, Devanagari, Bengali, Gurmukhi, Gujarati, Odia, Tamil */
    {0x0660, '0', 10, 1}, {0x06f0, '0', 10, 1}, {0x0966, '0', 10, 1}, {0x09e6, '0', 10, 1},
    {0x0a66, '0', 10, 1}, {0x0ae6, '0', 10, 1}, {0x0b66, '0', 10, 1}, {0x0be6, '0', 10, 1},
    /* Telugu, Kannada, Malayalam, Thai, Lao, Tibetan, Burmese, Khmer */
    {0x0c66, '0', 10, 1}, {0x0ce6, '0', 10, 1}, {0x0d66, '0', 10, 1}, {0x0e50, '0', 10, 1},
    {0x0ed0, '0', 10, 1}, {0x0f20, '0', 10, 1}, {0x1040, '0', 10, 1}, {0x17e0, '0', 10, 1},
    /* Spaces, with those of no width. They come last: if an editor drops one from the queries, no
     * other form loses its partner. */
    {0x00a0, ' ', 1, 0}, {0x2000, ' ', 16, 0}, {0x202f, ' ', 1, 0}, {0x3000, ' ', 1, 0},
    {0xfeff, ' ', 1, 0},
    {0},
};
/* clang-format on */

bool cell_may_be_wide(const char *text, size_t length)
{
    uint64_t any = 0, word;
    for (; length >= sizeof word; text += sizeof word, length -= sizeof word) {
        memcpy(&word, text, sizeof word);
        any |= word;
    }
    while (length)
        any |= (unsigned char)text[--length];
    return any & UINT64_C(0x8080808080808080);
}

/* NUL for a code point that is no form of ASCII. */
static char narrow_form(uint32_t code)
{
    for (const WideForms *forms = WIDE_FORMS; code >= 0x80 && forms->count; forms++)
        if (code - forms->first < (uint32_t)forms->count)
            return (char)(forms->ascii + forms->step * (code - forms->first));
    return (char)(code < 0x80 ? code : 0);
}

FileCell cell_narrow(FileCell cell, char *room)
{
    if (!cell_may_be_wide(cell.text, cell.length))
        return cell;
    size_t length = 0;
    for (const char *at = cell.text; *at; length += room[0] != ' ')
        if (!(room[length] = narrow_form(text_next(&at))))
            return cell;
    while (length && room[length - 1] == ' ')
        length--;
    room[length] = '\0';
    return (FileCell){room, length};
}

bool cell_is_utf8(FileCell cell)
{
    for (const char *at = cell.text; *at;) {
        const char *start = at;
        if ((unsigned char)*at < 0x80)
            at++;
        else if (text_next(&at) == TEXT_INVALID && at == start + 1)
            return false;
    }
    return true;
}

Key key_of(const char *name)
{
    Key key = {0};
    for (size_t length = 0; *name && length + sizeof(uint32_t) < sizeof key.text;) {
        const char *start = name;
        const uint32_t code = text_next(&name);
        /* A spreadsheet set to Turkish changes the case of i to İ, and of I to ı. */
        const char c = (char)(code == 0x130 || code == 0x131 ? 'i' : narrow_form(code));
        if (c >= 'A' && c <= 'Z')
            key.text[length++] = (char)(c - 'A' + 'a');
        else if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '%')
            key.text[length++] = c;
        while (!c && start < name)
            key.text[length++] = *start++;
    }
    return key;
}

int key_place(const Key *key, const char *words)
{
    const size_t length = strlen(key->text);
    for (int place = 0; *words; place++) {
        const size_t span = strcspn(words, " ");
        if (span == length && memcmp(words, key->text, length) == 0)
            return place;
        words += span + (words[span] != '\0');
    }
    return -1;
}
