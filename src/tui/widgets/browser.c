#include "tui/widgets/browser.h"

#include <string.h>

#include "base/stats.h"
#include "render/write.h"
#include "tui/widgets/scroll.h"

static void replace(char **text, const char *with)
{
    char *copy = with && *with ? text_copy(with) : NULL;
    free(*text);
    *text = copy;
}

static const char *row_id(const Table *table, size_t row, Label *room)
{
    return value_format(table_get(table, row, 0), &table->columns[0], room);
}

size_t browser_row(const Browser *browser)
{
    const bool listed = browser->table && browser->cursor < browser->listing.count;
    return listed ? listing_row(&browser->listing, browser->cursor) : LISTING_NONE;
}

/* Moves to a position, or for LISTING_NONE stays as near as it can. */
static void move_to(Browser *browser, size_t position)
{
    if (position != LISTING_NONE)
        browser->cursor = position;
    browser->cursor = MIN(browser->cursor, MAX(browser->listing.count, 1) - 1);
    Label room;
    if (browser->listing.count == 0)
        return;
    browser->row = browser_row(browser);
    replace(&browser->id, row_id(browser->table, browser->row, &room));
}

/* Where the remembered row is now. Two rows may share an id, so its number is tried first. */
static size_t find_again(const Browser *browser)
{
    Label room;
    if (!browser->id)
        return LISTING_NONE;
    if (browser->row < browser->table->row_count &&
        strcmp(row_id(browser->table, browser->row, &room), browser->id) == 0)
        return listing_position(&browser->listing, browser->row);
    return listing_find(&browser->listing, browser->id);
}

static void apply_sort(Browser *browser)
{
    size_t column = LISTING_NONE;
    Error absent;
    if (browser->sort && !table_find(browser->table, browser->sort, &column, &absent))
        column = LISTING_NONE;
    if (column != LISTING_NONE || browser->listing.sorted_by != LISTING_NONE)
        listing_sort(&browser->listing, column, browser->descending);
}

void browser_set(Browser *browser, Table *table)
{
    if (browser->table)
        listing_close(&browser->listing);
    table_free(browser->table);
    browser->table = table;
    browser->listing = table ? listing_open(table) : (Listing){0};
    if (!table)
        return;
    Error absent;
    if (browser->columns.count && !listing_select(&browser->listing, &browser->columns, &absent))
        list_free(&browser->columns);
    if (browser->filter && !listing_filter(&browser->listing, browser->filter, &absent))
        replace(&browser->filter, NULL);
    apply_sort(browser);
    move_to(browser, find_again(browser));
}

void browser_free(Browser *browser)
{
    browser_set(browser, NULL);
    free(browser->id);
    free(browser->search);
    free(browser->filter);
    free(browser->sort);
    list_free(&browser->columns);
    *browser = (Browser){0};
}

static bool set_filter(Browser *browser, const char *terms, Error *error)
{
    if (!listing_filter(&browser->listing, terms, error))
        return false;
    replace(&browser->filter, terms);
    browser->cursor = 0;
    move_to(browser, find_again(browser));
    return true;
}

static bool lift_filter(Browser *browser)
{
    Error none;
    return browser->filter && set_filter(browser, "", &none);
}

void browser_go(Browser *browser, size_t row)
{
    if (!browser->table)
        return;
    if (listing_position(&browser->listing, row) == LISTING_NONE)
        lift_filter(browser);
    move_to(browser, listing_position(&browser->listing, row));
}

/* A new order is read from its top. */
static void set_order(Browser *browser, const char *column, bool descending)
{
    replace(&browser->sort, column);
    browser->descending = descending;
    apply_sort(browser);
    move_to(browser, 0);
}

bool browser_sort(Browser *browser, const char *sort, Error *error)
{
    const bool descending = sort[0] == '-';
    size_t column;
    if (!table_find(browser->table, sort + descending, &column, error))
        return false;
    set_order(browser, browser->table->columns[column].name, descending);
    return true;
}

bool browser_query(Browser *browser, const TextList *columns, const char *filter, const char *sort,
                   Error *error)
{
    if (!listing_select(&browser->listing, columns, error) ||
        (filter && !set_filter(browser, filter, error)) ||
        (sort && !browser_sort(browser, sort, error)))
        return false;
    for (size_t i = 0; i < columns->count; i++)
        list_add(&browser->columns, "%s", columns->items[i]);
    return true;
}

static bool find_match(Browser *browser, bool backward, Error *error)
{
    const size_t count = MAX(browser->listing.count, 1);
    const size_t from = (browser->cursor + (backward ? count - 1 : 1)) % count;
    if (!browser->search)
        return error_set(error, ERROR_USAGE, "there has been no search yet");
    const size_t found = listing_search(&browser->listing, browser->search, from, backward);
    move_to(browser, found);
    return found != LISTING_NONE ||
           error_set(error, ERROR_USAGE, "nothing in the list holds '%s'", browser->search);
}

/* The row with exactly that id comes before those that merely hold the text. */
static bool search(Browser *browser, const char *text, Error *error)
{
    if (*text)
        replace(&browser->search, text);
    const size_t exact = *text ? listing_find(&browser->listing, text) : LISTING_NONE;
    move_to(browser, exact);
    return exact != LISTING_NONE || find_match(browser, false, error);
}

static bool jump(Browser *browser, const char *id, Error *error)
{
    Listing whole = listing_open(browser->table);
    const size_t row = listing_find(&whole, id);
    listing_close(&whole);
    if (row == LISTING_NONE)
        return error_set(error, ERROR_USAGE, "there is no %s '%s'", browser->table->columns[0].name,
                         id);
    browser_go(browser, row);
    return true;
}

static bool is_shown(const Listing *listing, size_t column)
{
    for (size_t i = 0; i < listing->column_count; i++)
        if (listing->columns[i] == column)
            return true;
    return false;
}

static void offer_column(Menu *menu, const Listing *listing, size_t index)
{
    const Column *column = &listing->table->columns[index];
    menu_add(menu, column->name, column->help ? column->help : column->title,
             menu->multiple ? is_shown(listing, index) : index == listing->sorted_by);
}

/* The browser's leading columns come first, then those in sight, and the trailing ones last. */
static void offer_columns(const Browser *browser, View *view, Action action)
{
    const bool sorting = action == ACTION_SORT;
    Menu *menu = view_menu(view, action, sorting ? "Sort by (the same again reverses)" : "Columns");
    menu->multiple = !sorting;
    const Listing *listing = &browser->listing;
    const Column *columns = browser->table->columns;
    TextList names = {0}, last = {0}, offered = {0};
    list_split(&names, browser->leading ? browser->leading : "", " ");
    list_split(&last, browser->trailing ? browser->trailing : "", " ");
    for (size_t i = 0; i < listing->column_count; i++)
        list_add(&names, "%s", columns[listing->columns[i]].name);
    for (size_t column = 0; column < browser->table->column_count; column++)
        if (!list_has(&last, columns[column].name))
            list_add(&names, "%s", columns[column].name);
    list_split(&names, browser->trailing ? browser->trailing : "", " ");
    for (size_t i = 0, column; i < names.count; i++) {
        Error absent;
        if (list_has(&offered, names.items[i]) ||
            !table_find(browser->table, names.items[i], &column, &absent))
            continue;
        list_add(&offered, "%s", names.items[i]);
        offer_column(menu, listing, column);
    }
    list_free(&names);
    list_free(&last);
    list_free(&offered);
}

/* Those that stay in sight keep their places. */
static bool choose_columns(Browser *browser, const char *names, Error *error)
{
    TextList marked = {0};
    list_split(&marked, names, ",");
    list_free(&browser->columns);
    for (size_t i = 0; i < browser->listing.column_count; i++) {
        const char *name = browser->table->columns[browser->listing.columns[i]].name;
        if (list_has(&marked, name))
            list_add(&browser->columns, "%s", name);
    }
    for (size_t i = 0; i < marked.count; i++)
        if (!list_has(&browser->columns, marked.items[i]))
            list_add(&browser->columns, "%s", marked.items[i]);
    list_free(&marked);
    return listing_select(&browser->listing, &browser->columns, error);
}

static bool click(Browser *browser, const View *view)
{
    int x, y;
    if (!view_clicked(view, browser->place, &x, &y))
        return false;
    if (y > 0 && browser->first + y - 1 < browser->listing.count)
        move_to(browser, browser->first + y - 1);
    return true;
}

bool browser_act(Browser *browser, View *view, Action action)
{
    Error error;
    size_t position = browser->cursor;
    if (!browser->table)
        return false;
    const char *ids = browser->table->columns[0].name;
    if (scroll_move(&position, browser->listing.count, browser->place.height - 2, action))
        move_to(browser, position);
    else if (action == ACTION_SEARCH)
        view_ask(view, action, "Search", "", "an id, or part of one or of any text in the list");
    else if (action == ACTION_JUMP)
        view_ask(view, action, text_label("Go to %s", ids).text, "", "its whole id");
    else if (action == ACTION_FILTER)
        view_ask(view, action, "Filter", browser->filter,
                 "terms such as completion_rate<0.3 label=hard; the sort menu names the columns");
    else if (action == ACTION_SORT || action == ACTION_COLUMNS)
        offer_columns(browser, view, action);
    else if (action == ACTION_REVERSE)
        set_order(browser, browser->sort ? browser->sort : ids, !browser->descending);
    else if (action != ACTION_NEXT_MATCH && action != ACTION_PREVIOUS_MATCH)
        return action == ACTION_BACK ? lift_filter(browser)
                                     : action == ACTION_CLICK && click(browser, view);
    else if (!find_match(browser, action == ACTION_PREVIOUS_MATCH, &error))
        view_say(view, STYLE_WARNING, "%s", error.message);
    return true;
}

bool browser_answer(Browser *browser, Answer answer, Error *error)
{
    if (!browser->table)
        return error_set(error, ERROR_DATA, "the list is not ready");
    switch (answer.action) {
    case ACTION_SEARCH:
        return search(browser, answer.text, error);
    case ACTION_JUMP:
        return !*answer.text || jump(browser, answer.text, error);
    case ACTION_FILTER:
        return set_filter(browser, answer.text, error);
    case ACTION_COLUMNS:
        return choose_columns(browser, answer.text, error);
    case ACTION_SORT:
        set_order(browser, answer.text,
                  browser->sort && strcmp(browser->sort, answer.text) == 0 && !browser->descending);
        return true;
    default:
        return true;
    }
}

bool browser_write(const Browser *browser, const OutputConfig *config, FILE *stream, Error *error)
{
    if (!browser->table)
        return error_set(error, ERROR_DATA, "there is nothing to export yet");
    return write_listing(&browser->listing, config, stream, error);
}

static void draw_filter(const Browser *browser, Grid *grid)
{
    enum { MOST_LINES = 3 };
    char *text = text_format("%s of %s rows: %s", text_count((int64_t)browser->listing.count).text,
                             text_count((int64_t)browser->table->row_count).text, browser->filter);
    const int lines = grid_lines(grid_part(*grid, 1, 0, grid->width, 0), text);
    Grid foot = grid_cut_bottom(grid, MIN(lines, MOST_LINES));
    grid_cut_left(&foot, 1);
    grid_wrap(foot, 0, STYLE_ACCENT, text);
    free(text);
}

void browser_draw(Browser *browser, const View *view, Grid grid, bool focused)
{
    const Listing *listing = &browser->listing;
    if (!browser->table)
        return;
    if (browser->filter)
        draw_filter(browser, &grid);
    if (focused)
        view->screen->drawn_list = &browser->listing;
    browser->place = view_place(view, grid);
    browser->first =
        scroll_follow(browser->first, browser->cursor, listing->count, grid.height - 1);
    listing_draw(listing, grid, browser->first,
                 focused && listing->count ? browser->cursor : LISTING_NONE);
}
