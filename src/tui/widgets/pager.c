#include "tui/widgets/pager.h"

#include "base/stats.h"
#include "render/write.h"
#include "tui/widgets/scroll.h"

enum { LEAST_CHART = 10, MOST_CHART = 20 }; /* lines */

void pager_set(Pager *pager, Page *page)
{
    page_free(pager->page);
    pager->page = page;
}

static int last_top(const Pager *pager)
{
    return MAX(pager->extent.lines - pager->height, 0);
}

static size_t item_count(const Pager *pager)
{
    size_t count = 0;
    while (pager->page && page_find_item(pager->page, count))
        count++;
    return count;
}

static const PageItem *selected(const Pager *pager)
{
    const size_t count = item_count(pager);
    return count ? page_find_item(pager->page, MIN(pager->cursor, count - 1)) : NULL;
}

Anchor pager_anchor(const Pager *pager)
{
    return selected(pager) ? selected(pager)->anchor : (Anchor){0};
}

bool pager_act(Pager *pager, Action action)
{
    enum { LINES_AN_ITEM = 3 }; /* as a rule */
    if (selected(pager))
        return scroll_move(&pager->cursor, item_count(pager), pager->height / LINES_AN_ITEM,
                           action);
    size_t first = pager->first;
    const bool turning = action == ACTION_PAGE_DOWN && pager->extent.turn > pager->first;
    const int page = turning ? pager->extent.turn - pager->first : pager->height - 1;
    if (!scroll_move(&first, last_top(pager) + 1, page, action))
        return false;
    pager->first = (int)first;
    return true;
}

bool pager_write(const Pager *pager, const OutputConfig *config, FILE *stream, Error *error)
{
    if (!pager->page)
        return error_set(error, ERROR_DATA, "there is nothing to export yet");
    return write_page(pager->page, config, stream, error);
}

/* The nearest top line that keeps the page's end from rising, and the cursor's item in sight. */
static int settled_top(const Pager *pager)
{
    int first = pager->first;
    if (selected(pager)) {
        first = MAX(first, pager->cursor + 1 >= item_count(pager)
                               ? last_top(pager)
                               : pager->extent.selected_end - pager->height);
        first = pager->cursor == 0 ? 0 : MIN(first, pager->extent.selected_top - 1);
    }
    return CLAMP(first, 0, last_top(pager));
}

void pager_draw(Pager *pager, Grid grid)
{
    if (!pager->page)
        return;
    Viewport port = {pager->first, CLAMP(grid.height * 2 / 3, LEAST_CHART, MOST_CHART),
                     selected(pager)};
    const Grid bar = grid_cut_right(&grid, 1);
    grid_cut_right(&grid, 1);
    pager->height = grid.height;
    pager->extent = page_draw(pager->page, grid, port);
    if (pager->first != settled_top(pager)) {
        port.first = pager->first = settled_top(pager);
        grid_fill(grid, ' ', STYLE_PLAIN);
        pager->extent = page_draw(pager->page, grid, port);
    }
    if (pager->extent.lines > grid.height)
        scroll_draw_bar(bar, pager->first, grid.height, pager->extent.lines);
}
