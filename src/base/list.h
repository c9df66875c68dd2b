/* A list of strings that owns them: a repeated option, the warnings about a game. */
#ifndef BASE_LIST_H
#define BASE_LIST_H

#include <stddef.h>

#include "base/error.h"

/* Starts as {0}. */
typedef struct {
    char **items;
    size_t count, capacity;
} TextList;

void list_add(TextList *list, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds each non-empty piece of `text` between any of the `separators`, trimmed of spaces. */
void list_split(TextList *list, const char *text, const char *separators);

/* The items as one text, for the caller to free. */
char *list_join(const TextList *list, const char *separator);
bool list_has(const TextList *list, const char *text);
void list_free(TextList *list);

#endif
