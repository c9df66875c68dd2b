/* Sorts a listing, and tests its rows, by way of each column's RowOrder. */
#include "render/listing.h"

enum { LONG_TABLE = 100000 }; /* rows; a shorter one sorts in a few milliseconds */

static RowOrder *order_of(Listing *listing, size_t column)
{
    if (!listing->orders)
        listing->orders = NEW(RowOrder *, listing->table->column_count);
    if (!listing->orders[column])
        listing->orders[column] = row_order_new(listing->table, column);
    return listing->orders[column];
}

bool listing_prepare(Listing *listing)
{
    const Table *table = listing->table;
    if (table->row_count < LONG_TABLE)
        return false;
    for (size_t i = 0; i < listing->column_count; i++)
        if (row_order_advance(order_of(listing, listing->columns[i])))
            return true;
    for (size_t column = 0; column < table->column_count; column++)
        if (row_order_advance(order_of(listing, column)))
            return true;
    return false;
}

/* Adds those of the order's rows from `first` to `end` that are listed; NULL lists all. */
static void add_rows(Listing *listing, const RowOrder *order, const bool *listed, size_t first,
                     size_t end)
{
    uint32_t *next = listing->rows + listing->count;
    for (size_t i = first; i < end; i++) {
        *next = order->rows[i] & ~ROW_TIED;
        next += !listed || listed[*next];
    }
    listing->count = next - listing->rows;
}

static void add_in_order(Listing *listing, const bool *listed)
{
    RowOrder *order = order_of(listing, listing->sorted_by);
    while (row_order_advance(order))
        continue;
    for (size_t end = order->present, first = end; listing->descending && first-- > 0;) {
        if (!(order->rows[first] & ROW_TIED)) {
            add_rows(listing, order, listed, first, end);
            end = first;
        }
    }
    add_rows(listing, order, listed, listing->descending ? order->present : 0,
             listing->table->row_count);
    if (listing->table->row_count < LONG_TABLE) { /* its values may change before the next sort */
        row_order_free(order);
        listing->orders[listing->sorted_by] = NULL;
    }
}

void listing_keep(Listing *listing, const bool *listed)
{
    const size_t total = listing->table->row_count;
    if (!listing->rows)
        listing->rows = NEW(uint32_t, total + 1); /* add_rows writes one ahead */
    listing->count = 0;
    if (listing->sorted_by != LISTING_NONE) {
        add_in_order(listing, listed);
        return;
    }
    for (size_t row = 0; row < total; row++) {
        listing->rows[listing->count] = row;
        listing->count += !listed || listed[row];
    }
}

void listing_sort(Listing *listing, size_t column, bool descending)
{
    const size_t total = listing->table->row_count;
    bool *listed = listing->count < total ? NEW(bool, total) : NULL;
    for (size_t i = 0; listed && i < listing->count; i++)
        listed[listing->rows[i]] = true;
    listing->sorted_by = column;
    listing->descending = descending;
    listing_keep(listing, listed);
    free(listed);
}

/* A sorted column with many ties needs only one test for each. */
void listing_test(const Listing *listing, size_t column, ValueTest *test, const void *context,
                  bool *marks, bool mark)
{
    enum { MANY_TIES = 8 };
    const Table *table = listing->table;
    const RowOrder *order = listing->orders ? listing->orders[column] : NULL;
    const bool by_ties = order && !order->sorting && order->distinct < table->row_count / MANY_TIES;
    bool result = !mark;
    for (size_t i = 0; i < table->row_count; i++) {
        const size_t row = by_ties ? order->rows[i] & ~ROW_TIED : i;
        if (by_ties ? !(order->rows[i] & ROW_TIED) : marks[row] != mark)
            result = test(table_get(table, row, column), context);
        if (result == mark)
            marks[row] = mark;
    }
}
