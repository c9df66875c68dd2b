#include "base/list.h"

#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"

void list_add(TextList *list, const char *format, ...)
{
    Buffer item = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&item, format, arguments);
    va_end(arguments);
    RESERVE(list->items, list->capacity, list->count + 1);
    list->items[list->count++] = buffer_release(&item);
}

void list_split(TextList *list, const char *text, const char *separators)
{
    while (*text) {
        text += strspn(text, " ");
        const size_t span = strcspn(text, separators);
        size_t length = span;
        while (length && text[length - 1] == ' ')
            length--;
        if (length)
            list_add(list, "%.*s", (int)length, text);
        text += span + (text[span] != '\0');
    }
}

char *list_join(const TextList *list, const char *separator)
{
    Buffer text = {0};
    for (size_t i = 0; i < list->count; i++)
        buffer_printf(&text, "%s%s", i ? separator : "", list->items[i]);
    return buffer_release(&text);
}

bool list_has(const TextList *list, const char *text)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], text) == 0)
            return true;
    return false;
}

void list_free(TextList *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (TextList){0};
}
