#include "base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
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

/* Decoded here because mbrtowc follows the locale, and ids are UTF-8 in every locale. */
uint32_t text_next(const char **text)
{
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4)
        return TEXT_INVALID;
    const int more = bytes[0] < 0xe0 ? 1 : bytes[0] < 0xf0 ? 2 : 3;
    uint32_t code = bytes[0] & (0x3f >> more);
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return TEXT_INVALID;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    if (code < smallest[more] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
        return TEXT_INVALID;
    *text += more;
    return code;
}

int text_encode(uint32_t code, char out[4])
{
    static const unsigned char lead[] = {0, 0xc0, 0xe0, 0xf0};
    const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    for (int i = more; i > 0; i--, code >>= 6)
        out[i] = (char)(0x80 | (code & 0x3f));
    out[0] = (char)(lead[more] | code);
    return more + 1;
}

bool text_is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

void text_clean(char *text)
{
    while (*text) {
        const char *next = text;
        const uint32_t code = text_next(&next);
        const size_t length = next - text;
        if (text_is_control(code) || (code == TEXT_INVALID && length == 1))
            memset(text, '?', length);
        text += length;
    }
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

bool text_contains(const char *text, const char *part)
{
    enum {
        ASCII_CASE = 0x20
    }; /* trying the first letter here makes a search several times faster */
    const size_t length = strlen(part);
    for (; *text; text++)
        if ((*text | ASCII_CASE) == (*part | ASCII_CASE) && strncasecmp(text, part, length) == 0)
            return true;
    return length == 0;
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
            const int replace = diagonal + (strncasecmp(a + i, b + j, 1) != 0);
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
