#include "base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

#include "base/buffer.h"
#include "base/memory.h"

char *text_copy(const char *text)
{
    return text ? COPY(char, text, strlen(text) + 1) : NULL;
}

char *text_format(const char *format, ...)
{
    Buffer buffer = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&buffer, format, arguments);
    va_end(arguments);
    return buffer_release(&buffer);
}

int text_code_width(uint32_t code)
{
    const int width = code < 0x80 ? 1 : wcwidth((wchar_t)code);
    return width < 0 ? 1 : width;
}

int text_width(const char *text)
{
    int width = 0;
    while (*text)
        width += text_code_width(text_next(&text));
    return width;
}

/* Compares the runs of digits at *a and *b by value, and moves past them. */
static int compare_digits(const char **a, const char **b)
{
    *a += strspn(*a, "0");
    *b += strspn(*b, "0");
    const size_t a_length = strspn(*a, "0123456789"), b_length = strspn(*b, "0123456789");
    if (a_length != b_length)
        return a_length < b_length ? -1 : 1;
    const int order = memcmp(*a, *b, a_length);
    *a += a_length;
    *b += b_length;
    return order;
}

int text_compare_natural(const char *a, const char *b)
{
    const char *x = a, *y = b;
    int order = 0;
    while (order == 0 && (*x || *y)) {
        if (isdigit((unsigned char)*x) && isdigit((unsigned char)*y))
            order = compare_digits(&x, &y);
        else
            order = (unsigned char)*x++ - (unsigned char)*y++;
    }
    return order ? order : strcmp(a, b);
}

bool text_same_start(const char *a, const char *b, size_t length)
{
    for (; length && text_lower(*a) == text_lower(*b); a++, b++, length--)
        if (!*a)
            return true;
    return length == 0;
}

bool text_same(const char *a, const char *b)
{
    return text_same_start(a, b, SIZE_MAX);
}

bool text_contains(const char *text, const char *part)
{
    enum { CASE_BIT = 0x20 }; /* trying the first letter here makes a search several times faster */
    for (; *text; text++)
        if ((*text | CASE_BIT) == (*part | CASE_BIT) && text_same_start(text, part, strlen(part)))
            return true;
    return !*part;
}

/* Levenshtein distance over the first 63 bytes, whatever their case. */
static int edit_distance(const char *a, const char *b)
{
    enum { MOST = 63 };
    const int a_length = (int)strnlen(a, MOST), b_length = (int)strnlen(b, MOST);
    int row[MOST + 1] = {0};
    for (int j = 0; j <= b_length; j++)
        row[j] = j;
    for (int i = 0; i < a_length; i++) {
        int diagonal = row[0]++;
        for (int j = 0; j < b_length; j++) {
            const int replace = diagonal + (text_lower(a[i]) != text_lower(b[j]));
            const int skip = 1 + (row[j] < row[j + 1] ? row[j] : row[j + 1]);
            diagonal = row[j + 1];
            row[j + 1] = replace < skip ? replace : skip;
        }
    }
    return row[b_length];
}

void text_suggest(Suggestion *suggestion, const char *candidate)
{
    const int distance = edit_distance(suggestion->word, candidate);
    if (!suggestion->nearest || distance < suggestion->distance) {
        suggestion->nearest = candidate;
        suggestion->distance = distance;
    }
}

bool text_to_number(const char *text, double *number)
{
    char *end;
    *number = strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*number) && !strpbrk(text, "xX");
}

Label text_label(const char *format, ...)
{
    Label label;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(label.text, sizeof label.text, format, arguments);
    va_end(arguments);
    return label;
}

Label text_count(int64_t count)
{
    const Label plain = text_label("%" PRId64, count);
    Label label = {0};
    char *out = label.text;
    for (const char *digit = plain.text; *digit; digit++) {
        *out++ = *digit;
        if (*digit != '-' && digit[1] && strlen(digit + 1) % 3 == 0)
            *out++ = ',';
    }
    return label;
}

Label text_percent(double rate)
{
    return isnan(rate) ? text_label("-") : text_label("%.1f%%", 100 * rate);
}

static bool rounds_to_zero(double number, int decimals)
{
    return fabs(number) * pow(10, decimals) <= 0.5;
}

Label text_fixed(double number, int decimals)
{
    return text_label("%.*f", decimals, rounds_to_zero(number, decimals) ? 0 : number);
}

Label text_change(double number, int decimals)
{
    return rounds_to_zero(number, decimals) ? text_fixed(0, decimals)
                                            : text_label("%+.*f", decimals, number);
}

Label text_counted(int64_t count, const char *noun)
{
    return text_label("%s %s%s", text_count(count).text, noun, count == 1 ? "" : "s");
}

Label text_capitalised(const char *words)
{
    Label label = text_label("%s", words);
    if (*words >= 'a' && *words <= 'z')
        label.text[0] = (char)(*words - 'a' + 'A');
    return label;
}
