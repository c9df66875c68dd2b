/* Sorts by radix, since a comparison sort of a million ids would stall the screen. Every value has
 * a key, a string of 32-bit words that orders as the value does. Rows are sorted by the first
 * word, and then each run of ties by the next. */
#include "render/listing.h"

#include <ctype.h>
#include <string.h>

#include "base/stats.h"

enum { DIGITS = 3, DIGIT_BITS = 11, BUCKETS = 1 << DIGIT_BITS, FEW_ITEMS = 96 };

typedef struct {
    uint32_t word, row;
} Item;

typedef struct {
    const Table *table;
    size_t column;
    bool text;
    uint32_t flip; /* all ones to descend */
    Item *spare;
} Sorter;

/* With the sign flipped, and a negative number's other bits too, doubles order as integers. */
static uint32_t number_word(double number, size_t depth)
{
    uint64_t bits;
    number += 0.0; /* -0 becomes 0 */
    memcpy(&bits, &number, sizeof bits);
    bits = bits >> 63 ? ~bits : bits | UINT64_C(1) << 63;
    return (uint32_t)(depth == 0 ? bits >> 32 : bits);
}

typedef struct {
    size_t skip;
    int room;
    uint32_t word;
} Window;

static void window_add(Window *window, uint32_t byte)
{
    if (window->skip > 0)
        window->skip--;
    else if (window->room > 0)
        window->word |= byte << 8 * --window->room;
}

/* A text's key is its bytes, with '0' and a length before each run of digits in place of its
 * leading zeros. That orders as text_compare_natural does. Only bytes past the end are 0. */
static uint32_t text_word(const char *text, size_t depth)
{
    Window window = {.skip = 4 * depth, .room = 4};
    while (*text && window.room > 0) {
        size_t length = 1;
        if (isdigit((unsigned char)*text)) {
            while (*text == '0')
                text++;
            for (length = 0; isdigit((unsigned char)text[length]);)
                length++;
            window_add(&window, '0');
            window_add(&window, MIN(length + 1, UINT8_MAX));
        }
        for (; length > 0; length--)
            window_add(&window, (unsigned char)*text++);
    }
    return window.word;
}

static uint32_t key_word(const Sorter *sorter, Value value, size_t depth)
{
    return sorter->flip ^
           (sorter->text ? text_word(value.text, depth) : number_word(value.number, depth));
}

static void insertion_sort(Item *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const Item item = items[i];
        size_t j = i;
        for (; j > 0 && items[j - 1].word > item.word; j--)
            items[j] = items[j - 1];
        items[j] = item;
    }
}

static uint32_t digit_of(Item item, int digit)
{
    return (item.word >> digit * DIGIT_BITS) % BUCKETS;
}

/* From the lowest digit up, skipping any that all the items share. */
static void radix_sort(Item *items, Item *spare, size_t count)
{
    uint32_t sizes[DIGITS][BUCKETS] = {0};
    for (size_t i = 0; i < count; i++) {
        sizes[0][digit_of(items[i], 0)]++;
        sizes[1][digit_of(items[i], 1)]++;
        sizes[2][digit_of(items[i], 2)]++;
    }
    Item *from = items, *to = spare;
    for (int digit = 0; digit < DIGITS; digit++) {
        uint32_t *next = sizes[digit];
        if (next[digit_of(from[0], digit)] == count)
            continue;
        for (uint32_t bucket = 0, start = 0; bucket < BUCKETS; bucket++) {
            start += next[bucket];
            next[bucket] = start - next[bucket];
        }
        for (size_t i = 0; i < count; i++)
            to[next[digit_of(from[i], digit)]++] = from[i];
        Item *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items)
        memcpy(items, from, count * sizeof *items);
}

/* The items hold the words of their keys at `depth`. */
static void sort_items(const Sorter *sorter, Item *items, size_t count, size_t depth)
{
    /* Texts that agree in their first 4 KB are left as ties, which bounds the recursion. */
    enum { DEEPEST = 1024 };
    if (count < FEW_ITEMS)
        insertion_sort(items, count);
    else
        radix_sort(items, sorter->spare, count);
    for (size_t start = 0, end; start < count; start = end) {
        const uint32_t word = items[start].word;
        for (end = start + 1; end < count && items[end].word == word;)
            end++;
        const bool more = sorter->text ? (word ^ sorter->flip) & 0xff : depth == 0;
        if (end - start < 2 || !more || depth == DEEPEST)
            continue;
        for (Item *item = items + start; item < items + end; item++)
            item->word =
                key_word(sorter, table_get(sorter->table, item->row, sorter->column), depth + 1);
        sort_items(sorter, items + start, end - start, depth + 1);
    }
}

/* Lists the same rows in the table's order. */
static void restore_order(Listing *listing)
{
    const size_t total = listing->table->row_count;
    bool *listed = NEW(bool, total);
    for (size_t i = 0; i < listing->count; i++)
        listed[listing->count == total ? i : listing->rows[i]] = true;
    if (!listing->rows)
        listing->rows = NEW(uint32_t, total);
    for (size_t row = 0, count = 0; row < total; row++)
        if (listed[row])
            listing->rows[count++] = row;
    free(listed);
}

void listing_sort(Listing *listing, size_t column, bool descending)
{
    listing->sorted_by = column;
    listing->descending = descending;
    restore_order(listing);
    if (column == LISTING_NONE)
        return;
    const ColumnKind kind = listing->table->columns[column].kind;
    Item *items = NEW(Item, 2 * listing->count);
    const Sorter sorter = {listing->table, column, kind_is_text(kind), descending ? UINT32_MAX : 0,
                           items + listing->count};
    uint32_t *rows = listing->rows;
    size_t present = 0, missing = 0;
    for (size_t i = 0; i < listing->count; i++) {
        const Value value = table_get(listing->table, rows[i], column);
        if (value_is_missing(value, kind))
            rows[missing++] = rows[i];
        else
            items[present++] = (Item){key_word(&sorter, value, 0), rows[i]};
    }
    sort_items(&sorter, items, present, 0);
    memmove(rows + present, rows, missing * sizeof *rows);
    for (size_t i = 0; i < present; i++)
        rows[i] = items[i].row;
    free(items);
}
