/* Sets a listing in aligned columns, on a grid or as text. */
#include "render/listing.h"

#include "base/stats.h"

enum {
    GUTTER = 2,         /* for the mark beside the selected row */
    MARGIN = 1,         /* for the sorting arrow after the last title */
    SHORTEST_TEXT = 10, /* a text column is never cut to less */
    SAMPLED_ROWS = 200, /* measured besides the visible ones, so widths hold still in scrolling */
};

typedef struct {
    const Listing *listing;
    bool names;
    int *widths, gap;
    size_t count; /* of the columns that fit */
} Layout;

static const Column *column_at(const Layout *layout, size_t i)
{
    return &layout->listing->table->columns[layout->listing->columns[i]];
}

static const char *heading(const Layout *layout, size_t i)
{
    return layout->names ? column_at(layout, i)->name : column_title(column_at(layout, i));
}

static Value value_at(const Layout *layout, size_t position, size_t i)
{
    const Listing *listing = layout->listing;
    return table_get(listing->table, listing_row(listing, position), listing->columns[i]);
}

static void widen_for(Layout *layout, Grid grid, size_t i, Value value)
{
    Label room;
    const int width = grid_measure(grid, value_format(value, column_at(layout, i), &room));
    layout->widths[i] = MAX(layout->widths[i], width);
}

/* Of a column's numbers, the least or the greatest is the widest. */
static void widen(Layout *layout, Grid grid, size_t first, size_t end, size_t step)
{
    for (size_t i = 0; i < layout->count; i++) {
        double least = NAN, most = NAN;
        for (size_t position = first; position < end; position += step) {
            const Value value = value_at(layout, position, i);
            if (kind_is_text(column_at(layout, i)->kind)) {
                widen_for(layout, grid, i, value);
            } else if (!value_is_missing(value, column_at(layout, i)->kind)) {
                least = fmin(least, value.number);
                most = fmax(most, value.number);
            }
        }
        widen_for(layout, grid, i, value_number(least));
        widen_for(layout, grid, i, value_number(most));
    }
}

/* Measures the headings, the last row, and every `step`th one. */
static Layout measure(const Listing *listing, Grid grid, bool names, size_t step)
{
    Layout layout = {listing, names, NEW(int, listing->column_count), 2, listing->column_count};
    for (size_t i = 0; i < layout.count; i++)
        layout.widths[i] = grid_measure(grid, heading(&layout, i));
    widen(&layout, grid, 0, listing->count, step);
    widen(&layout, grid, listing->count - (listing->count > 0), listing->count, 1);
    return layout;
}

static int least_width(const Layout *layout, size_t i)
{
    const bool text = kind_is_text(column_at(layout, i)->kind);
    return text ? MIN(layout->widths[i], SHORTEST_TEXT) : layout->widths[i];
}

static int total_width(const Layout *layout, bool least)
{
    int total = 0;
    for (size_t i = 0; i < layout->count; i++)
        total += (least ? least_width(layout, i) : layout->widths[i]) + (i > 0) * layout->gap;
    return total;
}

static void squeeze(Layout *layout, int width)
{
    if (total_width(layout, true) > width)
        layout->gap = 1;
    while (layout->count > 1 && total_width(layout, true) > width)
        layout->count--;
    for (int excess = total_width(layout, false) - width; excess > 0; excess--) {
        size_t widest = 0;
        for (size_t i = 1; i < layout->count; i++)
            if (layout->widths[i] - least_width(layout, i) >=
                layout->widths[widest] - least_width(layout, widest))
                widest = i;
        if (layout->count > 0)
            layout->widths[widest]--;
    }
}

static void draw_cell(const Layout *layout, Grid *line, size_t i, Style style, const char *text)
{
    const Grid cell = grid_cut_left(line, layout->widths[i]);
    if (column_at(layout, i)->kind == KIND_TEXT)
        grid_text(cell, 0, 0, style, text);
    else
        grid_text_right(cell, 0, style, text);
}

static void draw_headings(const Layout *layout, Grid line)
{
    const Listing *listing = layout->listing;
    if (layout->count < listing->column_count)
        grid_put(line, line.width - 1, 0, line.ascii ? '>' : GLYPH_ELLIPSIS, STYLE_DIM);
    for (size_t i = 0; i < layout->count; i++) {
        const Grid start = line;
        grid_explain(line, heading(layout, i), column_at(layout, i)->help);
        draw_cell(layout, &line, i, STYLE_HEADER, heading(layout, i));
        grid_cut_left(&line, layout->gap);
        if (listing->columns[i] != listing->sorted_by || layout->names)
            continue;
        const int title = grid_measure(line, heading(layout, i)), width = layout->widths[i];
        grid_put(start, column_at(layout, i)->kind == KIND_TEXT ? MIN(title, width) : width, 0,
                 listing->descending ? GLYPH_DOWN : GLYPH_UP, STYLE_ACCENT);
    }
}

static void draw_row(const Layout *layout, Grid line, size_t position)
{
    for (size_t i = 0; i < layout->count; i++) {
        const Column *column = column_at(layout, i);
        const Value value = value_at(layout, position, i);
        Label room;
        draw_cell(layout, &line, i,
                  value_is_missing(value, column->kind) ? STYLE_DIM : column->style,
                  value_format(value, column, &room));
        grid_cut_left(&line, layout->gap);
    }
}

int listing_width(const Listing *listing)
{
    const Layout layout = measure(listing, (Grid){0}, false, listing->count / SAMPLED_ROWS + 1);
    const int width = GUTTER + total_width(&layout, false) + MARGIN;
    free(layout.widths);
    return width;
}

void listing_draw(const Listing *listing, Grid grid, size_t first, size_t selected)
{
    if (grid.height == 0)
        return;
    const size_t end = MIN(first + grid.height - 1, listing->count);
    Layout layout = measure(listing, grid, false, listing->count / SAMPLED_ROWS + 1);
    widen(&layout, grid, first, end, 1);
    squeeze(&layout, grid.width - GUTTER - MARGIN);
    draw_headings(&layout, grid_part(grid_cut_top(&grid, 1), GUTTER, 0, grid.width, 1));
    for (size_t position = first; position < end; position++) {
        const Grid line = grid_cut_top(&grid, 1);
        draw_row(&layout, grid_part(line, GUTTER, 0, line.width, 1), position);
        if (position == selected) {
            grid_put(line, 0, 0, '>', STYLE_SELECTED);
            grid_restyle(line, STYLE_SELECTED);
        }
    }
    free(layout.widths);
}

void listing_write(const Listing *listing, bool names, bool ascii, FILE *stream)
{
    const Layout layout = measure(listing, (Grid){.ascii = ascii}, names, 1);
    const int width = total_width(&layout, false) + MARGIN;
    for (size_t line = 0; line <= listing->count && !ferror(stream); line++) {
        Grid grid = grid_new(width, 1, ascii);
        if (line == 0)
            draw_headings(&layout, grid);
        else
            draw_row(&layout, grid, line - 1);
        grid_write(grid, stream);
        grid_free(&grid);
    }
    free(layout.widths);
}
