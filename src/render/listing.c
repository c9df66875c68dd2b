#include "render/listing.h"

#include <string.h>

Listing listing_open(const Table *table)
{
    Listing listing = {.table = table, .count = table->row_count, .sorted_by = LISTING_NONE};
    listing.columns = NEW(size_t, table->column_count);
    for (size_t column = 0; column < table->column_count; column++)
        if (!table->columns[column].optional)
            listing.columns[listing.column_count++] = column;
    return listing;
}

void listing_close(Listing *listing)
{
    for (size_t i = 0; listing->orders && i < listing->table->column_count; i++)
        row_order_free(listing->orders[i]);
    free(listing->orders);
    free(listing->columns);
    free(listing->rows);
    *listing = (Listing){0};
}

bool listing_query(Listing *listing, const OutputConfig *config, Error *error)
{
    if (!listing_select(listing, &config->select, error))
        return error_prefix(error, "--select");
    if (config->filter && !listing_filter(listing, config->filter, error))
        return error_prefix(error, "--filter");
    if (!config->sort)
        return true;
    const bool descending = config->sort[0] == '-';
    size_t column;
    if (!table_find(listing->table, config->sort + descending, &column, error))
        return error_prefix(error, "--sort");
    listing_sort(listing, column, descending);
    return true;
}

static void show_once(Listing *listing, size_t column)
{
    for (size_t i = 0; i < listing->column_count; i++)
        if (listing->columns[i] == column)
            return;
    listing->columns[listing->column_count++] = column;
}

static bool show_named(Listing *listing, const char *name, Error *error)
{
    const Table *table = listing->table;
    const bool all = strcmp(name, "all") == 0;
    size_t column;
    if (all || strcmp(name, "default") == 0) {
        for (column = 0; column < table->column_count; column++)
            if (all || !table->columns[column].optional)
                show_once(listing, column);
        return true;
    }
    if (!table_find(table, name, &column, error))
        return false;
    show_once(listing, column);
    return true;
}

bool listing_select(Listing *listing, const TextList *names, Error *error)
{
    Listing chosen = listing_open(listing->table);
    if (names->count > 0)
        chosen.column_count = 0;
    for (size_t i = 0; i < names->count; i++) {
        if (!show_named(&chosen, names->items[i], error)) {
            listing_close(&chosen);
            return false;
        }
    }
    free(listing->columns);
    listing->columns = chosen.columns;
    listing->column_count = chosen.column_count;
    return true;
}

size_t listing_position(const Listing *listing, size_t row)
{
    if (!listing->rows)
        return row < listing->count ? row : LISTING_NONE;
    for (size_t position = 0; position < listing->count; position++)
        if (listing->rows[position] == row)
            return position;
    return LISTING_NONE;
}

/* The first place in the order whose id does not come before this one. */
static size_t bisect(const Table *table, const RowOrder *order, const char *id)
{
    size_t low = 0, high = order->present;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (text_compare_natural(table_get(table, order->rows[middle] & ~ROW_TIED, 0).text, id) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t listing_find(const Listing *listing, const char *id)
{
    const Table *table = listing->table;
    const RowOrder *order = listing->orders ? listing->orders[0] : NULL;
    const bool sorted = order && !order->sorting && kind_is_text(table->columns[0].kind);
    const size_t near = sorted ? bisect(table, order, id) : 0;
    size_t first = near - (near > 0);
    while (first > 0 && order->rows[first] & ROW_TIED) /* 007 ties with 7, in either order */
        first--;
    for (size_t i = first; i < table->row_count; i++) {
        if (sorted && i > near && !(order->rows[i] & ROW_TIED))
            break;
        const size_t row = sorted ? order->rows[i] & ~ROW_TIED : i;
        const char *text = table_get(table, row, 0).text;
        const size_t position =
            text && strcmp(text, id) == 0 ? listing_position(listing, row) : LISTING_NONE;
        if (position != LISTING_NONE)
            return position;
    }
    return LISTING_NONE;
}

static bool value_holds(Value value, const void *part)
{
    return value.text && text_contains(value.text, part);
}

static bool row_holds(const Table *table, size_t row, const char *part)
{
    for (size_t column = 0; column < table->column_count; column++)
        if (kind_is_text(table->columns[column].kind) &&
            value_holds(table_get(table, row, column), part))
            return true;
    return false;
}

/* A long search marks the rows in the table's order, which reads memory far faster than the order
 * of a sorted listing does. */
size_t listing_search(const Listing *listing, const char *part, size_t from, bool backward)
{
    enum { NEARBY = 5000 };
    const Table *table = listing->table;
    const size_t count = listing->count;
    bool *holds = NULL;
    size_t found = LISTING_NONE;
    size_t position = count ? from % count : 0;
    for (size_t step = 0; step < count && found == LISTING_NONE; step++) {
        if (step == NEARBY) {
            holds = NEW(bool, table->row_count);
            for (size_t column = 0; column < table->column_count; column++)
                if (kind_is_text(table->columns[column].kind))
                    listing_test(listing, column, value_holds, part, holds, true);
        }
        const size_t row = listing_row(listing, position);
        if (holds ? holds[row] : row_holds(table, row, part))
            found = position;
        position = backward               ? (position ? position : count) - 1
                   : position + 1 < count ? position + 1
                                          : 0;
    }
    free(holds);
    return found;
}
