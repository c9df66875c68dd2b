#include "input/text/cell.h"

#include "base/text.h"

const char *const NULL_SPELLINGS[] = {"NULL", "null", "Null", "NA",   "N/A",       "n/a", "NaN",
                                      "nan",  "\\N",  "#N/A", "<NA>", "(not set)", NULL};

bool cell_spells_null(FileCell cell)
{
    for (const char *const *spelling = NULL_SPELLINGS; *spelling; spelling++)
        if (strcmp(cell.text, *spelling) == 0)
            return true;
    return false;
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
    for (size_t length = 0; *name && length + 1 < sizeof key.text; name++) {
        const unsigned char c = *name;
        if (c >= 'A' && c <= 'Z')
            key.text[length++] = (char)(c - 'A' + 'a');
        else if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '%' || c >= 0x80)
            key.text[length++] = (char)c;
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
