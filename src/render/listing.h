/* A query over a table: which rows, in what order, and which columns. It is the same on the
 * screen and on the command line. A "row" counts in the table, a "position" in the listing. */
#ifndef RENDER_LISTING_H
#define RENDER_LISTING_H

#include "config/config.h"
#include "render/grid.h"
#include "render/row_order.h"

#define LISTING_NONE SIZE_MAX

typedef struct {
    const Table *table; /* borrowed */
    size_t *columns, column_count;
    uint32_t *rows; /* NULL while every row is listed in the table's order */
    size_t count;
    size_t sorted_by; /* a column of the table, or LISTING_NONE */
    bool descending;
    RowOrder **orders; /* private: by column, those that have been begun */
} Listing;

/* Every row, and the columns that are not optional. It costs nothing for any number of rows. */
Listing listing_open(const Table *table);
void listing_close(Listing *listing);

/* Applies --filter, --sort and --select. */
MUST_CHECK bool listing_query(Listing *listing, const OutputConfig *config, Error *error);

/* Lists the rows that meet every term, in place of any earlier filter; "" lists all. A term is
 * COLUMN, one of < <= > >= = != ~ (contains) !~, and a value: 0.3, 30%, a date, text in optional
 * quotes, a,b for either, or nothing for a missing value. An error leaves the listing as it was. */
MUST_CHECK bool listing_filter(Listing *listing, const char *terms, Error *error);

/* Ids sort naturally, missing values come last, and ties keep the table's order, which
 * LISTING_NONE restores. */
void listing_sort(Listing *listing, size_t column, bool descending);

/* Does a few milliseconds of the sorting that later queries of a long table may need, whose values
 * must not change afterwards. False when there is none left to do. */
bool listing_prepare(Listing *listing);

/* Sets `marks` to `mark` at each row of the table where the test of its column gives `mark`. */
typedef bool ValueTest(Value value, const void *context);
void listing_test(const Listing *listing, size_t column, ValueTest *test, const void *context,
                  bool *marks, bool mark);

/* Lists the rows that are marked, or with NULL all, in the listing's order. */
void listing_keep(Listing *listing, const bool *listed);

/* Columns by name; "default" and "all" stand for several. No names give the default. */
MUST_CHECK bool listing_select(Listing *listing, const TextList *names, Error *error);

static inline size_t listing_row(const Listing *listing, size_t position)
{
    return listing->rows ? listing->rows[position] : position;
}

/* LISTING_NONE if the row is filtered out. */
size_t listing_position(const Listing *listing, size_t row);

/* The position whose first column is exactly `id`, or LISTING_NONE. */
size_t listing_find(const Listing *listing, const char *id);

/* The first position, starting at `from` and wrapping round, whose id or text holds `part`;
 * LISTING_NONE if there is none. */
size_t listing_search(const Listing *listing, const char *part, size_t from, bool backward);

/* The cells that listing_draw needs across to show every column in full. */
int listing_width(const Listing *listing);

/* Draws a line of titles, then the rows from position `first`, with `selected` (or LISTING_NONE)
 * marked. Text is cut short, and then the last columns are left out, to fit. */
void listing_draw(const Listing *listing, Grid grid, size_t first, size_t selected);

/* Writes every row in full as aligned text, under the columns' names or else their titles. */
void listing_write(const Listing *listing, bool names, bool ascii, FILE *stream);

#endif
