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
    return MAX(pager->lines - pager->height, 0);
}

bool pager_act(Pager *pager, Action action)
{
    size_t first = pager->first;
    const bool turning = action == ACTION_PAGE_DOWN && pager->turn > pager->first;
    const int page = turning ? pager->turn - pager->first : pager->height - 1;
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

void pager_draw(Pager *pager, Grid grid)
{
    if (!pager->page)
        return;
    const int chart_height = CLAMP(grid.height * 2 / 3, LEAST_CHART, MOST_CHART);
    const Grid bar = grid_cut_right(&grid, 1);
    grid_cut_right(&grid, 1);
    pager->height = grid.height;
    pager->lines = page_draw(pager->page, grid, pager->first, chart_height);
    if (pager->first > last_top(pager)) {
        pager->first = last_top(pager);
        grid_fill(grid, ' ', STYLE_PLAIN);
        page_draw(pager->page, grid, pager->first, chart_height);
    }
    pager->turn = page_turn(pager->page, grid, pager->first, chart_height);
    if (pager->lines > grid.height)
        scroll_draw_bar(bar, pager->first, grid.height, pager->lines);
}
