/* Text for people. All text is UTF-8. The program sets only LC_CTYPE, so printf and strtod always
 * use a decimal point. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "base/utf8.h"

/* A short formatted value, returned by value: printf("%s", text_count(n).text). */
typedef struct {
    char text[48];
} Label;

/* New strings, for the caller to free. text_copy(NULL) is NULL. */
char *text_copy(const char *text);
char *text_format(const char *format, ...) PRINTF_LIKE(1, 2);

/* Terminal columns: 0 for a combining mark, 2 for a wide character. */
int text_code_width(uint32_t code);
int text_width(const char *text);

/* Like strcmp, but runs of digits compare as numbers: "level 2" comes before "level 10". */
int text_compare_natural(const char *a, const char *b);

/* Whether two texts, or their first bytes, are the same but for the case of ASCII letters. Unlike
 * strcasecmp they ignore the locale, in which I may not be the capital of i. */
bool text_same(const char *a, const char *b);
bool text_same_start(const char *a, const char *b, size_t length);

static inline char text_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

/* Whether `text` holds `part`, whatever the case of its ASCII letters. */
bool text_contains(const char *text, const char *part);

/* Keeps the candidate closest to a mistyped word. Start with {.word = typed}. */
typedef struct {
    const char *word, *nearest;
    int distance;
} Suggestion;

void text_suggest(Suggestion *suggestion, const char *candidate);

/* The whole text as one finite number. */
bool text_to_number(const char *text, double *number);

Label text_label(const char *format, ...) PRINTF_LIKE(1, 2);
Label text_count(int64_t count); /* 15,831 */
Label text_percent(double rate); /* 31.2%, or "-" for NaN */

/* Never "-0.0", nor "+0.0". */
Label text_fixed(double number, int decimals);  /* 1.5 */
Label text_change(double number, int decimals); /* +1.5 */

/* "1 level", "2,048 levels" */
Label text_counted(int64_t count, const char *noun);

/* "Too hard", from words of our own. */
Label text_capitalised(const char *words);

#endif
