#include "data/rows/ids.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

static size_t count_digits(const char *text, size_t length)
{
    size_t count = 0;
    while (count < length && text[count] >= '0' && text[count] <= '9')
        count++;
    return count;
}

const char *id_plain(const char *text, size_t *length)
{
    size_t mark = *length;
    while (mark > 0 && text[mark - 1] == '0')
        mark--;
    const size_t zeros = *length - mark;
    if (zeros == 0 || zeros == 3 || mark < 2) /* "1.000" may be a thousand */
        return text;
    if ((text[mark - 1] == '.' || text[mark - 1] == ',') && count_digits(text, mark) == mark - 1)
        *length = mark - 1;
    return text;
}

const char *id_of_level(const char *text, size_t *length)
{
    size_t prefix = strlen("level");
    if (*length > prefix && text_same_start(text, "level", prefix)) {
        prefix += text[prefix] == '_' || text[prefix] == '-' || text[prefix] == ' ';
        if (*length - prefix > 2 && memcmp(text + prefix, "\u00a0", 2) == 0)
            prefix += 2;
        const size_t rest = *length - prefix;
        if (rest > 0 && count_digits(text + prefix, rest) == rest) {
            *length = rest;
            return text + prefix;
        }
    }
    return id_plain(text, length);
}

const char *id_unpadded(const char *text, size_t *length)
{
    if (count_digits(text, *length) == *length)
        for (; *length > 1 && *text == '0'; --*length)
            text++;
    return text;
}

int id_age(const char *name)
{
    static const struct {
        const char *word;
        int age;
    } WORDS[] = {{"before", -1}, {"pre", -1}, {"previous", -1}, {"old", -1},    {"original", -1},
                 {"after", 1},   {"post", 1}, {"new", 1},       {"current", 1}, {"latest", 1}};
    const size_t length = strcspn(name, " _-");
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if (strlen(WORDS[i].word) == length && text_same_start(name, WORDS[i].word, length))
            return WORDS[i].age;
    return 0;
}
