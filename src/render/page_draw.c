/* Sets a page on a grid. Each function draws from a line that may lie above or below the grid,
 * does no more than measure what is out of sight, and returns the lines that it takes. */
#include "render/page.h"

#include <string.h>

#include "base/stats.h"
#include "render/listing.h"

enum {
    LONGEST_LINE = 100, /* of a paragraph: longer ones are hard to read */
    TWO_ABREAST = 130,  /* the least width for two charts */
    GAP = 4,
    SHORTEST_CHART = 10,
    SHORTEST_REMARK = 16, /* with less room beside a fact, its remark goes below */
};

typedef struct {
    Viewport port;
    int window;        /* lines in sight */
    int labels;        /* the width of the items' labels */
    PageExtent extent; /* in lines from the window's top */
} Layout;

static Grid columns_of(Grid grid, int x, int width)
{
    return grid_part(grid, x, 0, width, grid.height);
}

static int draw_text(Grid grid, int y, Style style, const char *text)
{
    return text ? grid_wrap(columns_of(grid, 0, LONGEST_LINE), y, style, text) : 0;
}

/* Numbers are set to the right of a column `numbers` wide; text flows on from its left. */
static int draw_fact(const Column *column, Value value, Grid grid, int y, int numbers)
{
    Label room;
    const char *text = value_format(value, column, &room);
    const int width = grid_measure(grid, text);
    int height = 1;
    if (kind_is_text(column->kind))
        height = draw_text(grid, y, STYLE_STRONG, text);
    else
        grid_text_right(columns_of(grid, 0, numbers), y, STYLE_STRONG, text);
    if (!column->help)
        return height;
    const Grid beside = columns_of(grid, MAX(width, numbers) + 2, grid.width);
    if (beside.width < MIN(SHORTEST_REMARK, grid_measure(grid, column->help)))
        return height + draw_text(grid, y + height, STYLE_DIM, column->help);
    return draw_text(beside, y, STYLE_DIM, column->help);
}

static int draw_facts(const Table *facts, Grid grid, int y)
{
    int titles = 0, numbers = 0, height = 0;
    for (size_t i = 0; i < facts->column_count; i++) {
        const Column *column = &facts->columns[i];
        if (column->for_programs)
            continue;
        Label room;
        const int title = grid_measure(grid, column_title(column));
        const int value = grid_measure(grid, value_format(table_get(facts, 0, i), column, &room));
        titles = MAX(titles, title);
        numbers = kind_is_text(column->kind) ? numbers : MAX(numbers, value);
    }
    const Grid left = grid_cut_left(&grid, MIN(titles, grid.width * 2 / 3));
    grid_cut_left(&grid, 2);
    for (size_t i = 0; i < facts->column_count; i++) {
        const Column *column = &facts->columns[i];
        if (column->for_programs)
            continue;
        const Value value = table_get(facts, 0, i);
        grid_text(left, 0, y + height, STYLE_PLAIN, column_title(column));
        const int lines = draw_fact(column, value, grid, y + height, numbers);
        height += MAX(lines, 1);
    }
    return height;
}

/* The titles stay in sight for as long as any row is. */
static int draw_table(const Table *table, Grid grid, int y)
{
    const int height = (int)table->row_count + 1;
    Listing listing = listing_open(table);
    listing_draw(&listing, grid_part(grid, 0, y, grid.width, height), MAX(-y, 0), LISTING_NONE);
    listing_close(&listing);
    return height;
}

static int draw_chart(const Chart *chart, Grid grid, int y, int usual_height)
{
    const int height = chart_height(chart, usual_height);
    if (y > 0 &&
        grid.height - y < MIN(height, SHORTEST_CHART) / 2) { /* its top alone says nothing */
        grid_text(grid, 0, y, STYLE_DIM, "↓ a chart follows");
    } else if (y + height > 0 && y < grid.height) {
        Grid whole = grid_new_like(grid, grid.width, height);
        chart_draw(chart, whole);
        grid_paste(grid, 0, y, whole);
        grid_free(&whole);
    }
    return height;
}

static int widest_label(const Piece *piece, Grid grid)
{
    int width = 0;
    for (size_t i = 0; i < piece->item_count; i++)
        width = MAX(width, grid_measure(grid, piece->items[i].label));
    return width;
}

static int draw_item_text(const PageItem *item, Grid grid, int y)
{
    const int lines = draw_text(grid, y, item->style, item->text);
    const char *sequel = strchr(item->text, '\n');
    if (sequel && item->sequel != item->style)
        draw_text(grid, y + lines - grid_lines(columns_of(grid, 0, LONGEST_LINE), sequel + 1),
                  item->sequel, sequel + 1);
    return lines;
}

static int draw_items(const Piece *piece, Grid grid, int top, Layout *layout)
{
    enum { GUTTER = 2 }; /* for the mark beside the selected one */
    const Grid left = grid_cut_left(&grid, MIN(GUTTER + layout->labels + 1, grid.width / 3));
    grid_cut_left(&grid, 1);
    int y = top;
    for (const PageItem *item = piece->items; item < piece->items + piece->item_count; item++) {
        const int lines = draw_item_text(item, grid, y);
        grid_text(left, GUTTER, y, STYLE_STRONG, item->label);
        if (item == layout->port.selected) {
            grid_put(left, 0, y, '>', STYLE_SELECTED);
            grid_restyle(grid_part(left, 0, y, left.width, 1), STYLE_SELECTED);
            layout->extent.selected_top = y;
            layout->extent.selected_end = y + lines;
        }
        y += MAX(lines, 1);
    }
    return y - top;
}

int piece_draw(const Piece *piece, Grid grid, int y, int chart_lines)
{
    switch (piece->kind) {
    case PIECE_TEXT:
        return draw_text(grid, y, piece->style, piece->text);
    case PIECE_FACTS:
        return draw_facts(piece->table, grid, y);
    case PIECE_ITEMS:
        return draw_items(piece, grid, y, &(Layout){.labels = widest_label(piece, grid)});
    case PIECE_TABLE:
        return draw_table(piece->table, grid, y);
    default:
        return draw_chart(piece->chart, grid, y, chart_lines);
    }
}

/* What the window's foot cuts through starts the next window, if it fits in one. */
static void keep_whole(Layout *layout, int top, int bottom)
{
    if (top > 0 && bottom > layout->window && bottom - top <= layout->window)
        layout->extent.turn = MIN(layout->extent.turn, top);
}

/* A chart gives up a few lines if that lets the page's first window show it whole. */
static int chart_lines_at(const Layout *layout, int y)
{
    const int room = layout->window - (layout->port.first + y);
    return room >= SHORTEST_CHART ? MIN(room, layout->port.chart_lines) : layout->port.chart_lines;
}

static Grid half_of(Grid grid, bool right)
{
    const int width = (grid.width - GAP) / 2;
    return columns_of(grid, right ? width + GAP : 0, width);
}

static int draw_section(const Section *section, Grid grid, int top, Layout *layout)
{
    const int start = top + draw_text(grid, top, STYLE_TITLE, section->title);
    int y = start;
    for (size_t i = 0; i < section->count; i++) {
        const Piece *piece = &section->pieces[i];
        if (!piece_is_shown(piece))
            continue;
        y += y > start;
        const int above = y > start ? y : top, chart_lines = chart_lines_at(layout, y);
        if (grid.width >= TWO_ABREAST && i + 1 < section->count && piece[0].chart &&
            piece[1].chart) {
            const int left = piece_draw(piece, half_of(grid, false), y, chart_lines);
            const int right =
                piece_draw(&section->pieces[++i], half_of(grid, true), y, chart_lines);
            y += MAX(left, right);
        } else if (piece->kind == PIECE_ITEMS) {
            y += draw_items(piece, grid, y, layout);
        } else {
            y += piece_draw(piece, grid, y, chart_lines);
        }
        keep_whole(layout, above, y);
    }
    keep_whole(layout, top, y);
    return y - top;
}

/* Whether a section is one figure, which loses nothing at this width. */
static bool is_figure(const Section *section, int width)
{
    int charts = 0;
    bool fits = true;
    for (size_t i = 0; i < section->count; i++) {
        charts += section->pieces[i].kind == PIECE_CHART;
        if (section->pieces[i].kind == PIECE_TABLE) {
            Listing listing = listing_open(section->pieces[i].table);
            fits = fits && listing_width(&listing) <= width;
            listing_close(&listing);
        }
    }
    return fits && charts == 1;
}

static int draw_page(const Page *page, Grid grid, Layout *layout)
{
    const int first = layout->port.first;
    const Grid left = half_of(grid, false), right = half_of(grid, true);
    int height = draw_text(grid, -first, STYLE_TITLE, page->title);
    for (size_t i = 0; i < page->count; i++) {
        const Section *section = &page->sections[i];
        height += height > 0 && (i > 0 || section->title);
        const int y = height - first;
        if (grid.width >= TWO_ABREAST && i + 1 < page->count && is_figure(section, left.width) &&
            is_figure(section + 1, right.width)) {
            const int one = draw_section(section, left, y, layout);
            const int other = draw_section(&page->sections[++i], right, y, layout);
            height += MAX(one, other);
        } else {
            height += draw_section(section, grid, y, layout);
        }
    }
    return height;
}

PageExtent page_draw(const Page *page, Grid grid, Viewport viewport)
{
    Layout layout = {viewport, grid.height, .extent.turn = MAX(grid.height - 1, 1)};
    for (const Section *section = page->sections; section < page->sections + page->count; section++)
        for (size_t i = 0; i < section->count; i++)
            layout.labels = MAX(layout.labels, widest_label(&section->pieces[i], grid));
    const int lines = draw_page(page, grid, &layout), first = viewport.first;
    return (PageExtent){lines, first + layout.extent.turn, first + layout.extent.selected_top,
                        first + layout.extent.selected_end};
}
