#include "tui/views/factor_sheet.h"

#include <string.h>

enum { FAR_STEPS = 8 };

void sheet_forget_scatter(Sheet *sheet)
{
    scatter_free(sheet->scatter);
    sheet->scatter = NULL;
}

void sheet_set_table(Sheet *sheet, Table *table)
{
    sheet_forget_scatter(sheet);
    for (size_t i = 0; i < COUNT_OF(sheet->histograms); i++) {
        chart_free(sheet->histograms[i]);
        sheet->histograms[i] = NULL;
    }
    pager_set(&sheet->details, NULL);
    browser_set(&sheet->browser, table);
}

static size_t find_column(const Table *table, const char *name, size_t otherwise)
{
    size_t column;
    Error absent;
    return table_find(table, name, &column, &absent) ? column : otherwise;
}

/* At first it shows w and the next column, v1. Players differ more in v1 and the next, v2. */
Scatter *sheet_scatter(Sheet *sheet)
{
    const Table *table = sheet->browser.table;
    if (!sheet->scatter) {
        const size_t w = find_column(table, "w", 0);
        const size_t first =
            strcmp(table->columns[0].name, "player") == 0 ? find_column(table, "v1", w) : w;
        sheet->scatter =
            scatter_new(&sheet->browser.listing, find_column(table, sheet->x.text, first),
                        find_column(table, sheet->y.text, first + 1),
                        find_column(table, "label", LISTING_NONE));
    }
    scatter_point_at(sheet->scatter, browser_row(&sheet->browser));
    return sheet->scatter;
}

/* Names the point under the cursor, with its values on the two axes and any words on it. */
static void draw_point(const Scatter *scatter, size_t row, Grid line)
{
    const Table *table = scatter->table;
    int x = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        const Column *column = &table->columns[i];
        const Value value = table_get(table, row, i);
        const bool named = i == 0 || i == scatter->x_column || i == scatter->y_column;
        Label room;
        if (named)
            x = grid_text(line, x, 0, STYLE_DIM, column_title(column)) + 1;
        if (named || (column->kind == KIND_TEXT && value.text))
            x = grid_text(line, x, 0, STYLE_STRONG, value_format(value, column, &room)) + 3;
    }
}

/* Help that is too long ends at its first clause. */
static void draw_axis_help(Grid line, const char *arrow, const Column *column)
{
    if (grid_measure(line, column->help) + 3 <= line.width)
        grid_printf(line, 0, 0, STYLE_DIM, "%s %s", arrow, column->help);
    else
        grid_printf(line, 0, 0, STYLE_DIM, "%s %.*s", arrow, (int)strcspn(column->help, ":;("),
                    column->help);
}

void sheet_draw_scatter(Sheet *sheet, Grid grid)
{
    const Scatter *scatter = sheet_scatter(sheet);
    const size_t row = browser_row(&sheet->browser);
    grid = grid_part(grid, 1, 0, grid.width - 2, grid.height);

    draw_axis_help(grid_cut_bottom(&grid, 1), "↑", &scatter->table->columns[scatter->y_column]);
    draw_axis_help(grid_cut_bottom(&grid, 1), "→", &scatter->table->columns[scatter->x_column]);
    const Grid line = grid_cut_bottom(&grid, 1);
    if (row != LISTING_NONE)
        draw_point(scatter, row, line);
    chart_draw(scatter->chart, grid);
    if (scatter->sampled || sheet->browser.filter)
        grid_text_right(grid, 0, STYLE_DIM,
                        text_label("%s of %s drawn", text_count((int64_t)scatter->count).text,
                                   text_count((int64_t)scatter->table->row_count).text)
                            .text);
}

void sheet_offer_axes(Sheet *sheet, View *view, Action action)
{
    const Scatter *scatter = sheet_scatter(sheet);
    const bool across = action == ACTION_X_AXIS;
    Menu *menu = view_menu(view, action, across ? "Across" : "Up");
    for (size_t i = 0; i < scatter->table->column_count; i++) {
        const Column *column = &scatter->table->columns[i];
        if (!kind_is_text(column->kind))
            menu_add(menu, column->name, column->help,
                     i == (across ? scatter->x_column : scatter->y_column));
    }
}

int sheet_steps_right(Action action)
{
    return (action == ACTION_RIGHT) - (action == ACTION_LEFT) +
           FAR_STEPS * ((action == ACTION_FAR_RIGHT) - (action == ACTION_FAR_LEFT));
}

bool sheet_move_point(Sheet *sheet, Action action)
{
    const int right = sheet_steps_right(action);
    const int up = (action == ACTION_UP) - (action == ACTION_DOWN) +
                   FAR_STEPS / 2 * ((action == ACTION_PAGE_UP) - (action == ACTION_PAGE_DOWN));
    const size_t row = browser_row(&sheet->browser);
    if ((right || up) && row != LISTING_NONE)
        browser_go(&sheet->browser, scatter_step(sheet_scatter(sheet), row, right, up));
    return right || up;
}
