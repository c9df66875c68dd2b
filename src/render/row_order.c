/* Sorts by radix, since comparing a million ids would take a second. Every value has a key, a
 * string of 32-bit words that orders as the value does. Rows are sorted by the first word, and then
 * each run of ties by the next. */
#include "render/row_order.h"

#include <ctype.h>
#include <string.h>

#include "base/stats.h"

enum {
    DIGITS = 3,
    DIGIT_BITS = 11,
    BUCKETS = 1 << DIGIT_BITS,
    FEW_ITEMS = 96,
    STEP_ITEMS = 30000, /* about a millisecond's reading */
    DEEPEST = 1024,     /* texts that agree in their first 4 KB count as equal */
};

typedef struct {
    uint32_t word, row;
} Item;

/* Items whose keys agree so far. It is read, then sorted, then searched for runs of ties. */
typedef struct {
    size_t start, end;
    size_t next; /* to read or to search */
    int digits;  /* that have been sorted */
    bool sorted;
} Run;

typedef struct Sorting {
    const Table *table;
    size_t column, missing;
    Item *items, *spare;
    int depth; /* of the word in hand, and of its run; -1 at the end */
    Run runs[DEEPEST + 1];
} Sorting;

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

/* Orders the items by one digit, and otherwise leaves them as they are. */
static void radix_pass(Item *items, Item *spare, size_t count, int digit)
{
    uint32_t next[BUCKETS] = {0};
    for (size_t i = 0; i < count; i++)
        next[digit_of(items[i], digit)]++;
    if (next[digit_of(items[0], digit)] == count)
        return;
    for (uint32_t bucket = 0, start = 0; bucket < BUCKETS; bucket++) {
        start += next[bucket];
        next[bucket] = start - next[bucket];
    }
    for (size_t i = 0; i < count; i++)
        spare[next[digit_of(items[i], digit)]++] = items[i];
    memcpy(items, spare, count * sizeof *items);
}

static bool is_text(const Sorting *sorting)
{
    return kind_is_text(sorting->table->columns[sorting->column].kind);
}

static uint32_t key_word(const Sorting *sorting, Value value)
{
    return is_text(sorting) ? text_word(value.text, sorting->depth)
                            : number_word(value.number, sorting->depth);
}

/* The first reading also sets the missing values aside, in `rows`. */
static void read_first_words(RowOrder *order, Run *run, size_t end)
{
    Sorting *sorting = order->sorting;
    const ColumnKind kind = sorting->table->columns[sorting->column].kind;
    for (; run->next < end; run->next++) {
        const Value value = table_get(sorting->table, run->next, sorting->column);
        if (value_is_missing(value, kind))
            order->rows[sorting->missing++] = run->next;
        else
            sorting->items[order->present++] = (Item){key_word(sorting, value), run->next};
    }
}

static void read_words(const Sorting *sorting, Run *run, size_t end)
{
    for (; run->next < end; run->next++) {
        Item *item = &sorting->items[run->next];
        item->word = key_word(sorting, table_get(sorting->table, item->row, sorting->column));
    }
}

/* One digit at a call, from the lowest up. */
static void sort_run(const Sorting *sorting, Run *run)
{
    const size_t count = run->end - run->start;
    if (count < FEW_ITEMS)
        insertion_sort(sorting->items + run->start, count);
    else
        radix_pass(sorting->items + run->start, sorting->spare, count, run->digits++);
    run->sorted = count < FEW_ITEMS || run->digits == DIGITS;
    run->next = run->sorted ? run->start : run->end;
}

/* Goes deeper into the next items that share a word, or marks them as tied if their keys end. */
static void take_ties(Sorting *sorting, Run *run)
{
    Item *items = sorting->items;
    const size_t start = run->next;
    while (run->next < run->end && items[run->next].word == items[start].word)
        run->next++;
    const bool more = is_text(sorting) ? items[start].word & 0xff : sorting->depth == 0;
    if (run->next - start > 1 && more && sorting->depth < DEEPEST)
        sorting->runs[++sorting->depth] = (Run){start, run->next, .next = start};
    else
        for (size_t i = start + 1; i < run->next; i++)
            items[i].row |= ROW_TIED;
}

/* Returns about how many items it handled. */
static size_t work(RowOrder *order)
{
    Sorting *sorting = order->sorting;
    Run *run = &sorting->runs[sorting->depth];
    const size_t from = run->next, end = MIN(run->end, from + STEP_ITEMS);
    if (from < run->end) {
        if (run->sorted)
            take_ties(sorting, run);
        else if (sorting->depth == 0)
            read_first_words(order, run, end);
        else
            read_words(sorting, run, end);
        return run->next - from;
    }
    if (run->sorted) {
        sorting->depth--;
        return 0;
    }
    run->end = sorting->depth == 0 ? order->present : run->end;
    sort_run(sorting, run);
    return run->end - run->start;
}

static void stop_sorting(RowOrder *order)
{
    if (order->sorting)
        free(order->sorting->items);
    free(order->sorting);
    order->sorting = NULL;
}

static void finish(RowOrder *order)
{
    const Sorting *sorting = order->sorting;
    for (size_t i = sorting->missing; i-- > 0;)
        order->rows[order->present + i] = order->rows[i] | (i > 0 ? ROW_TIED : 0);
    for (size_t i = 0; i < order->present; i++) {
        order->rows[i] = sorting->items[i].row;
        order->distinct += !(order->rows[i] & ROW_TIED);
    }
    stop_sorting(order);
}

RowOrder *row_order_new(const Table *table, size_t column)
{
    RowOrder *order = NEW(RowOrder, 1);
    order->rows = NEW(uint32_t, table->row_count);
    Sorting *sorting = order->sorting = NEW(Sorting, 1);
    sorting->table = table;
    sorting->column = column;
    sorting->items = NEW(Item, 2 * table->row_count);
    sorting->spare = sorting->items + table->row_count;
    sorting->runs[0].end = table->row_count;
    return order;
}

void row_order_free(RowOrder *order)
{
    if (!order)
        return;
    stop_sorting(order);
    free(order->rows);
    free(order);
}

bool row_order_advance(RowOrder *order)
{
    if (!order->sorting)
        return false;
    if (order->sorting->depth < 0)
        finish(order);
    for (size_t done = 0; order->sorting && order->sorting->depth >= 0 && done < STEP_ITEMS;)
        done += work(order);
    return true;
}
