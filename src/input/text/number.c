#include "input/text/number.h"

#include "base/memory.h"
#include "base/text.h"

#define DIGITS "0123456789"

enum { LONGEST_NUMBER = 64 };

/* The bytes of a thousands separator at `text`, or 0. */
static size_t group_mark(const char *text, char decimal)
{
    static const char *const marks[] = {",", ".", " ", "'", "\u00a0", "\u202f", "\u2019"};
    for (size_t i = 0; i < COUNT_OF(marks) && *text != decimal; i++)
        if (*text == marks[i][0] && strncmp(text, marks[i], strlen(marks[i])) == 0)
            return strlen(marks[i]);
    return 0;
}

/* Reads the cell with one decimal mark. Any other mark must part groups of three digits. */
static bool read_with(FileCell cell, char decimal, double *value)
{
    if (cell.length >= LONGEST_NUMBER)
        return false;
    char plain[LONGEST_NUMBER];
    const char *at = cell.text + (*cell.text == '-' || *cell.text == '+');
    const size_t leading = strspn(at, DIGITS);
    const bool may_group = leading >= 1 && leading <= 3 && *at != '0' && !strpbrk(at, "eE");
    at += leading;
    size_t length = at - cell.text;
    memcpy(plain, cell.text, length);
    for (size_t mark; (mark = group_mark(at, decimal)); at += mark + 3, length += 3) {
        if (!may_group || strspn(at + mark, DIGITS) != 3)
            return false;
        memcpy(plain + length, at + mark, 3);
    }
    memcpy(plain + length, at, strlen(at) + 1);
    if (*at == decimal)
        plain[length] = '.';
    return text_to_number(plain, value);
}

typedef struct {
    bool by_point, by_comma;
    double with_point, with_comma;
} Readings;

static Readings read_both_ways(FileCell cell)
{
    Readings readings = {0};
    readings.by_point = read_with(cell, '.', &readings.with_point);
    readings.by_comma = read_with(cell, ',', &readings.with_comma);
    return readings;
}

NumberStatus number_parse(FileCell cell, Notation notation, bool whole, double *value)
{
    const Readings readings = read_both_ways(cell);
    *value = readings.by_point ? readings.with_point : readings.with_comma;
    if (!readings.by_point && !readings.by_comma)
        return NUMBER_INVALID;
    if (readings.by_point != readings.by_comma || readings.with_point == readings.with_comma)
        return NUMBER_READ;

    const Decimal mark = notation.known != DECIMAL_AUTO ? notation.known : notation.customary;
    *value = mark == DECIMAL_COMMA ? readings.with_comma : readings.with_point;
    if (notation.known != DECIMAL_AUTO)
        return NUMBER_READ;
    /* Custom is followed only where it also suits the column. */
    const bool as_fraction = strchr(cell.text, mark == DECIMAL_COMMA ? ',' : '.');
    if (as_fraction == whole)
        return NUMBER_AMBIGUOUS;
    return whole ? NUMBER_PRESUMED : NUMBER_READ;
}

Decimal number_evidence(FileCell cell)
{
    if (!strpbrk(cell.text, ".,"))
        return DECIMAL_AUTO;
    const Readings readings = read_both_ways(cell);
    if (readings.by_point == readings.by_comma)
        return DECIMAL_AUTO;
    return readings.by_point ? DECIMAL_POINT : DECIMAL_COMMA;
}

bool number_refuse(FileCell cell, Error *error)
{
    return error_set(error, ERROR_DATA,
                     "'%s' may be thousands or a fraction: name the decimal mark with "
                     "--decimal point or --decimal comma",
                     cell.text);
}

/* One of "magnet", "magnet:2", "2", "false" and "none", with any brackets and quotes of a list.
 * Warehouses write a map as {magnet=2} or {magnet -> 2}. */
static int count_item(const char *item, size_t length)
{
    static const char wrapping[] = " \"'[]{}";
    while (length > 0 && strchr(wrapping, item[length - 1]))
        length--;
    size_t start = length;
    while (start > 0 && !strchr(":=>", item[start - 1]))
        start--;
    while (start < length && strchr(wrapping, item[start]))
        start++;
    const Label amount = text_label("%.*s", (int)(length - start), item + start);
    double count;
    if (text_to_number(amount.text, &count))
        return count >= 0 && count <= INT32_MAX && count == (int)count ? (int)count : -1;
    const Key key = key_of(amount.text);
    if (!*key.text || key_place(&key, NO_ITEM) >= 0)
        return 0;
    return amount.text[0] == '#' ? -1 : 1; /* a spreadsheet's error is no booster */
}

/* Whether an item is "count: 2" or its like, from a list of objects. */
static bool is_amount(const char *item, size_t length)
{
    const size_t name = strcspn(item, ":=");
    const Key key = key_of(text_label("%.*s", (int)name, item).text);
    return name < length && key_place(&key, AMOUNT_KEYS) >= 0;
}

static bool has_amounts(const char *at)
{
    for (size_t length; *at; at += length + (at[length] != '\0'))
        if (is_amount(at, length = strcspn(at, "|;,")))
            return true;
    return false;
}

int number_of_items(FileCell cell)
{
    const bool objects = strchr(cell.text, '{') && has_amounts(cell.text);
    int64_t count = 0;
    for (const char *at = cell.text; *at;) {
        const size_t length = strcspn(at, "|;,");
        const int item = !objects || is_amount(at, length) ? count_item(at, length) : 0;
        count += item;
        if (item < 0 || count > INT32_MAX)
            return -1;
        at += length + (at[length] != '\0');
    }
    return (int)count;
}
