/* A table to browse: a cursor, and the keys that search, sort, filter and choose columns. A key
 * that moves costs only the rows in sight. */
#ifndef TUI_WIDGETS_BROWSER_H
#define TUI_WIDGETS_BROWSER_H

#include "render/listing.h"
#include "tui/widgets/view.h"

/* Starts as {0}. The first column holds the rows' ids. */
typedef struct {
    Table *table; /* NULL until browser_set */
    Listing listing;
    size_t cursor, first; /* positions in the listing */
    Place place;

    /* These outlive a table. */
    const char *leading, *trailing; /* columns that start and end the menus, parted by spaces */
    char *id;                       /* of the row under the cursor */
    size_t row;
    char *search, *filter, *sort;
    bool descending;
    TextList columns; /* none for the table's own choice */
} Browser;

/* Takes a table, or NULL, in place of the last one, which it does not read. The cursor, the
 * filter, the order and the columns stay as far as they apply. */
void browser_set(Browser *browser, Table *table);
void browser_free(Browser *browser);

/* By a column's name, with "-" before it for the highest first. */
MUST_CHECK bool browser_sort(Browser *browser, const char *sort, Error *error);

/* Chooses the columns, the filter and the order as the flags would. Each may be empty or NULL. */
MUST_CHECK bool browser_query(Browser *browser, const TextList *columns, const char *filter,
                              const char *sort, Error *error);

/* The table's row under the cursor; LISTING_NONE if the list is empty. */
size_t browser_row(const Browser *browser);

/* Puts the cursor on a row of the table, lifting a filter that hides it. */
void browser_go(Browser *browser, size_t row);

/* These serve a view's operations of the same names. */
bool browser_act(Browser *browser, View *view, Action action);
bool browser_answer(Browser *browser, Answer answer, Error *error);
bool browser_write(const Browser *browser, const OutputConfig *config, FILE *stream, Error *error);

/* Under a filter, the foot says how many rows match. Only a focused list shows its cursor. */
void browser_draw(Browser *browser, const View *view, Grid grid, bool focused);

#endif
